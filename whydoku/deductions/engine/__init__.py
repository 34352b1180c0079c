"""From a state to the next step: steps, their premises, the ladder, what-ifs and cases."""
