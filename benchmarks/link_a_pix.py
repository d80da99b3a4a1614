"""Link-a-Pix: the quality and speed of `make`, the solver beside plain CP-SAT, and batches."""

import argparse
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean, median

from common import print_table, run_process
from PIL import Image, ImageDraw

from gridwright import Picture, PixPuzzle, make_pix, read_picture, solve_pix
from gridwright.model.pix import Difficulty, bends
from gridwright.pix.making import load_kernels
from gridwright.pix.solver.deduction import LEVELS, Deduction
from gridwright.pix.solver.remainder import Remainder

_EXAMPLES = Path(__file__).parents[1] / "examples" / "pictures"
_INKS = ["#111111", "#d62828", "#1e6fd9", "#ffc61a", "#2f9e44", "#8a5a2b", "#9d4edd"]
_PEER_SECONDS = 30


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=_EXAMPLES, help="of PNG pictures")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--batches", type=int, nargs="*", default=[400, 4000])
    arguments = parser.parse_args()
    pictures = [read_picture(path) for path in sorted(arguments.folder.glob("*.png"))]
    load_kernels()
    heading = ["Difficulty", "Reached", "Clues, %", "Bends", "1s, %", "Length", "By picture"]
    print_table([heading, *(_quality(pictures, level, arguments.seeds) for level in LEVELS)])
    heading = ["Picture", "Median s", "Most s", "Solver s", "CP-SAT alone s", "Ratio"]
    print_table([heading, *(row for side in (30, 100) for row in _speed(side, arguments.seeds))])
    print_table([["Images", "Made", "Seconds", "MB a process"], *map(_batch, arguments.batches)])


def _quality(pictures: list[Picture], difficulty: Difficulty, seeds: int) -> list[object]:
    def figures(puzzles: list[PixPuzzle]) -> tuple[float, float, float, float]:
        paths = [path for puzzle in puzzles for path in puzzle.paths]
        cells, ones = sum(map(len, paths)), sum(len(path) == 1 for path in paths)
        clues = sum(len(puzzle.clues) for puzzle in puzzles)
        return 100 * clues / cells, fmean(map(bends, paths)), 100 * ones / cells, cells / len(paths)

    made = [
        make_pix(x, difficulty=difficulty, seed=seed) for x in pictures for seed in range(seeds)
    ]
    reached = f"{sum(puzzle.difficulty == difficulty for puzzle in made)} of {len(made)}"
    clues, bent = (fmean(figures([puzzle])[at] for puzzle in made) for at in (0, 1))
    return [difficulty, reached, *figures(made), f"{clues:.1f}%, {bent:.2f}"]


def _drawing(side: int, chance: random.Random) -> Image.Image:
    """Outlined blobs on a coloured ground, so that every cell is painted."""
    image = Image.new("RGB", (side, side), chance.choice(_INKS[1:]))
    for _ in range(side // 4):
        x, y, width, height = (chance.randrange(side * 2 // 3) for _ in range(4))
        box = x, y, x + width + 3, y + height + 3
        ImageDraw.Draw(image).ellipse(box, chance.choice(_INKS), _INKS[0])
    return image


def _speed(side: int, seeds: int) -> list[list[object]]:
    with tempfile.TemporaryDirectory() as folder:
        _drawing(side, random.Random(0)).save(path := Path(folder, "drawing.png"))
        pictures = {
            "drawing": read_picture(path),
            "one colour": Picture(("#000000",), ((0,) * side,) * side),
        }
    rows: list[list[object]] = []
    for name, picture in pictures.items():
        times = []
        for seed in range(seeds):
            began = time.perf_counter()
            puzzle = make_pix(picture, seed=seed)
            times.append(time.perf_counter() - began)
        began = time.perf_counter()
        solve_pix(puzzle)
        ours, peer = time.perf_counter() - began, _cp_sat_alone(puzzle)
        rows.append([f"{side}x{side}, {name}", median(times), max(times), ours, peer, peer / ours])
    return rows


def _cp_sat_alone(puzzle: PixPuzzle) -> float:
    """The same model, without deduction first. It is cut off after `_PEER_SECONDS`."""
    began = time.perf_counter()
    model = Remainder(Deduction(puzzle), lambda: time.perf_counter() - began > _PEER_SECONDS)
    for _ in range(2 * model.is_built):
        model.next_solution(threads=2)
    return time.perf_counter() - began


def _batch(count: int) -> list[object]:
    chance = random.Random(count)
    with tempfile.TemporaryDirectory() as folder:
        images, puzzles = Path(folder, "images"), Path(folder, "puzzles")
        images.mkdir()
        for number in range(count):
            _drawing(chance.randint(27, 33), chance).save(images / f"{number}.png")
        run = run_process(
            [sys.executable, "-m", "gridwright", "pix", "make", images, "-o", puzzles], 3600
        )
        return [count, len(list(puzzles.glob("*.json"))), round(run.seconds), round(run.megabytes)]


if __name__ == "__main__":
    main()
