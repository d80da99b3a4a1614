"""A long run: `PYTHONPATH=tests python -m fuzz --seconds 120 [TARGET...]`.

`$FUZZ_SEEDS` names a folder of further puzzle files to start from.
"""

import argparse
import faulthandler
import os
import sys
import tempfile
from itertools import count
from pathlib import Path

from fuzz.running import fuzz
from fuzz.targets import TARGETS

parser = argparse.ArgumentParser(prog="python -m fuzz", description=__doc__)
parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
parser.add_argument("--seconds", type=float, default=120, help="processor time for each target")
parser.add_argument("--start", type=int, default=0, help="the first case; --seconds 0 runs just it")
parser.add_argument("--patience", type=float, default=5, help="seconds that count as a hang")
parser.add_argument("--keep", type=Path, help="a folder for the inputs that fail")
given = parser.parse_args()
if unknown := set(given.targets) - TARGETS.keys():
    parser.error(f"there is no target {min(unknown)}")

faulthandler.enable()
failed = False
with tempfile.TemporaryDirectory() as home:
    os.environ["GRIDWRIGHT_CLUES"] = f"{home}/clues.sqlite"
    for name in given.targets or TARGETS:
        fuzz(TARGETS[name], range(10), patience=600)  # Compiling a kernel is no hang.
        outcome = fuzz(
            TARGETS[name],
            count(given.start),
            patience=given.patience,
            seconds=given.seconds,
            keep=given.keep and given.keep.resolve() / name,
        )
        print(
            f"{name}: {outcome.seconds:.0f} s, {outcome.tried:,} tried, "
            f"{outcome.accepted:,} accepted, {len(outcome.findings)} findings",
            *outcome.findings.values(),
            sep="\n",
            flush=True,
        )
        failed |= bool(outcome.findings)
sys.exit(failed)
