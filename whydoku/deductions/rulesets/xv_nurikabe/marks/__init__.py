"""X and V marks under `xv-products`: sums, products, inequalities, and the edges without a mark."""

from whydoku.deductions.engine.registry import Family

family = Family(__name__, "xv", "X and V with products", lambda view: "xv-products" in view.setup.rules)
technique = family.technique
