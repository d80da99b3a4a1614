"""The search kernel, compiled by Numba. docs/solver.md explains the algorithm."""
