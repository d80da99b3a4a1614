"""Finds the answers that span several entries, where a file says so only in its clues' words."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, permutations

from gridwright.formats.numbering import NUMBERS, SlotFinder, labels_in
from gridwright.model.grid import Slot
from gridwright.model.puzzle import Clue, Puzzle, split_enumeration
from gridwright.model.references import pointed_at, references_in

# A clue may begin with the numbers of all its entries, or of the further ones.
_ALL_PARTS = re.compile(rf"[(\[]?(?P<numbers>{NUMBERS})[)\].:]*\s+")
_FURTHER_PARTS = re.compile(
    r"""[(\[]?(?:with\ |and\ |[&/,+]\ ?)
    (?P<numbers>(?:\d++(?:[-\s]?(?:across|down|ac|dn|a|d)\b|-)?(?:,?\ (?:and|&)\ |,\ ?|/)?){1,20}?)
    (?:[)\].:,]+\s*|\s+)(?!\s|\d+[-,\s]|and\ \d|&\ \d|(?:across|down)\b)""",
    re.VERBOSE | re.IGNORECASE,
)
_MOST_PARTS_ORDERED = 5


def word_lengths(clue: Clue) -> list[int]:
    """Return the numbers of the clue's enumeration, whether it is in the text or beside it."""
    enumeration = clue.enumeration or split_enumeration(clue.text)[1]
    return [int(length) for length in re.findall(r"\d{1,3}", re.split("[a-z]", enumeration)[0])]


def pointers_by_target(puzzle: Puzzle) -> dict[Slot, list[Slot]]:
    """Return, for each entry, those whose clue only sends the solver to it, as "See 1" does."""
    targets = {}
    for slot in puzzle.grid.slots:
        if reference := pointed_at(split_enumeration(puzzle.clue(slot).text)[0]):
            targets[slot] = reference
    starting = defaultdict(list)
    for slot in puzzle.grid.slots:
        if slot not in targets:
            starting[slot.number].append(slot)
    pointers = defaultdict(list)
    for slot, reference in targets.items():
        heads = [
            x for x in starting[reference.number] if reference.direction in (None, x.direction)
        ]
        for head in _likeliest_heads(puzzle, heads, slot):
            pointers[head].append(slot)
    return dict(pointers)


def _likeliest_heads(puzzle: Puzzle, heads: list[Slot], pointer: Slot) -> list[Slot]:
    """A bare "See 1" may mean 1-Across or 1-Down. Their clues may tell, or else custom does."""
    if len(heads) < 2:
        return heads
    longer = [x for x in heads if sum(word_lengths(puzzle.clue(x))) > len(x.cells)]
    naming = [x for x in heads if str(pointer.number) in re.findall(r"\d+", puzzle.clue(x).text)]
    return longer or naming or [x for x in heads if x.direction == pointer.direction]


def with_enumerated_links(puzzle: Puzzle, by_range: Mapping[Slot, Sequence[Slot]]) -> Puzzle:
    """Link each clue whose enumeration is too long for its entry to the entries that make it fit.

    `by_range` has the further entries that a clue's number, such as `1-3`, may name. Those
    need no enumeration if nothing else clues them.
    """
    pointers, finder = pointers_by_target(puzzle), SlotFinder(puzzle.grid, {})
    clues = dict(puzzle.clues)
    for slot in puzzle.grid.slots:
        clue = puzzle.clue(slot)
        lengths = word_lengths(clue)
        pointing, in_range = pointers.get(slot, []), by_range.get(slot, [])
        parts: Sequence[Slot] = []
        if sum(lengths) > len(slot.cells):
            named = (in_range, _named_in_clue(finder, slot, clue.text, pointing))
            fitting = [own for own in named if _length([slot, *own]) == sum(lengths)]
            parts = fitting[0] if fitting else _only_order(slot, pointing, lengths)
        elif not lengths and not any(_may_end_range(puzzle, slot, x, pointing) for x in in_range):
            parts = in_range
        if parts and not clue.continued:
            clues[slot.name] = replace(clue, continued=tuple(part.name for part in parts))
    return replace(puzzle, clues=clues)


def _may_end_range(puzzle: Puzzle, slot: Slot, other: Slot, pointing: list[Slot]) -> bool:
    """A number is no link if it lies in the entry itself, or if its entry has a clue of its own."""
    return other not in pointing and (other.cells[0] in slot.cells or bool(puzzle.clue(other).text))


def with_worded_links(puzzle: Puzzle) -> Puzzle:
    """Link the clues that have no enumeration, as in "With 3-Across, ..." and "See 1-Across".

    American puzzles treat such entries as separate ones, so this is only for finding answers.
    """
    finder, clues = SlotFinder(puzzle.grid, {}), dict(puzzle.clues)
    for slot, pointing in pointers_by_target(puzzle).items():
        clue = puzzle.clue(slot)
        if clue.continued or word_lengths(clue) or not clue.text:
            continue
        parts = _named_in_clue(finder, slot, clue.text, pointing)
        if not parts and len(pointing) == 1 and not references_in(clue.text):
            parts = pointing
        if parts and set(parts) <= set(pointing):
            clues[slot.name] = replace(clue, continued=tuple(part.name for part in parts))
    return replace(puzzle, clues=clues)


def without_link_numbers(puzzle: Puzzle, slot: Slot) -> str:
    """Return the entry's printed clue without an opening such as "(1,3)" or "With 3-Across,"."""
    text, further = puzzle.clue(slot).printed, puzzle.slots_of(slot)[1:]
    opening = _opening(slot, text)
    if not opening or opening[1] != [str(part.number) for part in further]:
        return text
    rest = text[opening[0].end() :]
    return rest[:1].upper() + rest[1:]


def _opening(slot: Slot, text: str) -> tuple[re.Match[str], list[str]] | None:
    """Return the opening of a clue that lists further entries, and their numbers."""
    if match := _FURTHER_PARTS.match(text):
        return match, re.findall(r"\d+", match["numbers"])
    if match := _ALL_PARTS.match(text):
        first, *further = re.findall(r"\d+", match["numbers"])
        if further and first == str(slot.number):
            return match, further
    return None


def _named_in_clue(finder: SlotFinder, slot: Slot, text: str, pointing: list[Slot]) -> list[Slot]:
    """Return the further entries that the clue's opening lists, in its order."""
    opening = _opening(slot, text)
    if opening is None:
        return []
    match, numbers = opening
    stated = dict(labels_in(f"0/{match['numbers']}", None))
    by_pointer = {str(part.number): part.direction for part in pointing}
    further = [(number, stated.get(number) or by_pointer.get(number)) for number in numbers]
    parts = finder.numbered([(str(slot.number), slot.direction), *further])
    return parts[1:] if len(set(parts)) == 1 + len(numbers) else []


def _only_order(slot: Slot, pointing: list[Slot], lengths: list[int]) -> Sequence[Slot]:
    """Return the further entries in the one order that the word lengths allow, or nothing."""
    if _length([slot, *pointing]) != sum(lengths) or len(pointing) > _MOST_PARTS_ORDERED:
        return []
    if len(pointing) == 1:
        return pointing
    word_ends = set(accumulate(lengths))
    orders = [
        order
        for order in permutations(pointing)
        if word_ends.issuperset(accumulate(len(part.cells) for part in (slot, *order)))
    ]
    return orders[0] if len(orders) == 1 else []


def _length(slots: Sequence[Slot]) -> int:
    return sum(len(slot.cells) for slot in slots)
