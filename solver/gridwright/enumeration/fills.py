"""What an enumeration returns."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import chain
from statistics import fmean
from typing import Any

import numpy as np

from gridwright.enumeration.tree import Fills, SearchTree
from gridwright.fill.request import Request
from gridwright.fill.result import Seconds
from gridwright.fill.verify import Verifier, insist
from gridwright.model.grid import as_text, positions_by_row


@dataclass(frozen=True)
class Found:
    """One of a grid's many fills. The figures are of the entries that it chose."""

    rows: tuple[str, ...]
    weak: int
    mean_score: float | None

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def to_json(self) -> dict[str, Any]:
        return {"rows": list(self.rows), "weak": self.weak, "mean_score": self.mean_score}


@dataclass(frozen=True, kw_only=True)
class Tally:
    """Unless it is `complete`, there may be more fills, and better ones."""

    count: int | None  # None where only the best were wanted, since the others are skipped.
    complete: bool
    best: tuple[Found, ...] = ()
    decisions: int
    searched: float  # An estimate, from 0 to 1.
    seconds: Seconds
    cancelled: bool = False
    warnings: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """The object that `gridwright enumerate --count --json` prints."""
        best = [fill.to_json() for fill in self.best]
        return asdict(self) | {"best": best, "warnings": list(self.warnings)}


class Decoder:
    """It works out the layout once, since a grid may have millions of fills."""

    def __init__(self, request: Request, tree: SearchTree) -> None:
        self._request = request
        self._verifier = Verifier(request.grid, request.words, request.options)
        self._open_cells = list(tree.open_cells)
        places = {cell: at for at, cell in enumerate(self._open_cells)}
        self._frame = frame = request.problem.grid_with({})
        self._constants = list(chain(*frame.cells))
        # For each cell: where its content is, among a fill's letters followed by the constants.
        self._sources = [places.get(cell, len(places) + at) for at, cell in enumerate(frame)]
        self._template = "\n".join(
            "".join("{}" if cell in places else _escaped(as_text(frame[cell])) for cell in row)
            for row in positions_by_row(frame)
        )

    def spell(self, fills: Fills) -> Iterator[Found]:
        problem, width = self._request.problem, len(self._open_cells)
        text = problem.index.text_of(fills.letters)
        for number, worth in enumerate(fills.worths.tolist()):
            letters = text[number * width : (number + 1) * width]
            contents = [*letters, *self._constants]
            insist(self._verifier.faults([contents[at] for at in self._sources]))
            weak = (problem.score_range[1] - worth) // problem.weak_penalty
            mean = self._mean_score(letters, worth + weak * problem.weak_penalty)
            yield Found(tuple(self._template.format(*letters).split("\n")), weak, mean)

    def _mean_score(self, letters: str, total: int) -> float | None:
        request, problem = self._request, self._request.problem
        if not request.rescores_words:
            return total / len(problem.whole) if problem.whole else None
        filled = self._frame.replace(dict(zip(self._open_cells, letters, strict=True)))
        chosen = (filled.spelled(problem.slots[slot].slot) for slot in problem.whole)
        scores = [score for word in chosen if (score := request.words.get(word)) is not None]
        return fmean(scores) if scores else None


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def best_of(count: int, *batches: Fills) -> Fills:
    """The best first, and equals in the order of their rows."""
    letters, worths = (np.concatenate(arrays) for arrays in zip(*batches, strict=True))
    order = np.lexsort([*letters.T[::-1], -worths])[:count]
    return Fills(letters[order], worths[order])
