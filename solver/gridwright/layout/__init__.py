"""Where the blocks go: drafted by annealing, and settled exactly by CP-SAT.

Start with `plan`, which says what a pattern must satisfy, and `spans`. `forced` draws what follows
without search, and `themes` puts entries in. The `drafter` then runs the `kernel` towards its
`aims`. `exact` is the CP-SAT model. `arrowword` has the same parts for question cells.
"""
