"""The check that every fill passes before it is returned.

It reads the request and the objective, and nothing of the engines.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from gridwright.fill.objective import Standing, spelled_names
from gridwright.fill.problem import Fill
from gridwright.fill.request import Request
from gridwright.fill.result import mean_of
from gridwright.model.cells import BLOCK, OPEN, WILD
from gridwright.model.grid import Grid, Slot
from gridwright.model.spelling import is_letter, letters_of, pangram_letters
from gridwright.words.stems import near_duplicate_marks
from gridwright.words.wordlist import index_behind

_LOOKUPS_KEPT = 1 << 16


class Figures(NamedTuple):
    """Of the entries that a fill chose."""

    weak: int
    points: int
    mean_score: float | None


class WrongFill(RuntimeError):
    def __init__(self, found: list[str]) -> None:
        super().__init__(f"a bug in Gridwright produced a wrong fill: {'; '.join(found)}")


def faults(request: Request, filled: Grid) -> list[str]:
    """Each way in which `filled` is not a fill of the request's grid."""
    given = request.grid
    if (given.width, given.height) != (filled.width, filled.height):
        return ["the size has changed"]
    if (given.bars, given.voids) != (filled.bars, filled.voids):
        return ["the bars or the outline have changed"]
    return Verifier(request).examine(list(chain(*filled.cells)))[0]


def verified(request: Request, fill: Fill) -> Grid:
    filled = request.problem.filled_grid(fill)
    Verifier(request).insist(list(chain(*filled.cells)), request.problem.worth(fill))
    return filled


class Verifier:
    """For any number of fills of one grid, each given as its cells in reading order."""

    def __init__(self, request: Request) -> None:
        given, words = request.grid, request.words
        self._request, self._before = request, list(chain(*given.cells))
        self._required = spelled_names(request.options.include, words)
        self._typed = list(request.typed.values())
        self._entries = [
            (slot, itemgetter(*(y * given.width + x for x, y in slot.cells)), *request.limits(slot))
            for slot in given.slots
            if slot not in request.typed and slot not in request.ignored
        ]
        self._standings: dict[str, Standing] = {}
        self._has_match = lru_cache(_LOOKUPS_KEPT)(self._find_match)

    def insist(self, cells: Sequence[str], worth: int) -> Figures:
        """`worth` is what an engine claims."""
        found, figures = self.examine(cells)
        if found or worth != self.worth_of(figures):
            raise WrongFill(found or [f"it is worth {self.worth_of(figures)}, not {worth}"])
        return figures

    def worth_of(self, figures: Figures) -> int:
        return figures.points - figures.weak * self._request.problem.weak_penalty

    def examine(self, cells: Sequence[str]) -> tuple[list[str], Figures]:
        """The faults, and the figures if there are none."""
        request, options = self._request, self._request.options
        if found := list(self._cell_faults(cells)):
            return found, Figures(0, 0, None)
        marks, chosen, scores, weak, points = dict[Slot, list[int]](), [], [], 0, 0
        entries = ["".join(read(cells)) for _, read, _, _ in self._entries]
        standings = self._judged({*entries, *self._typed})
        for word, (slot, _, floor, banned) in zip(entries, self._entries, strict=True):
            if WILD in word:
                if word.strip(WILD) and not self._has_match(word, floor, banned):
                    found.append(f"no word fits {slot.name} {word}")
                continue
            score, value, is_weak, is_exempt, marks[slot] = standings[word]
            if word in banned:
                found.append(f"{slot.name} {word} is banned")
            if not is_exempt and (score is None or score < floor):
                found.append(f"{slot.name} {word} is not in the list at that floor")
            chosen.append(word)
            scores.append(score)
            weak, points = weak + is_weak, points + value
        found += [f"{word} repeats another entry" for word in self._repeated(chosen)]
        found += [f"{word} is missing" for word in self._required.difference(chosen, self._typed)]
        if options.max_weak is not None and weak > options.max_weak:
            found.append(f"{weak} entries are weak")
        words = request.words
        pangram = pangram_letters(words.alphabet, words.language) if options.pangram else set()
        if pangram and pangram.difference(*map(letters_of, cells)):
            found.append("it is no pangram")
        if request.objective.penalties:
            typed = {slot: standings[word].marks for slot, word in request.typed.items()}
            points -= request.objective.penalty(marks, typed)
        return found, Figures(weak, points, mean_of(scores))

    def _judged(self, entries: set[str]) -> dict[str, Standing]:
        """These among others. New ones are judged together, which costs little more than one."""
        if len(self._standings) > _LOOKUPS_KEPT:
            self._standings = {}
        standings, request = self._standings, self._request
        if new := [word for word in entries.difference(standings) if WILD not in word]:
            judged = request.objective.judge_words(new, list(map(request.words.get, new)))
            standings.update(zip(new, judged, strict=True))
        return standings

    def _cell_faults(self, cells: Sequence[str]) -> Iterator[str]:
        for at, (before, after) in enumerate(zip(self._before, cells, strict=True)):
            if before == OPEN:
                kept = (len(after) == 1 and after.isalpha()) or is_letter(after)
            elif before[0] == "[":
                kept = is_letter(after) and after in letters_of(before[1:-1])
            else:
                kept = after == before
            if not kept:
                y, x = divmod(at, self._request.grid.width)
                yield f"cell {x},{y} is {'a block' if after == BLOCK else after}, not {before}"

    def _repeated(self, chosen: list[str]) -> list[str]:
        entries = chosen + self._typed
        if self._request.options.near_duplicates != "avoid":
            is_distinct = len(set(entries)) == len(entries)
            return [] if is_distinct else [word for word in chosen if entries.count(word) > 1]
        marks = {word: near_duplicate_marks(word) for word in entries}
        uses = Counter(mark for word in entries for mark in marks[word])
        return [word for word in chosen if any(uses[mark] > 1 for mark in marks[word])]

    def _find_match(self, entry: str, floor: int, banned: frozenset[str]) -> bool:
        letters = letters_of(entry)

        def fits(word: str) -> bool:
            pairs = zip(letters, own := letters_of(word), strict=False)
            return len(own) == len(letters) and all(ours in (WILD, its) for ours, its in pairs)

        shelf = index_behind(self._request.words).shelf(len(letters))
        ranks = shelf.matching([None if letter == WILD else letter for letter in letters])
        passing = ranks[shelf.scores[ranks] >= floor][: len(banned) + 1]
        return bool({*shelf.words(passing), *filter(fits, self._request.objective.named)} - banned)
