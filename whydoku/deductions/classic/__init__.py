"""The techniques of classic Sudoku beyond subsets: fish, wings, chains, almost locked sets and uniqueness."""
