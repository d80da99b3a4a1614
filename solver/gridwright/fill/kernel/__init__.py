"""The search kernel, compiled by Numba. docs/solver.md explains the algorithm.

Read `records` for the data and its terms, and then `search.advance`, the main loop.

- Entry points: `search` finds fills, `neighbourhoods` improves one, `exhaustive` visits them all.
- Choosing: `branching` with `beliefs`, or `exhaustive_branching`.
- Concluding: `propagate`, `pairs` and `bound`.
- Changing the state: `changes` narrows it and `trail` puts it back. A domain is `dense` or
  `listed`.
- Primitives: `bits` and `vectors`.
"""
