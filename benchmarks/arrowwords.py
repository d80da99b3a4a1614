"""Arrowwords from nothing or from placement files, for many seeds, as whole processes."""

import argparse
import json
import sys
from statistics import fmean, median
from typing import Any

from common import print_table, run_process

_MOST = 0.25
_COUNTS = ("adjacent_uncrossed", "clusters", "two_letter_words", "blank_cells")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to arrowword.")
    parser.add_argument("--starts", nargs="+", default=["10x10", "13x13", "15x20"])
    parser.add_argument("--seeds", type=int, default=20)
    arguments, others = parser.parse_known_args()
    columns = [_measure(start, arguments.seeds, others) for start in arguments.starts]
    rows = [
        [name, *(column.get(name, "-") for column in columns)] for name in max(columns, key=len)
    ]
    print_table([["", *arguments.starts], *rows])


def _measure(start: str, seeds: int, others: list[str]) -> dict[str, object]:
    made: list[dict[str, Any]] = []
    command = [sys.executable, "-m", "gridwright", "arrowword", start, "--json", *others]
    for seed in range(seeds):
        run = run_process([*command, "--seed", str(seed)], 120)
        if "quality" in (content := json.loads(run.output or "{}")):
            made.append(content | content["quality"] | {"whole": run.seconds, "mb": run.megabytes})
    dense = sum(max(x["question_share"], x["uncrossed_share"]) <= _MOST for x in made)
    figures: dict[str, object] = {"Filled": f"{len(made)} of {seeds}", "Within 25% and 25%": dense}
    if not made:
        return figures
    figures["Median s to a first grid"] = median(x["seconds"]["first"] for x in made)
    figures["Most s, whole process"] = max(x["whole"] for x in made)
    figures["Most MB"] = round(max(x["mb"] for x in made))
    for name in ("question_share", "uncrossed_share"):
        figures[f"{name}, %"] = 100 * fmean(x[name] for x in made)
    figures |= {name: fmean(x[name] for x in made) for name in (*_COUNTS, "weak", "mean_score")}
    shares = zip(*(x["length_shares"].values() for x in made), strict=True)
    figures["Lengths 2 to 9+, %"] = " ".join(f"{100 * fmean(share):.0f}" for share in shares)
    fitting = [bool(q["clue"] and q["fits"]) for x in made for q in x["questions"]]
    figures["With a clue that fits, %"] = 100 * fmean(fitting)
    return figures


if __name__ == "__main__":
    main()
