"""The annealer for block patterns, compiled by Numba. docs/solver.md explains it."""
