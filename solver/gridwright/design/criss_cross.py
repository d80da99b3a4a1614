"""A criss-cross: only the given words, in one connected figure."""

import random
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

import regex

from gridwright.fill.result import Progress, PuzzleResult
from gridwright.fill.search.budget import Budget, Job, Task
from gridwright.layout.criss_cross.beam import Beam, Word, is_of_seed, shape_cost
from gridwright.model.geometry import connected_groups
from gridwright.model.grid import Grid
from gridwright.model.messages import counted
from gridwright.model.spelling import has_signs, letters_of, spell

MAX_WORDS = 800  # About as many as the largest grid holds.

_WORK = 5e8
"""A beam of width W over N words takes W·N²·(N + 30) of these, and this many take seconds."""
_FIRST_WORK = 1e7
_BEAMS, _WIDEST = 2, 100_000
_RETRIES, _URGENCY = 5, 1.5
_TRIES_TO_DIFFER, _OF_ANOTHER_SEED = 8, 0.6
_FEW = 10  # The first beam is wide enough for so many words.


@dataclass(frozen=True, kw_only=True)
class CrissCross(PuzzleResult):
    """Its `puzzle` has the clues, and `left_out` the words that could not be joined."""

    @property
    def crossings(self) -> int:
        return crossings_in(self.grid)

    def _summary_of_fill(self) -> str:
        grid, words = self.grid, len(self.entries)
        used = len(grid.white_cells) / (grid.width * grid.height)
        return (
            f"{'Interrupted; joined' if self.cancelled else 'Joined'} {counted(words, 'word')} in "
            f"{grid.width}x{grid.height}: {self.crossings / words:.2f} crossings a word, "
            f"and {used:.0%} of the rectangle used."
        )

    def _repr_png_(self) -> bytes:
        return self.puzzle._repr_png_() if self.filled else super()._repr_png_()


def crossings_in(grid: Grid) -> int:
    return sum(len(slot.cells) for slot in grid.slots) - len(grid.white_cells)


def cells_of(text: str, language: str) -> Word | None:
    """None if it has a digit or a symbol. In scripts such as Hindi's, a cell holds a syllable."""
    text = unicodedata.normalize("NFC", text)
    letters = spell(text if has_signs(text) else regex.sub(r"\p{Mn}", "", text), language)
    return tuple(letters_of(letters)) if letters else None


def joinable(words: Sequence[Word]) -> list[Word]:
    """The largest set that shared letters link together."""
    groups: list[tuple[set[str], list[Word]]] = []
    for word in words:
        letters, members = set(word), [word]
        for group in [group for group in groups if not letters.isdisjoint(group[0])]:
            groups.remove(group)
            letters, members = letters | group[0], group[1] + members
        groups.append((letters, members))
    largest = set(max(groups, key=lambda group: len(group[1]))[1] if groups else ())
    return [word for word in words if word in largest]


class Joiner:
    """Without a time limit it counts work, not seconds, so that a seed repeats."""

    def __init__(
        self,
        words: Sequence[Word],
        size: tuple[int, int],
        seed: int,
        unlike: Collection[Grid],
        budget: Budget,
    ) -> None:
        self._words, self._size, self._budget = words, size, budget
        transposed = {tuple(zip(*grid.cells, strict=True)) for grid in unlike}
        self._repeats = dict.fromkeys(transposed, 1) | {grid.cells: 2 for grid in unlike}
        self._chance, self._urgency = random.Random(f"{seed}"), dict[Word, float]()
        self._seed = seed
        self._found: list[Grid] = []
        self.found_at: float | None = None

    def best(self, first: bool, uses_all_time: bool) -> Grid | None:
        budget, count = self._budget, len(self._words)
        work_a_figure = count**2 * (count + 30)
        width = narrow = min(int(_FIRST_WORK / work_a_figure) + 1, _WIDEST // 100)
        for _ in range(_RETRIES):
            seconds = self._search(width, 1)
            if not self._missing():
                break
            for word in self._missing():
                self._urgency[word] = self._urgency.get(word, 0) + _URGENCY
        if self._missing():  # They cannot all go in, so none should push out two others.
            self._urgency = {}
        first |= count <= _FEW and not self._missing()
        if not first and not uses_all_time:
            self._search(min(int(_WORK / _BEAMS / work_a_figure) + 1, _WIDEST // 10), _BEAMS)
        while not first and uses_all_time and width < _WIDEST:
            growth = min(0.7 * (budget.limit - budget.seconds) / seconds, 8)
            if growth < 1:
                break
            width = int(width * growth) + 1
            seconds = self._search(width, budget.threads)
        for whimsy in range(2, _TRIES_TO_DIFFER):
            if self._found and self._best().cells in self._repeats:
                self._search(narrow, 1, whimsy**2)
        return self._best() if self._found else None

    def _search(self, width: int, beams: int, whimsy: float = 1.0) -> float:
        """Returns the seconds that it took."""
        budget, began, grids = self._budget, self._budget.seconds, dict[int, Grid]()

        def work(number: int, beam: Beam) -> Task[None]:
            grids[number] = yield from beam.search(width, self._seed)

        arguments = self._words, self._size, self._chance, self._urgency, whimsy
        jobs = [Job(work(number, Beam(*arguments))) for number in range(beams)]
        budget.run(jobs, lambda: False, self._progress)
        self._found += (grid for _, grid in sorted(grids.copy().items()))
        self.found_at = self.found_at or (budget.seconds if self._found else None)
        return budget.seconds - began

    def _progress(self) -> Progress:
        return Progress("improving", grid=self._best()) if self._found else Progress("searching")

    def _best(self) -> Grid:
        def merit(grid: Grid) -> tuple[float, ...]:
            cost = float(shape_cost(grid.width, grid.height, len(grid.white_cells)))
            worth = (
                crossings_in(grid) - cost - _OF_ANOTHER_SEED * (not is_of_seed(grid, self._seed))
            )
            return len(grid.slots), -self._repeats.get(grid.cells, 0), worth

        return max(self._found, key=merit)

    def _missing(self) -> list[Word]:
        placed = set(words_in(self._best())) if self._found else set(self._words)
        return [word for word in self._words if word not in placed]


def words_in(grid: Grid) -> Iterator[Word]:
    return (tuple(grid[cell] for cell in slot.cells) for slot in grid.slots)


def verify(grid: Grid, words: Iterable[Word], size: tuple[int, int]) -> None:
    """This shares nothing with the kernel."""
    strangers = Counter(words_in(grid)) - Counter(set(words))
    is_too_large = grid.width > size[0] or grid.height > size[1]
    if strangers or is_too_large or len(connected_groups(grid.white_cells)) != 1:
        raise RuntimeError(f"a bug in Gridwright produced a wrong criss-cross:\n{grid}")
