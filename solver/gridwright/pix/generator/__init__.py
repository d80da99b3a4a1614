"""Cutting a picture into paths. Its proofs only guide it: the solver has the last word.

`cutter` is Python's side, and the rest is compiled by Numba. Start with `records`, and then
`annealing`, the main loop. It takes a change of two paths from `moves`, and keeps it if
`relevelling` can mend the `proofs` that the change touches.
"""
