"""The first few mutants of every target. `__main__.py` runs them for longer."""

import pytest
from fuzz.running import CAN_INTERRUPT, fuzz
from fuzz.targets import TARGETS

from gridwright import InputError

CASES = {"options": 8, "design-options": 4, "wordnet": 10, "word-list": 15, "personal-list": 100}
USUAL_CASES = 20
PATIENCE = 300  # The first case may have to compile a kernel.


@pytest.mark.parametrize("name", TARGETS)
def test_a_mutant_is_usable_or_refused_in_one_line(name, monkeypatch):
    monkeypatch.delenv("FUZZ_SEEDS", raising=False)
    outcome = fuzz(TARGETS[name], range(CASES.get(name, USUAL_CASES)), patience=PATIENCE)
    assert not outcome.findings, "\n".join(outcome.findings.values())
    assert 0 < outcome.accepted < outcome.tried


def crash(_):
    raise ValueError("not ours")


def ramble(_):
    raise InputError("on and on " * 10_000)


def spin(_):
    while True:
        pass


@pytest.mark.parametrize(
    ("target", "sign"), [(crash, "not ours"), (ramble, "characters"), (spin, "Hang")]
)
def test_each_kind_of_failure_is_found(target, sign):
    if target is spin and not CAN_INTERRUPT:
        pytest.skip("this system has no timer signal to end a hang")
    (report,) = fuzz(target, [0], patience=0.3).findings.values()
    assert sign in report
