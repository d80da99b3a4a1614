"""The Link-a-Pix code that Numba compiles.

`routes` serves the solver. The rest cuts a picture into paths: `annealing` changes two of them,
and keeps that if the `proofs` that it touches can be mended. The solver has the last word.
"""
