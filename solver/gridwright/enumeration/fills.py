"""What an enumeration returns, and how the kernel's rows of letters become that."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import chain
from typing import Any

import numpy as np

from gridwright.enumeration.tree import Fills, SearchTree
from gridwright.fill.request import Request
from gridwright.fill.result import Seconds
from gridwright.fill.verify import Verifier
from gridwright.model.grid import as_text, positions_by_row
from gridwright.words.index import decoded, encoded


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
        self._alphabet = request.problem.alphabet
        self._verifier = Verifier(request)
        self._open_cells = list(tree.open_cells)
        places = {cell: at for at, cell in enumerate(self._open_cells)}
        frame = request.problem.grid_with({})
        self._constants = list(chain(*frame.cells))
        # For each cell: where its content is, among a fill's letters followed by the constants.
        self._sources = [places.get(cell, len(places) + at) for at, cell in enumerate(frame)]
        self._template = "\n".join(
            "".join("{}" if cell in places else _escaped(as_text(frame[cell])) for cell in row)
            for row in positions_by_row(frame)
        )

    def decode(self, fills: Fills) -> Iterator[Found]:
        """Each is verified."""
        text, width = decoded(fills.letters, self._alphabet), len(self._open_cells)
        for number, worth in enumerate(fills.worths.tolist()):
            letters = text[number * width : (number + 1) * width]
            weak, _, mean = self._verifier.insist(self._cells_with(letters), worth)
            yield Found(tuple(self._template.format(*letters).split("\n")), weak, mean)

    def encode(self, texts: list[str]) -> Fills:
        """From the letters of the open cells. Raises ValueError for any that is no fill."""
        verifier = self._verifier
        examined = [verifier.examine(self._cells_with(letters)) for letters in texts]
        if any(faults for faults, _ in examined):
            raise ValueError
        codes = encoded("".join(texts), self._alphabet).reshape(len(texts), len(self._open_cells))
        return Fills(codes, np.array([verifier.worth_of(x) for _, x in examined], np.int64))

    def _cells_with(self, letters: str) -> list[str]:
        contents = [*letters, *self._constants]
        return [contents[at] for at in self._sources]


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def best_of(count: int, *batches: Fills) -> Fills:
    """The best first, and equals in the order of their rows."""
    letters, worths = (np.concatenate(arrays) for arrays in zip(*batches, strict=True))
    order = np.lexsort([*letters.T[::-1], -worths])[:count]
    return Fills(letters[order], worths[order])
