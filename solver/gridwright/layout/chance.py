"""Random costs, with which a seed varies a layout."""

import random


def whim(chance: random.Random, spread: float) -> float:
    """Return a random number from a bell round 0, with `spread` as its standard deviation.

    `gauss` would call the C library, whose rounding differs between systems.
    """
    return (chance.random() + chance.random() + chance.random() - 1.5) * (2 * spread)
