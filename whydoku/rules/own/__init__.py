"""Rules and layers that a puzzle's file states for itself.

An expression is checked (`syntax`), read at each place with the digits left unknown (`reading`, `values`,
`algebra`), and what remains is handed part by part to the most specific form (`compiling`, `machines`).
"""
