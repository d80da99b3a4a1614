"""The search kernel, compiled by Numba. docs/solver.md explains the algorithm.

Read `records` for the data and its terms, and then `search.advance`, the main loop.

- Python's side: `network` restates a problem, `searcher` runs a search of it, `memory` allocates.
- Entry points: `start` sets up the root, `search` finds fills, `windows` improves one, and `sweep`
  visits them all, along a `path` and perhaps without their `transposes`.
- Choosing: `wishes` come first; then `branching` with `beliefs`, or `sweep_branching`.
- Concluding: `propagate`, which calls on `duplicates`, and `bound`.
- Changing the state: `changes` narrows it and `trail` puts it back. A domain is `dense` or
  `listed`.
- Primitives: `bits`, `lanes`, `chance` and `lookup`.
"""
