"""What an editor asks of the clues: one for each entry, each different, and none a giveaway."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gridwright.clues.giveaways import own_words_shown, telling_words, words_in
from gridwright.model.grid import Slot
from gridwright.model.messages import counted, listed, quoted, tidied
from gridwright.model.puzzle import Puzzle, label_of, split_enumeration
from gridwright.model.references import references_in
from gridwright.reviewing.answers import Answer, label_with_word, places_of
from gridwright.reviewing.references import entries_named, is_thematic, only_points
from gridwright.reviewing.report import Finding, Note, places
from gridwright.words.reading import root_of

_PLACEHOLDER = re.compile(
    r"\W*(?:tk|tbd|todo|xxx+|no clue(?: given| yet)|clue (?:goes )?here|blank clue)\W*|\?{2,}|",
    re.IGNORECASE,
)
_CRYPTIC_WORDS = 4
_SMALL_GRID = 30
_QUOTED = 70


def written_clues(puzzle: Puzzle) -> dict[Slot, str]:
    """The text of each real clue, without its enumeration or any control code."""
    texts = {x: split_enumeration(tidied(puzzle.clue(x).text))[0] for x in puzzle.grid.slots}
    return {slot: text for slot, text in texts.items() if not _PLACEHOLDER.fullmatch(text)}


def missing_clues(puzzle: Puzzle, clues: dict[Slot, str]) -> Iterator[Finding]:
    grid = puzzle.grid
    continuing = {name for clue in puzzle.clues.values() for name in clue.continued}
    missing = [x for x in grid.slots if x not in clues and x.name not in continuing]
    if missing and not clues:
        yield Finding("missing clue", "the puzzle has no clues", *places(missing))
        return
    if any(map(grid.word, grid.slots)):  # Nobody clues an entry before it is filled.
        missing = [slot for slot in missing if grid.word(slot)]
    if missing:
        names = listed([label_of(puzzle, slot) for slot in missing], 20)
        verb = "has" if len(missing) == 1 else "have"
        yield Finding("missing clue", f"{names} {verb} no clue", *places(missing))


def repeated_clues(puzzle: Puzzle, clues: dict[Slot, str], theme: set[Slot]) -> Iterator[Finding]:
    """Setters repeat a clue for effect: many times, for neighbours, or for the theme."""
    sharing = defaultdict(list)
    for slot, text in clues.items():
        if not only_points(text):
            sharing[_gist(text)].append(slot)
    neighbours = set(pairwise(puzzle.grid.slots)) if len(clues) > _SMALL_GRID else set()
    for slots in sharing.values():
        if len(slots) < 2:
            continue
        names = listed([_label(puzzle, slot) for slot in slots], 12)
        message = f"{names} have the clue {quoted(clues[slots[0]], _QUOTED)}"
        if len(slots) > 2 or tuple(slots) in neighbours or theme.issuperset(slots):
            yield Note("repeated clue", f"{message}, perhaps on purpose", *places(slots))
        else:
            yield Finding("repeated clue", message, *places(slots))


def _gist(text: str) -> str:
    """Case and punctuation aside. A blank counts: "___ Park" is not "Park ___"."""
    gist = " ".join(re.findall(r"[^\W_]+|_", re.sub("_+", "_", text.casefold())))
    return gist if any(map(str.isalpha, gist)) else text


def broken_references(puzzle: Puzzle, clues: dict[Slot, str]) -> Iterator[Finding]:
    """These are left behind when a block moves and the numbers change."""
    names = {name for slot in puzzle.grid.slots for name in (slot.name, str(slot.number))}
    for slot, text in clues.items():
        numbers_named = [str(x.number) for x in references_in(text) if x.direction is None]
        named = dict.fromkeys([*entries_named(text), *numbers_named])
        if lost := [name for name in named if name not in names]:
            message = f"{_quote(puzzle, slot, text)} refers to {listed(lost)}, which the grid lacks"
            yield Finding("broken reference", message, *places([slot]))


def wrong_enumerations(puzzle: Puzzle, clues: dict[Slot, str]) -> Iterator[Finding]:
    stated = _enumerations(puzzle)
    if len(stated) * 2 <= len(puzzle.grid.slots):  # A stray "(2)" is part of its clue.
        return
    # A .puz cannot say that an answer continues, except by a clue such as "See 12".
    pointers = " ".join(text for text in clues.values() if only_points(text))
    continued = set(map(int, re.findall(r"\d{1,3}", pointers)))
    for slot, enumeration in stated.items():
        parts, numbers = puzzle.slots_of(slot), re.findall(r"\d{1,3}", enumeration)
        cells = sum(len(part.cells) for part in parts)
        fitting = {cells, sum(len(puzzle.grid.spelled(part)) for part in parts)}
        is_plain = numbers and not any(map(str.isalpha, enumeration))  # Not "two words".
        if is_plain and slot.number not in continued and sum(map(int, numbers)) not in fitting:
            has = f"{_label(puzzle, slot)} has {counted(cells, 'letter')}"
            message = f"{has}, but its clue says ({tidied(enumeration)})"
            yield Finding("wrong enumeration", message, *places(parts))


def _enumerations(puzzle: Puzzle) -> dict[Slot, str]:
    clues = ((slot, puzzle.clue(slot)) for slot in puzzle.grid.slots)
    stated = {x: clue.enumeration or split_enumeration(clue.text)[1] for x, clue in clues}
    return {slot: enumeration for slot, enumeration in stated.items() if enumeration}


def is_cryptic(puzzle: Puzzle, clues: dict[Slot, str]) -> bool:
    """Quick crosswords have enumerations too, but shorter clues."""
    if "cryptic" in puzzle.title.lower():
        return True
    wordy = sum(len(text.split()) >= _CRYPTIC_WORDS for text in clues.values())
    return min(len(_enumerations(puzzle)), wordy) * 2 > len(clues)


def answers_in_clues(
    puzzle: Puzzle, clues: dict[Slot, str], answers: Sequence[Answer], language: str, cryptic: bool
) -> Iterator[Finding]:
    """A word of an answer in its own clue, and then in the clues of others."""
    words = {slot: words_in(text, language) for slot, text in clues.items()}
    for answer in answers:
        slot = answer.slots[0]
        if slot in clues and (shown := _shown_by(answer, clues[slot], words[slot], cryptic)):
            message = f"{_quote(puzzle, slot, clues[slot])} gives away {shown}"
            yield Finding("answer in clue", message, *places_of([answer]))
    if cryptic:  # Wordplay uses up so many small words that no editor counts them.
        return
    users = defaultdict(list)
    in_english = any(answer.reading for answer in answers)
    for slot, own in words.items():
        for key in dict.fromkeys(map(root_of, own) if in_english else own):
            users[key].append(slot)
    for answer in answers:
        for key, word in telling_words(answer.word, answer.reading).items():
            slots = [x for x in users[key] if not _may_use(clues[x], x, answer)]
            if slots:
                yield _in_other_clues(puzzle, clues, answer, word, slots)


def _shown_by(answer: Answer, text: str, words: list[str], cryptic: bool) -> str | None:
    """A cryptic clue may hide its answer in other words, or use a part of it as wordplay."""
    if answer.word in words:
        return "its answer"
    shown = own_words_shown(answer.reading, text, words) if answer.reading and not cryptic else []
    return "its answer" if shown == [answer.word] else listed(shown) if shown else None


def _may_use(text: str, slot: Slot, answer: Answer) -> bool:
    """A revealer has to speak of the theme. The answer's own clue is judged apart."""
    if slot in answer.slots or answer.slots[0].name in entries_named(text):
        return True
    return answer.is_theme and is_thematic(text) and not text.startswith("*")


def _in_other_clues(
    puzzle: Puzzle, clues: dict[Slot, str], answer: Answer, word: str, slots: list[Slot]
) -> Finding:
    what = answer.label if word == answer.word else f"{word}, of {answer.label},"
    if len(slots) == 1:
        where = f"the clue for {label_of(puzzle, slots[0])}, {quoted(clues[slots[0]], _QUOTED)}"
    else:
        where = f"the clues for {listed([label_of(puzzle, slot) for slot in slots])}"
    return Finding("answer in clue", f"{what} is in {where}", *places([*answer.slots, *slots]))


def _label(puzzle: Puzzle, slot: Slot) -> str:
    return label_with_word(puzzle, slot, puzzle.answer(slot))


def _quote(puzzle: Puzzle, slot: Slot, text: str) -> str:
    return f"the clue for {_label(puzzle, slot)}, {quoted(text, _QUOTED)},"
