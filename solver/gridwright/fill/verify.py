"""The check that every fill passes before it is returned. It uses nothing of the engines."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from operator import itemgetter

from gridwright.fill.options import Options
from gridwright.model.grid import BLOCK, OPEN, WILD, Grid, Slot
from gridwright.model.spelling import pangram_letters, spell
from gridwright.words.stems import near_duplicate_marks
from gridwright.words.wordlist import WordList, index_behind

_LOOKUPS_KEPT = 1 << 16


def faults(given: Grid, filled: Grid, words: WordList, options: Options) -> list[str]:
    """Each way in which `filled` is not a fill of `given` under these options."""
    if (given.width, given.height) != (filled.width, filled.height):
        return ["the size has changed"]
    if (given.bars, given.voids) != (filled.bars, filled.voids):
        return ["the bars or the outline have changed"]
    return Verifier(given, words, options).faults(list(chain(*filled.cells)))


def insist(found: list[str]) -> None:
    if found:
        raise RuntimeError(f"a bug in Gridwright produced a wrong fill: {'; '.join(found)}")


class Verifier:
    """For any number of fills of one grid, each given as its cells in reading order."""

    def __init__(self, given: Grid, words: WordList, options: Options) -> None:
        def spelled(written: Collection[str]) -> set[str]:
            return {word for text in written if (word := spell(text, words.language))}

        self._given, self._words, self._options = given, words, options
        self._before = list(chain(*given.cells))
        self._required = spelled(options.include)
        self._wished = self._required | spelled(options.prefer)
        floors = {given.slot(name): floor for name, floor in options.entry_min_score.items()}
        bans = dict.fromkeys(given.slots, frozenset(spelled(options.ban)))
        for name, own in options.entry_ban.items():
            bans[given.slot(name)] |= spelled(own)
        self._typed = [word for slot in given.slots if (word := given.word(slot))]
        self._entries = [
            (slot, self._reader(slot), floors.get(slot, options.min_score), bans[slot])
            for slot in given.slots
            if not given.word(slot)
        ]
        self._score = lru_cache(_LOOKUPS_KEPT)(words.get)
        self._has_match = lru_cache(_LOOKUPS_KEPT)(self._find_match)

    def faults(self, cells: Sequence[str]) -> list[str]:
        return list(self._cell_faults(cells)) or list(self._entry_faults(cells))

    def _reader(self, slot: Slot) -> "itemgetter[tuple[int, ...]]":
        return itemgetter(*(y * self._given.width + x for x, y in slot.cells))

    def _cell_faults(self, cells: Sequence[str]) -> Iterator[str]:
        for at, (before, after) in enumerate(zip(self._before, cells, strict=True)):
            if before == OPEN:
                kept = len(after) == 1 and after.isalpha()
            elif before[0] == "[":
                kept = len(after) == 1 and after in before[1:-1]
            else:
                kept = after == before
            if not kept:
                y, x = divmod(at, self._given.width)
                yield f"cell {x},{y} is {'a block' if after == BLOCK else after}, not {before}"

    def _entry_faults(self, cells: Sequence[str]) -> Iterator[str]:
        options, words = self._options, self._words
        chosen, weak = [], 0
        for slot, read, floor, banned in self._entries:
            word = "".join(read(cells))
            if WILD in word:
                if word.strip(WILD) and not self._has_match(word, floor, banned):
                    yield f"no word fits {slot.name} {word}"
                continue
            chosen.append(word)
            if word in banned:
                yield f"{slot.name} {word} is banned"
            if word not in self._wished:
                score = self._score(word)
                if score is None or score < floor:
                    yield f"{slot.name} {word} is not in the list at that floor"
                weak += score is not None and score < options.good_score
        for word in self._repeated(chosen):
            yield f"{word} repeats another entry"
        for missing in self._required.difference(chosen, self._typed):
            yield f"{missing} is missing"
        if options.max_weak is not None and weak > options.max_weak:
            yield f"{weak} entries are weak"
        if options.pangram and pangram_letters(words.alphabet, words.language) - {*"".join(cells)}:
            yield "it is no pangram"

    def _repeated(self, chosen: list[str]) -> list[str]:
        entries = chosen + self._typed
        if self._options.near_duplicates != "avoid":
            is_distinct = len(set(entries)) == len(entries)
            return [] if is_distinct else [word for word in chosen if entries.count(word) > 1]
        marks = {word: near_duplicate_marks(word) for word in entries}
        uses = Counter(mark for word in entries for mark in marks[word])
        return [word for word in chosen if any(uses[mark] > 1 for mark in marks[word])]

    def _find_match(self, letters: str, floor: int, banned: frozenset[str]) -> bool:
        def fits(word: str) -> bool:
            pairs = zip(letters, word, strict=False)
            return len(word) == len(letters) and all(ours in (WILD, its) for ours, its in pairs)

        index = index_behind(self._words)
        ranks = index.matching([None if letter == WILD else letter for letter in letters])
        passing = ranks[ranks < index.count_from(len(letters), floor)][: len(banned) + 1]
        return bool({*index.words(len(letters), passing), *filter(fits, self._wished)} - banned)
