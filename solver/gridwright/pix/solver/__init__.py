"""Solving a puzzle and proving how many solutions it has, with nothing of the generator."""
