"""Solving a puzzle and proving how many solutions it has, with nothing of the generator.

Start with `solving`. It tries `deduction`, whose techniques work on the `routes` that a kernel
lists; then `guessing`, for a quick second solution; and then CP-SAT on the `remainder`. Every
answer passes `checking`.
"""
