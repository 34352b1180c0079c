"""The techniques that every puzzle with digits starts from, and seeing that a rule is broken."""
