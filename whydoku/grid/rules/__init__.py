"""The built-in rules and clue kinds. Importing a module registers those in it."""
