"""A finished arrowword, and its clues."""

from dataclasses import asdict, dataclass
from typing import Any

from gridwright.fill.result import PuzzleResult
from gridwright.model.puzzle import Puzzle
from gridwright.rules.arrowword import Quality, quality_of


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


def overlong_clues(puzzle: Puzzle) -> tuple[str, ...]:
    if not puzzle.clues:
        return ()
    from gridwright.render.diagram import overlong
    from gridwright.render.drawing import Typefaces

    return tuple(slot.name for slot in overlong(puzzle, Typefaces()))
