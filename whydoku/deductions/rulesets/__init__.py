"""The families of techniques that only one ruleset has."""
