"""Every kind and rule stated from its sentence in the manual, and a brute force. None of it imports whydoku.

The prover reads the same forms as the techniques, so only a second statement can show a misstated rule.
"""
