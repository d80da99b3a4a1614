"""Cutting a picture into paths. Its proofs only guide it: the solver has the last word."""
