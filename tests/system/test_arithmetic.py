"""The functions that round alike on every machine."""

import math

import numpy as np
import pytest

from gridwright.system.arithmetic import exp, log, noise, whole_power


def test_exp_is_close_to_the_usual_one_for_numbers_and_arrays():
    powers = np.linspace(-30, 0, 301)
    assert exp(powers) == pytest.approx(np.exp(powers), rel=1e-6, abs=0)
    assert exp(powers).tolist() == list(map(exp, powers.tolist()))
    assert [exp(0.0), exp(-1e4), exp(-1e300), exp(-math.inf)] == [1, 0, 0, 0]


@pytest.mark.parametrize("number", [2.0**-53, 1e-9, 0.05, 1 - 1e-9, 1, 2, 500_000])
def test_log_is_close_to_the_usual_one(number):
    assert log(number) == pytest.approx(math.log(number), rel=1e-9, abs=1e-12)


def test_whole_powers():
    assert [whole_power(1.5, exponent) for exponent in range(4)] == [1, 1.5, 2.25, 3.375]


def test_noise_has_the_spread_that_was_asked_for():
    numbers = noise(np.random.default_rng(0), 0.7, (100_000,))
    assert (numbers.mean(), numbers.std()) == pytest.approx((0, 0.7), abs=0.02)
