"""What an editor would make of the default grids, beside those of an earlier commit.

The judge is a list with spaces and capitals, an entry a line. Ours is built on Nediger's, so by
that list only the counts of phrases, dull entries and repeats mean anything.
"""

import argparse
import gzip
import json
import re
import sys
import tempfile
import zlib
from collections import Counter
from pathlib import Path
from statistics import fmean, median
from typing import TypedDict

# Only public names, since this file runs under both versions.
from gridwright import Options, WordList, build, parse_grid, read_grid, solve

SEED_ENTRIES = """plot twist, spoiler alert, hot mess, dream job, no big deal, power nap,
    that tracks, food truck, escape room, dad jokes, say no more, side hustle, open secret,
    trust fall, beach read, game face, cold brew, humblebrag, zero stars, last laugh"""
SECONDS = {"themed": 30, "themeless": 30, "pattern": 10}
_LONG = 7
_DULL = re.compile(r"[a-z]+(?:(?<!s)s|ed|ing|er|est|ly|ness)")
_FUNCTION_WORDS = """the and for you your are not but its that this with from was has have his her
    our who can all out off"""


class Made(TypedDict):
    grid: str
    entries: list[str]  # Those that the fill chose.
    weak: int


class Judge:
    def __init__(self, path: Path, is_half: bool) -> None:
        """A half has only the entries whose capitals have an even CRC-32, which count double."""
        data = path.read_bytes()
        lines = (gzip.decompress(data) if path.suffix == ".gz" else data).decode().splitlines()
        self.spellings = dict[str, list[str]]()
        for text in (re.split("[\t;]", line)[0] for line in lines):
            self.spellings.setdefault(re.sub("[^A-Z0-9]", "", text.upper()), []).append(text)
        self._share = 2 if is_half else 1

    def can_judge(self, entry: str) -> bool:
        return zlib.crc32(entry.encode()) % self._share == 0

    def words(self, entry: str) -> list[str]:
        texts = re.split("[ -]", self.spellings[entry][0].lower())
        return [word for text in texts if (word := re.sub("[^a-z0-9]", "", text))]

    def figures(self, entries: list[str]) -> dict[str, float]:
        judged = list(filter(self.can_judge, entries))
        known = [entry for entry in judged if entry in self.spellings]
        long = [entry for entry in known if len(entry) >= _LONG]
        minor = _FUNCTION_WORDS.split()
        uses = Counter(x for entry in known for x in set(self.words(entry)) if x not in minor)
        return {
            "Known, %": 100 * len(known) / len(judged),
            "Phrases": self._share * sum(len(self.words(entry)) > 1 for entry in long),
            "Dull": self._share * sum(bool(_DULL.fullmatch(self.spellings[x][0])) for x in long),
            "Strange": self._share * (sum(len(entry) >= _LONG for entry in judged) - len(long)),
            "Repeats": self._share**2 * sum(len(x) > 2 and n > 1 for x, n in uses.items()),
        }


def make(job: str, case: str, seconds: str) -> Made:
    words, limit = WordList.load(), float(seconds)
    if job == "pattern":
        result = solve(read_grid(case), words, Options(time_limit=limit))
    else:
        grid = read_grid(case) if job == "themed" else None
        themes = [word for slot in grid.slots if (word := grid.word(slot))] if grid else [case]
        result = build(themes, words, Options(rules=job, time_limit=limit))
    chosen = [entry.word for entry in result.entries if not entry.given]
    return {"grid": str(result.grid), "entries": chosen * result.filled, "weak": result.weak}


def breaks(judge: Judge) -> list[list[object]]:
    words, right = WordList.load(), dict[bool, list[bool]]({True: [], False: []})
    for entry, score in words.items():
        if score >= 50 and len(entry) >= 5 and entry in judge.spellings:
            theirs = judge.words(entry)
            right[len(theirs) > 1].append(
                list(map(str.lower, words.reading(entry).words)) == theirs
            )
    labels = {True: "Phrases split right, %", False: "Single words left whole, %"}
    return [[label, 100 * fmean(right[key]), len(right[key])] for key, label in labels.items()]


def summary(judge: Judge, made: list[Made]) -> dict[str, object]:
    from gridwright.rules.flow import flow

    filled = [one for one in made if one["entries"]]
    grids = [parse_grid(one["grid"]) for one in filled]
    figures = [judge.figures(one["entries"]) for one in filled]
    return {
        "Filled": f"{len(filled)} of {len(made)}",
        **{name: fmean(own[name] for own in figures) for name in figures[0]},
        "Threes": fmean(sum(len(slot.cells) == 3 for slot in grid.slots) for grid in grids),
        "Flow": median(map(flow, grids)),
        "Weak": fmean(one["weak"] for one in filled),
    }


def main() -> None:
    from beside_release import ROOT, checkout, run_under
    from common import OWN_GRIDS, print_table

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path)
    parser.add_argument("--half", action="store_true", help="it has the even entries only")
    parser.add_argument("--beside", metavar="COMMIT")
    parser.add_argument("--themed", nargs="+", default=sorted(OWN_GRIDS.glob("themed-*")))
    parser.add_argument("--patterns", nargs="+", default=sorted(OWN_GRIDS.glob("themeless-*")))
    parser.add_argument("--seed-entries", type=int, default=20, help="how many to build round")
    parser.add_argument("--seconds", type=float, help="for each grid, in place of the usual time")
    parser.add_argument("--only", nargs="*", choices=SECONDS, default=list(SECONDS))
    parser.add_argument("--save", type=argparse.FileType("w"), help="the grids, as JSON lines")
    arguments = parser.parse_args()
    judge = Judge(arguments.judge, arguments.half)
    seeds = [entry.strip() for entry in SEED_ENTRIES.split(",")][: arguments.seed_entries]
    cases = {"themed": arguments.themed, "themeless": seeds, "pattern": arguments.patterns}
    with tempfile.TemporaryDirectory() as folder:
        trees = {arguments.beside: checkout(arguments.beside, folder)} if arguments.beside else {}
        trees["Now"] = ROOT
        for job in arguments.only:
            made = {name: list[Made]() for name in trees}
            for case in map(str, cases[job]):
                for name, tree in trees.items():
                    seconds = str(arguments.seconds or SECONDS[job])
                    line = run_under(tree, __file__, "--one", job, case, seconds)[0]
                    made[name].append(json.loads(line))
                    if arguments.save:
                        record = {"job": job, "version": name, **made[name][-1]}
                        print(json.dumps(record), file=arguments.save, flush=True)
            rows = {name: summary(judge, own) for name, own in made.items()}
            print_table([[job, *rows["Now"]], *([x, *row.values()] for x, row in rows.items())])
    print_table(breaks(judge))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        print(json.dumps(make(*sys.argv[2:])))
    else:
        main()
