"""The families of techniques that serve any puzzle."""
