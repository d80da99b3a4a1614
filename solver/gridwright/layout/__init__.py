"""Where the blocks go: drafted by annealing, and settled exactly by CP-SAT.

Start with `plan`, which says what a pattern must satisfy, and `spans`. `forced` draws what follows
without search, and `themes` and `pins` put entries in. `drafter`, a `sketch`, then runs the
`kernel` towards its `aims`, with `prospects` as the price of each span. `exact` is the CP-SAT
model. `arrowword` has the same parts for question cells.
"""
