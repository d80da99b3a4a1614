"""The annealers for patterns and arrowwords, compiled by Numba. See docs/solver.md.

Start with `canvas`, the pattern and its running tallies. `blocks` anneals a block pattern,
`arrows` an arrowword and `bars` a barred grid. All lower two figures: *faults*, which a legal
pattern has none of, and *ugliness*. `layout.drafter` is Python's side.
"""

WHITE, BLACK, OUTSIDE = range(3)
ACROSS, DOWN = range(2)
FROZEN = -1
MARGIN = 3
"""Cells lie row by row in one array, with this many outside cells all round."""
