"""A random generator (SplitMix64) whose state is in the search's, so a seed repeats exactly."""

import numpy as np

from gridwright.fill.kernel.records import State
from gridwright.system.jit import inlined

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIX = np.uint64(0x94D049BB133111EB)


@inlined
def uniform(state: State) -> float:
    """A number above 0 and below 1."""
    value = np.uint64(state.run[0].random) + _STEP
    state.run[0].random = value
    value = (value ^ value >> np.uint64(30)) * _FIRST_MIX
    value = (value ^ value >> np.uint64(27)) * _SECOND_MIX
    return (float(value >> np.uint64(12)) + 0.5) / 2.0**52


@inlined
def below(state: State, limit: int) -> int:
    return int(uniform(state) * limit)
