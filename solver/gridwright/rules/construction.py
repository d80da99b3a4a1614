"""Checking a grid against construction rules, and the figures that constructors quote of it."""

from collections import Counter, defaultdict, deque
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, pairwise

from gridwright.model.arguments import checks_arguments
from gridwright.model.cells import BLOCK, UNDECIDED
from gridwright.model.geometry import (
    NEEDS_A_SQUARE,
    bar_partners,
    beside,
    connected_groups,
    name_of,
    partners,
)
from gridwright.model.grid import (
    STEPS,
    Cell,
    Grid,
    Slot,
    blocks_of,
    reading_order,
    sides_of,
)
from gridwright.model.messages import cells_listed, counted, listed
from gridwright.rules.presets import Rules, most_unchecked, usual_rules


@dataclass(frozen=True)
class Violation:
    """A broken rule: its name, a sentence about it, and the cells (x, y) that break it."""

    rule: str
    message: str
    cells: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        return self.message


def violation_at(rule: str, sentence: str, cells: Iterable[Cell]) -> Violation:
    """One whose message ends with its first few cells, in reading order."""
    ordered = sorted(set(cells), key=reading_order)
    return Violation(rule, f"{sentence}: {cells_listed(ordered, 6)}", tuple(ordered))


@checks_arguments
def check(
    grid: Grid, rules: Rules | str | None = None, words: Container[str] | None = None
) -> list[Violation]:
    """Every way in which the grid breaks the rules: a preset's, or those usual for its size.

    Given a word list, typed entries that it lacks are violations too.
    """
    rules = Rules.preset(rules) if isinstance(rules, str) else rules or usual_rules(grid)
    checks = (_size, _symmetry, _lengths, _checking, _connectivity, _counts, _repeats)
    found = [violation for rule in checks for violation in rule(grid, rules)]
    if undecided := set(grid.cells_with(UNDECIDED)):  # Blocks there might mend these.
        found = [v for v in found if v.rule == "size" or not undecided.issuperset(v.cells)]
        found = [v for v in found if v.rule != "word count"]
    return found + (unlisted_entries(grid, words) if words is not None else [])


def unlisted_entries(grid: Grid, words: Container[str]) -> list[Violation]:
    return [
        violation_at("not in list", f"{slot.name} {word} is not in the word list", slot.cells)
        for slot in grid.slots
        if (word := grid.word(slot)) and word not in words
    ]


def _cells_of(slots: Iterable[Slot]) -> list[Cell]:
    return [cell for slot in slots for cell in slot.cells]


def _size(grid: Grid, rules: Rules) -> Iterator[Violation]:
    if rules.size and rules.size != (grid.width, grid.height):
        width, height = rules.size
        sentence = f"the grid is {grid.width}x{grid.height}, not {width}x{height}"
        yield Violation("size", sentence, tuple(grid))


def _symmetry(grid: Grid, rules: Rules) -> Iterator[Violation]:
    kind = name_of(rules.symmetry)
    if rules.symmetry in NEEDS_A_SQUARE and grid.width != grid.height:
        yield Violation("symmetry", f"{kind} needs a square grid", tuple(grid))
        return
    white = grid.white_cells.difference(grid.cells_with(UNDECIDED))
    lone = [
        cell
        for cell in grid.cells_with(BLOCK)
        if partners(rules.symmetry, cell, grid.width, grid.height) & white
    ]
    if lone:
        yield violation_at("symmetry", f"{counted(len(lone), 'block')} against {kind}", lone)
    bars = {bar for bar in grid.bars if grid.white_cells.issuperset(sides_of(bar))}
    lone = [
        bar[0] for bar in bars if bar_partners(rules.symmetry, bar, grid.width, grid.height) - bars
    ]
    if lone:
        yield violation_at("symmetry", f"{counted(len(lone), 'bar')} against {kind}", lone)


def _lengths(grid: Grid, rules: Rules) -> Iterator[Violation]:
    for slot in grid.slots:
        if len(slot.cells) < rules.min_length:
            sentence = f"{slot.name} has {len(slot.cells)} letters, under {rules.min_length}"
            yield violation_at("word length", sentence, slot.cells)


