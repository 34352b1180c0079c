"""Chains whose links are clues, so that they cross from digits to shades to contracts."""
