"""Fill one grid with a peer, given PEER GRID LIST SECONDS. It prints `rows` and `seconds`.

It imports nothing of Gridwright, so that any Python with the peer installed can run it.
"""

import json
import re
import sys
import time
from collections.abc import Callable
from itertools import combinations
from pathlib import Path

Cell = tuple[int, int]
Filler = Callable[[], list[str] | None]


def slots_of(rows: list[str]) -> list[list[Cell]]:
    lines = [[(x, y) for x in range(len(rows[0]))] for y in range(len(rows))]
    lines += map(list, zip(*lines, strict=True))
    return [
        line[run.start() : run.end()]
        for line in lines
        for run in re.finditer("[^#]{2,}", "".join(rows[y][x] for x, y in line))
    ]


def with_letters(rows: list[str], letters: dict[Cell, str]) -> list[str]:
    return [
        "".join(letters.get((x, y), cell) for x, cell in enumerate(row))
        for y, row in enumerate(rows)
    ]


def _fitting(rows: list[str], slot: list[Cell], scores: dict[str, int]) -> list[str]:
    shape = re.compile("".join(rows[y][x] for x, y in slot))
    return [word for word in scores if len(word) == len(slot) and shape.match(word)]


def blacksquare(rows: list[str], scores: dict[str, int], seconds: float) -> Filler:
    import blacksquare as peer

    cells = [[cell.replace(".", " ") for cell in row] for row in rows]
    puzzle = peer.Crossword(grid=cells, symmetry=None, word_list=peer.WordList(scores))

    def fill() -> list[str] | None:
        filled = puzzle.fill(timeout=seconds, show_progress=False)
        if filled is None:
            return None
        white = {cell for slot in slots_of(rows) for cell in slot}
        return with_letters(rows, {(x, y): filled[y, x].str for x, y in white})

    return fill


def ingrid(rows: list[str], scores: dict[str, int], seconds: float) -> Filler:
    import ingrid_py as peer

    words = peer.WordList([(word.lower(), score) for word, score in scores.items()])

    def fill() -> list[str] | None:
        try:
            filled = peer.GridConfig("\n".join(rows).lower(), words, 0).find_fill(seconds)
        except RuntimeError:
            return None
        return list(filled.filled_grid.upper().replace(".", "#").split())

    return fill


def plain_cpsat(rows: list[str], scores: dict[str, int], seconds: float) -> Filler:
    """The textbook model: a variable for each cell, and a table of words for each slot."""
    from ortools.sat.python import cp_model

    def fill() -> list[str] | None:
        model, slots = cp_model.CpModel(), slots_of(rows)
        letters = {cell: model.new_int_var(65, 90, "") for slot in slots for cell in slot}
        numbers = {word: number for number, word in enumerate(scores)}
        chosen = [model.new_int_var(0, len(scores), "") for _ in slots]
        for slot, number in zip(slots, chosen, strict=True):
            tuples = [(*word.encode(), numbers[word]) for word in _fitting(rows, slot, scores)]
            model.add_allowed_assignments([*map(letters.__getitem__, slot), number], tuples)
        model.add_all_different(chosen)
        solver = cp_model.CpSolver()
        solver.parameters.max_time_in_seconds = seconds
        if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return None
        return with_letters(rows, {cell: chr(solver.value(at)) for cell, at in letters.items()})

    return fill


def plain_constraint(rows: list[str], scores: dict[str, int], _seconds: float) -> Filler:
    """The textbook model: a variable for each slot, and a constraint for each crossing."""
    import constraint

    def agree(here: int, there: int) -> Callable[[str, str], bool]:
        return lambda one, other: one[here] == other[there]

    def fill() -> list[str] | None:
        problem, slots = constraint.Problem(), slots_of(rows)
        for number, slot in enumerate(slots):
            problem.addVariable(number, _fitting(rows, slot, scores))
        for (first, one), (second, other) in combinations(enumerate(slots), 2):
            for cell in set(one) & set(other):
                problem.addConstraint(agree(one.index(cell), other.index(cell)), (first, second))
        problem.addConstraint(constraint.AllDifferentConstraint())
        words = problem.getSolution()
        if not words:
            return None
        placed = (zip(slot, words[number], strict=True) for number, slot in enumerate(slots))
        return with_letters(rows, {cell: letter for pairs in placed for cell, letter in pairs})

    return fill


def main() -> None:
    name, grid, word_list, seconds = sys.argv[1:]
    pairs = (line.split(";") for line in Path(word_list).read_text().splitlines())
    scores = {word: int(score) for word, score in pairs}
    peers = {peer.__name__: peer for peer in (blacksquare, ingrid, plain_cpsat, plain_constraint)}
    fill = peers[name](Path(grid).read_text().split(), scores, float(seconds))
    began = time.perf_counter()
    rows = fill()
    print(json.dumps({"rows": rows, "seconds": {"first": time.perf_counter() - began}}))


if __name__ == "__main__":
    main()
