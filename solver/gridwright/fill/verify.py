"""The check that every fill passes before it is returned. It uses nothing of the engines."""

from collections import Counter
from collections.abc import Collection, Iterator

from gridwright.fill.options import Options
from gridwright.model.grid import BLOCK, OPEN, Grid, letter_set
from gridwright.model.spelling import pangram_letters, spell
from gridwright.words.stems import near_duplicate_marks
from gridwright.words.wordlist import WordList


def faults(given: Grid, filled: Grid, words: WordList, options: Options) -> list[str]:
    """Each way in which `filled` is not a fill of `given` under these options."""
    if (given.width, given.height) != (filled.width, filled.height):
        return ["the size has changed"]
    if (given.bars, given.voids) != (filled.bars, filled.voids):
        return ["the bars or the outline have changed"]
    return list(_cell_faults(given, filled)) or list(_entry_faults(given, filled, words, options))


def _cell_faults(given: Grid, filled: Grid) -> Iterator[str]:
    for y, rows in enumerate(zip(given.cells, filled.cells, strict=True)):
        for x, (before, after) in enumerate(zip(*rows, strict=True)):
            if before == OPEN or letter_set(before):
                kept = len(after) == 1 and after.isalpha() and (before == OPEN or after in before)
            else:
                kept = after == before
            if not kept:
                yield f"cell {x},{y} is {'a block' if after == BLOCK else after}, not {before}"


def _entry_faults(given: Grid, filled: Grid, words: WordList, options: Options) -> Iterator[str]:
    def spelled(written: Collection[str]) -> set[str | None]:
        return {spell(text, words.language) for text in written}

    entries = {slot: filled.word(slot) or "" for slot in given.slots}
    banned, required = spelled(options.ban), spelled(options.include)
    wished = required | spelled(options.prefer)
    floors = {given.slot(name): floor for name, floor in options.entry_min_score.items()}
    avoiding = options.near_duplicates == "avoid"
    marks = {slot: near_duplicate_marks(w) if avoiding else {w} for slot, w in entries.items()}
    uses = Counter(mark for own in marks.values() for mark in own)
    weak = 0
    for slot, word in entries.items():
        if given.word(slot):
            continue
        if word in banned:
            yield f"{slot.name} {word} is banned"
        if any(uses[mark] > 1 for mark in marks[slot]):
            yield f"{slot.name} {word} repeats another entry"
        if word not in wished:
            score = words.get(word)
            if score is None or score < floors.get(slot, options.min_score):
                yield f"{slot.name} {word} is not in the list at that floor"
            weak += score is not None and score < options.good_score
    for name, bans in options.entry_ban.items():
        if not given.word(slot := given.slot(name)) and entries[slot] in spelled(bans):
            yield f"{slot.name} {entries[slot]} is banned there"
    for missing in required - set(entries.values()):
        yield f"{missing} is missing"
    if options.max_weak is not None and weak > options.max_weak:
        yield f"{weak} entries are weak"
    if options.pangram and pangram_letters(words.alphabet, words.language) - set(str(filled)):
        yield "it is no pangram"
