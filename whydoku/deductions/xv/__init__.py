"""X and V marks under `xv-products`: sums, products, inequalities, and the edges without a mark."""
