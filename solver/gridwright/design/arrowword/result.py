"""A finished arrowword, and its clues."""

from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from gridwright.clues.store import ClueStore, clued_answers
from gridwright.fill.objective import Bonus, Objective
from gridwright.fill.request import Request
from gridwright.fill.result import PuzzleResult
from gridwright.model.puzzle import CELL_CHARACTERS, Puzzle
from gridwright.rules.arrowword import Quality, quality_of
from gridwright.words.wordlist import index_behind

_ENOUGH_FOR_A_GRID = 15_000


@dataclass(frozen=True, kw_only=True)
class Arrowword(PuzzleResult):
    """Its `puzzle` has the questions, the clues and the cells of the solution word."""

    overlong: tuple[str, ...] = ()  # The entries whose clues do not fit their cells.

    @property
    def quality(self) -> Quality:
        return quality_of(self.grid, self.puzzle.questions)

    def _repr_png_(self) -> bytes:
        return self.puzzle._repr_png_() if self.filled else super()._repr_png_()

    def to_json(self) -> dict[str, Any]:
        """The object that `gridwright arrowword --json` prints."""
        content, puzzle = super().to_json(), self.puzzle
        content["holes"] = sorted(self.grid.voids)
        content["questions"] = [
            {
                "cell": puzzle.questions[slot.name],
                "start": slot.cells[0],
                "direction": slot.direction,
                "word": self.grid.word(slot),
                "clue": puzzle.clue(slot).text or None,
                "source": puzzle.clue(slot).source or None,
                "fits": slot.name not in self.overlong,
            }
            for slot in self.grid.slots
            if slot.name in puzzle.questions
        ]
        if self.filled:
            content["quality"] = asdict(self.quality)
            content["solution_cells"] = puzzle.solution_cells
        return content


def preferring_short_clues(request: Request, store: ClueStore) -> Request:
    """Words with a clue for half a cell outrank all others, which count as weak."""
    words, options, index = request.words, request.options, index_behind(request.words)
    short = frozenset(clued_answers(store.path, words.language, CELL_CHARACTERS // 2))
    bonus = Bonus(short, max(index.score_range[1] - options.good_score + 1, 1))
    usable = sum(
        np.count_nonzero(x.scores[x.among(short)] >= options.min_score) for x in index.shelves
    )
    # With few clues, or a limit on weak entries, a clue may only choose between good words.
    is_enough = options.max_weak is None and usable >= min(_ENOUGH_FOR_A_GRID, len(words) / 2)
    terms = Objective(bonuses=(bonus,), weak_unless=short if is_enough else None)
    return replace(request, terms=terms)


def overlong_clues(puzzle: Puzzle) -> tuple[str, ...]:
    if not puzzle.clues:
        return ()
    from gridwright.render.diagram import overlong
    from gridwright.render.drawing import Typefaces

    return tuple(slot.name for slot in overlong(puzzle, Typefaces()))
