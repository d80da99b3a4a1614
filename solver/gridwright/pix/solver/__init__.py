"""Solving a puzzle and proving how many solutions it has, with nothing of what made it.

`solving` tries `deduction`, then a quick second solution, and then CP-SAT on the `remainder`.
"""
