"""Makes finished puzzles of each kind from fresh seeds, counts what can be counted, and prints them
with their clues for someone to read."""

import argparse
import random
import time
from statistics import fmean, median

from common import print_table

from gridwright import (
    Clueing,
    Options,
    PuzzleResult,
    WordList,
    arrowword,
    build,
    draft_clues,
    review,
)

SECONDS = {"themed": 30, "themeless": 30, "mini": 2, "arrowword": 5}


def make(kind: str, words: WordList, options: Options, clueing: Clueing | None) -> PuzzleResult:
    if kind == "arrowword":
        return arrowword((13, 13), words, options, clueing=clueing)
    return build([], words, options, clueing=clueing)


def figures_of(result: PuzzleResult, words: WordList) -> dict[str, float]:
    chosen = [entry.word for entry in result.entries]
    found, began = review(result.puzzle, words), time.perf_counter()
    draft_clues(result.grid)
    return {
        "Drafting, s": time.perf_counter() - began,
        "Entries": len(result.entries),
        "Weak": result.weak,
        "Long phrases": sum(len(x) >= 7 and len(words.reading(x).words) > 1 for x in chosen),
        "Unclued": len(result.puzzle.unclued),
        "Findings on clues": sum("clue" in finding.kind for finding in found.findings),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--counts", type=int, nargs=4, default=[5] * 4, help=", ".join(SECONDS))
    parser.add_argument("--audience", default="general")
    parser.add_argument("--seconds", type=float, help="the most for one puzzle")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--no-clues", action="store_true", help="use the whole list, unsteered")
    arguments = parser.parse_args()
    words, rows = WordList.load(audience=arguments.audience), list[list[object]]()
    clueing = None if arguments.no_clues else Clueing(only_clued=True)
    for (kind, usual), count in zip(SECONDS.items(), arguments.counts, strict=True):
        made = []
        for seed in random.sample(range(10**6), count):
            options = Options(
                rules=None if kind == "arrowword" else kind,
                time_limit=min(usual, arguments.seconds or usual),
                threads=arguments.threads,
                seed=seed,
            )
            result = make(kind, words, options, clueing)
            if result.filled:
                made.append(figures_of(result, words))
                shown = (
                    f"{words.reading(x.word).spelling}{'*' * x.weak}"
                    + (f": {clue.text}" if (clue := result.puzzle.clues.get(x.name)) else "")
                    for x in result.entries
                )
                print(f"{kind} {seed}:", " | ".join(shown), flush=True)
        if made:
            means = {
                x: (median if x.endswith(", s") else fmean)(one[x] for one in made) for x in made[0]
            }
            rows = rows or [["Kind", "Made", *means]]
            rows.append([kind, f"{len(made)} of {count}", *means.values()])
    print_table(rows)


if __name__ == "__main__":
    main()
