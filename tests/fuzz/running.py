"""Trying a target on one mutant after another, and keeping the first of each kind of failure."""

import random
import shutil
import signal
import tempfile
import time
import traceback
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from fuzz.targets import check_message

from gridwright import InputError


class Hang(BaseException):
    """No `except Exception` of a library may swallow it."""


@dataclass
class Outcome:
    tried: int = 0
    accepted: int = 0
    seconds: float = 0
    findings: dict = field(default_factory=dict)  # A report, by the place of the failure.


CAN_INTERRUPT = hasattr(signal, "setitimer")  # Windows cannot.


@contextmanager
def deadline(seconds):
    """In processor time, so that a busy machine does not look like a hang."""
    if not CAN_INTERRUPT:
        yield
        return

    def interrupt(*_):
        raise Hang(f"still running after {seconds} s")

    usual = signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, usual)


def fuzz(target, cases, *, patience, seconds=float("inf"), keep=None):
    """A case's number decides its mutant. The files of a failure are copied to `keep`."""
    outcome, began = Outcome(), time.process_time()
    for case in cases:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            try:
                with deadline(patience):
                    outcome.accepted += _is_accepted(target, random.Random(case))
            except (Exception, Hang) as error:
                frames = traceback.extract_tb(error.__traceback__)
                ours = [x for x in frames if "gridwright" in Path(x.filename).parts] or frames[-2:]
                place = type(error), ours[-1].filename, ours[-1].lineno, ours[0].lineno
                if place not in outcome.findings:
                    trace = "".join(traceback.format_exception(error, limit=-6, chain=False))
                    outcome.findings[place] = f"case {case}:\n{trace[:3000]}"
                    if keep:
                        shutil.copytree(folder, keep / str(case), dirs_exist_ok=True)
        outcome.tried += 1
        outcome.seconds = time.process_time() - began
        if outcome.seconds >= seconds:
            break
    return outcome


def _is_accepted(target, chance):
    try:
        target(chance)
    except InputError as error:
        check_message(str(error))
        return False
    return True
