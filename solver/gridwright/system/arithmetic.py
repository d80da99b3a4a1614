"""Functions that give the same bits on every machine, so that a seed makes the same choices.

IEEE 754 fixes the results of +, -, *, / and the square root, and these functions use nothing else.
Those of the C library and of NumPy, and `**` on floats, round differently from one processor or
system to the next. Kernels can call `exp` and `log`, and so can Python."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, TypeVar

from gridwright.system.steps import inlined

if TYPE_CHECKING:  # `--help` imports this module, and should not wait for NumPy.
    import numpy as np
    from numpy.typing import NDArray

Number = TypeVar("Number", float, "NDArray[np.float64]")

_HALVINGS = 10
_SCALE = 2.0**_HALVINGS


@inlined
def exp(x: Number) -> Number:
    """Return e to the power of a number, or of each number in an array. None may be positive.

    It takes Taylor's series for a small fraction of x, and squares that again and again.
    """
    small = x * (-1 / _SCALE)
    result = 1 / (1 + small * (1 + small * (1 / 2 + small * (1 / 6 + small * (1 / 24)))))
    for _ in range(_HALVINGS):
        result = result * result
    return result


@inlined
def log(x: float) -> float:
    """Return the natural logarithm of a positive number, by Briggs's repeated square roots."""
    root = float(x)
    for _ in range(_HALVINGS):
        root = math.sqrt(root)
    ratio = (root - 1) / (root + 1)
    square = ratio * ratio
    return 2 * _SCALE * ratio * (1 + square * (1 / 3 + square * (1 / 5)))


def whole_power(base: float, exponent: int) -> float:
    """Return the base to a power that is not negative."""
    return math.prod([base] * exponent)


def noise(dice: np.random.Generator, spread: float, shape: tuple[int, ...]) -> NDArray[np.float64]:
    """Return random numbers that lie in a bell round 0, with `spread` as their standard deviation.

    Each is a sum of three uniform ones. NumPy's normal distribution calls the C library.
    """
    return (dice.random(shape) + dice.random(shape) + dice.random(shape) - 1.5) * (2 * spread)
