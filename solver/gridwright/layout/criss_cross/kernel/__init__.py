"""The step of the search for criss-crosses, compiled by Numba. See docs/solver.md."""

ACROSS, DOWN = range(2)
NONE = -1
SIDE = 128
"""The board wraps round, so that a figure may lie anywhere. None is nearly so wide."""
