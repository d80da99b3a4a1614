"""Patterns from consecutive seeds: how soon, and whether they are legal, distinct and fillable."""

import argparse
import io
import time
from statistics import fmean, median

from common import print_table
from PIL import Image

from gridwright import Grid, Options, WordList, check, make_pattern, solve
from gridwright.api.saving import encode
from gridwright.model.puzzle import Puzzle
from gridwright.render.paper import Printing
from gridwright.rules.construction import statistics_of

_ACROSS, _THUMBNAIL = 6, 320


def contact_sheet(grids: list[Grid]) -> Image.Image:
    sheet = Image.new("L", (_ACROSS * _THUMBNAIL, -(-len(grids) // _ACROSS) * _THUMBNAIL), "white")
    for number, grid in enumerate(grids):
        picture = Image.open(io.BytesIO(encode(Puzzle(grid), "png", Printing())[0])).resize(
            (_THUMBNAIL, _THUMBNAIL)
        )
        sheet.paste(picture, (number % _ACROSS * _THUMBNAIL, number // _ACROSS * _THUMBNAIL))
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=["themed", "themeless", "sunday"])
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--judge", default="default", help="the list that must fill them")
    parser.add_argument("--sheet", metavar="PREFIX", help="save the first thirty as a PNG")
    arguments = parser.parse_args()
    words, judge = WordList.load(), WordList.load(arguments.judge)
    filling = Options(min_score=40, first=True, time_limit=10, explain=False, seed=-1)
    make_pattern("mini", words=words)  # Loads the kernels.
    heading = ["Legal", "Distinct", "Fillable", "Median s", "Most s"]
    rows: list[list[object]] = [["", *heading, "Words", "Blocks", "Threes", "Cheaters"]]
    for rules in arguments.rules:
        grids, seconds = [], []
        for seed in range(arguments.seeds):
            began = time.perf_counter()
            grid = make_pattern(rules, words=words, options=Options(seed=seed)).grid
            seconds.append(time.perf_counter() - began)
            grids += [grid] if grid else []
        legal = sum(not check(grid, rules) for grid in grids)
        fillable = sum(solve(grid, judge, filling).filled for grid in grids)
        figures = [statistics_of(grid, {}) for grid in grids]
        counts = [(x.words, x.blocks, x.lengths.get(3, 0), x.cheaters) for x in figures]
        means = map(fmean, zip(*counts, strict=True))
        rows.append(
            [rules, legal, len(set(grids)), fillable, median(seconds), max(seconds), *means]
        )
        if arguments.sheet:
            contact_sheet(grids[:30]).save(f"{arguments.sheet}{rules}.png")
    print_table(rows)


if __name__ == "__main__":
    main()