def _checking(grid: Grid, rules: Rules) -> Iterator[Violation]:
    if rules.checking == "any":
        return
    uses = Counter(_cells_of(grid.slots))
    needed = 2 if rules.checking == "all" else 1
    if lacking := [cell for cell in grid.white_cells if uses[cell] < needed]:
        fault = "not in both an across and a down entry" if needed == 2 else "in no entry"
        yield violation_at("checking", f"{counted(len(lacking), 'cell')} {fault}", lacking)
    if rules.checking == "all":
        return
    for slot in grid.slots:
        unchecked = [cell for cell in slot.cells if uses[cell] < 2]
        pairs = [uses[cell] < 2 and uses[after] < 2 for cell, after in pairwise(slot.cells)]
        if rules.checking == "barred":
            most = most_unchecked(len(slot.cells))
            if len(unchecked) > most:
                has = f"{slot.name} has {counted(len(unchecked), 'unchecked cell')}"
                limit = f"{len(slot.cells)} letters may have {most or 'none'}"
                yield violation_at("checking", f"{has}, and {limit}", unchecked)
            elif any(pairs):
                sentence = f"{slot.name} has two unchecked cells in a row"
                yield violation_at("checking", sentence, unchecked)
        elif len(unchecked) > (len(slot.cells) + 1) // 2:
            yield violation_at("checking", f"under half of {slot.name} is checked", unchecked)
        elif any(first and second for first, second in pairwise(pairs)):
            yield violation_at(
                "checking", f"{slot.name} has three unchecked cells in a row", unchecked
            )


def _connectivity(grid: Grid, rules: Rules) -> Iterator[Violation]:
    if not rules.connected:
        return
    for part in connected_groups(grid.white_cells, bars=grid.bars)[1:]:
        yield violation_at(
            "connectivity", f"{counted(len(part), 'cell')} cut off from the rest", part
        )


def _counts(grid: Grid, rules: Rules) -> Iterator[Violation]:
    if rules.max_words is not None and len(grid.slots) > rules.max_words:
        sentence = f"{counted(len(grid.slots), 'word')}, over the limit of {rules.max_words}"
        starts = dict.fromkeys(slot.cells[0] for slot in grid.slots)
        yield Violation("word count", sentence, tuple(starts))
    blocks = blocks_of(grid)
    if rules.max_blocks is not None and len(blocks) > rules.max_blocks:
        sentence = f"{counted(len(blocks), 'block')}, over the limit of {rules.max_blocks}"
        yield Violation("block count", sentence, tuple(blocks))


def _repeats(grid: Grid, rules: Rules) -> Iterator[Violation]:
    if rules.allow_repeats:
        return
    homes = defaultdict(list)
    for slot in grid.slots:
        if word := grid.word(slot):
            homes[word].append(slot)
    for word, slots in homes.items():
        if len(slots) > 1:
            names = listed([slot.name for slot in slots])
            yield violation_at(
                "repeated entry", f"{word} is repeated, at {names}", _cells_of(slots)
            )


@dataclass(frozen=True)
class Statistics:
    words: int
    blocks: int
    cheaters: int
    lengths: dict[int, int]  # How many entries have each length.
    mean_length: float | None
    mean_score: float | None  # Of the typed entries that the list has.


def statistics_of(grid: Grid, words: Mapping[str, int]) -> Statistics:
    lengths = [len(slot.cells) for slot in grid.slots]
    scores = [words[word] for word in map(grid.word, grid.slots) if word and word in words]
    blocks = blocks_of(grid)
    return Statistics(
        words=len(lengths),
        blocks=len(blocks),
        cheaters=_count_cheaters(grid),
        lengths=dict(sorted(Counter(lengths).items())),
        mean_length=sum(lengths) / len(lengths) if lengths else None,
        mean_score=sum(scores) / len(scores) if scores else None,
    )


def _count_cheaters(grid: Grid) -> int:
    """The blocks that can go in turn, each making one across and one down entry a letter longer."""
    white, blocks = set(grid.white_cells), blocks_of(grid)
    # From both ends inwards, so that symmetric corners are treated alike.
    waiting = deque(dict.fromkeys(chain(*zip(blocks, reversed(blocks), strict=True))))
    left = set(blocks)
    while waiting:
        x, y = block = waiting.popleft()
        sides = (
            ((x - dx, y - dy) in white, (x + dx, y + dy) in white) for dx, dy in STEPS.values()
        )
        if block in left and all(before != after for before, after in sides):
            left.remove(block)
            white.add(block)
            waiting += sorted(beside(block) & left)
    return len(blocks) - len(left)
