"""Puzzles that share no entry with earlier ones."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from gridwright.fill.options import Options
from gridwright.fill.result import Result
from gridwright.model.grid import Grid
from gridwright.model.messages import check_range
from gridwright.model.spelling import spell, spell_bans
from gridwright.words.wordlist import WordList, without_words

Made = TypeVar("Made", bound=Result)

MAX_COUNT = 1000


def entries_in(grids: Iterable[Grid], language: str) -> frozenset[str]:
    """Those that are filled, as the list spells them."""
    return spell_bans((x for grid in grids for x in map(grid.word, grid.slots) if x), language)


def avoiding(
    entries: frozenset[str], words: WordList, options: Options
) -> tuple[WordList, Options]:
    """For a puzzle that has none of these, unless it is typed or required."""
    if not entries:
        return words, options
    preferred = [text for text in options.prefer if spell(text, words.language) not in entries]
    return without_words(words, entries), replace(options, prefer=preferred)


def series(
    make: Callable[[WordList, Options], Made], words: WordList, options: Options, count: int
) -> Iterator[Made]:
    """Each result as it is finished. It ends after one that is not filled, or is cancelled."""
    check_range("the number of puzzles", count, 1, MAX_COUNT)
    for number in range(count):
        result = make(words, replace(options, seed=options.seed + number))
        yield result
        if not result.filled or result.cancelled or number + 1 == count:
            return
        words, options = avoiding(entries_in([result.grid], words.language), words, options)
