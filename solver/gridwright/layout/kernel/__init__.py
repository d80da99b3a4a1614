"""The annealers for block patterns and arrowwords, compiled by Numba. See docs/solver.md.

Start with `canvas`, the pattern and its running tallies. `energy` prices a block pattern, and
`annealing` changes it; `arrow_energy` and `arrow_annealing` do the same for an arrowword. Both
lower two figures: *faults*, which a legal pattern has none of, and *ugliness*. `cooling` has what
they share. `layout.sketch` is Python's side.
"""
