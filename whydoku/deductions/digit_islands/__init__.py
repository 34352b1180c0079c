"""Islands that have as many cells as their largest digit, and the W and L counts outside the grid."""
