"""Searching a word list as a theme setter does: by letters, by breaks, and for pairs."""

import fnmatch
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from gridwright.model.messages import InputError, check_lists, quoted
from gridwright.model.spelling import is_letters, joined, letters_of, spell, spell_or_refuse
from gridwright.words.glossary import Keys, keys_of, keys_on
from gridwright.words.index import (
    MAX_ALPHABET,
    Alphabet,
    Mask,
    Ranks,
    Shelf,
    WordIndex,
    as_alphabet,
    decoded,
)
from gridwright.words.knowledge import Knowledge
from gridwright.words.parse import MAX_WORD_LENGTH

Piece = list[str | None]
"""The letters allowed at each of some positions; None allows any."""

Match = tuple[str, int, str | None]
"""An entry, its score and, in a search for pairs, the entry that it is made from."""

_SIEVE_BITS = 20


@dataclass(frozen=True, kw_only=True)
class Query:
    """An entry must pass every part that is given. docs/themes.md describes them."""

    pattern: str | None = None
    regex: str | None = None
    anagram: str | None = None
    hidden: Sequence[str] = ()
    begins: Sequence[str] = ()
    ends: Sequence[str] = ()
    lengths: Sequence[int] = ()
    change: tuple[str, str] | None = None  # These letters of another entry become those.
    min_score: int | None = None
    enough: int | None = None  # Pairs of one length beyond the best so many may be left out.

    def __post_init__(self) -> None:
        check_lists(self.hidden, self.begins, self.ends)


def search(index: WordIndex, knowledge: Knowledge, query: Query) -> list[Match]:
    """The best first. A pair counts as its weaker entry, and last if only its ending differs."""
    sieve = _Sieve(index, knowledge, query)
    found = {shelf: ranks for shelf in index.shelves if len(ranks := sieve.passing(shelf))}
    if query.regex is not None:
        found = _matching_regex(found, query.regex)
    matches: list[Match] = []
    if query.change:
        old, new = (_letters(text, knowledge.language) for text in query.change)
        if not (old or new):
            raise InputError("name the letters that differ, or . for any letter")
        places = [np.empty(0, np.int64)]
        for shelf, ranks in found.items():
            if shelf.length >= len(new):
                own_places, pairs = _pairs(index, shelf, ranks, (old, new), query)
                places.append(own_places)
                matches += pairs
        return [matches[at] for at in np.concatenate(places).argsort(kind="stable").tolist()]
    for shelf, ranks in found.items():
        others = [None] * len(ranks)
        matches += zip(shelf.words(ranks), shelf.scores[ranks].tolist(), others, strict=True)
    matches.sort(key=itemgetter(0))
    matches.sort(key=itemgetter(1), reverse=True)
    return matches


class _Sieve:
    """The parts of a query that judge one entry by its letters and its breaks."""

    def __init__(self, index: WordIndex, knowledge: Knowledge, query: Query) -> None:
        alphabet, language = index.alphabet, knowledge.language
        self._index, self._knowledge, self._query = index, knowledge, query
        self._pieces = _parse("*" if query.pattern is None else query.pattern, alphabet, language)
        self._anagram = None if query.anagram is None else _letters(query.anagram, language)
        self._hidden, self._begins, self._ends = (
            [letters_of(spell_or_refuse(word, language)) for word in words]
            for words in (query.hidden, query.begins, query.ends)
        )
        if any(len(word) < 2 for word in self._hidden):
            raise InputError("a hidden word needs two letters or more, to cross a break")
        if query.regex is not None:
            from gridwright.system.regexes import compiled

            compiled(query.regex)

    def passing(self, shelf: Shelf) -> Ranks:
        query, length = self._query, shelf.length
        is_other_length = bool(query.lengths) and length not in query.lengths
        if is_other_length or not len(shelf):
            return np.empty(0, np.intp)
        ranks = self._fitting(shelf)
        if query.min_score is not None:
            ranks = ranks[ranks < self._index.count_from(length, query.min_score)]
        if self._anagram is not None:
            ranks = ranks[_are_anagrams(shelf, ranks, self._anagram)]
        # Each is a word, where it starts, and the places of which one must be a break.
        hidden = [
            (word, at, range(at + 1, at + len(word)))
            for word in self._hidden
            for at in range(length - len(word) + 1)
        ]
        first = [(x, 0, range(len(x), len(x) + 1)) for x in self._begins]
        last = [(x, at, range(at, at + 1)) for x in self._ends for at in [length - len(x)]]
        for asked, choices in ((self._hidden, hidden), (self._begins, first), (self._ends, last)):
            if asked:
                ranks = np.intersect1d(ranks, self._broken(shelf, choices), assume_unique=True)
        return ranks

    def _fitting(self, shelf: Shelf) -> Ranks:
        """The index finds both ends; fnmatch, which never backtracks badly, what floats between."""
        pieces = self._pieces
        spare = shelf.length - sum(map(len, pieces))
        if spare < 0 or (spare and len(pieces) == 1):
            return np.empty(0, np.intp)
        head, tail = pieces[0], pieces[-1] if len(pieces) > 1 else []
        ranks = shelf.matching([*head, *[None] * (shelf.length - len(head) - len(tail)), *tail])
        if len(pieces) < 3:
            return ranks
        # A character stands in for each letter, since a syllable has several.
        stand_ins = "".join(chr(0x100 + code) for code in range(MAX_ALPHABET + 1))

        def choice(letters: str | None) -> str:
            codes = map(shelf.code, letters_of(letters or ""))
            return f"[{''.join(stand_ins[code] for code in codes)}]" if letters else "?"

        glob = "*".join("".join(map(choice, piece)) for piece in pieces)
        matches = re.compile(fnmatch.translate(glob)).match
        words = replace(shelf, alphabet=stand_ins).words(ranks)
        return np.fromiter(compress(ranks.tolist(), map(matches, words)), np.intp)

    def _broken(self, shelf: Shelf, choices: list[tuple[Sequence[str], int, range]]) -> Ranks:
        wanted = np.zeros(len(shelf), np.uint64)
        for word, at, places in choices:
            if len(word) <= shelf.length:
                bits = sum(1 << place for place in places if place < MAX_WORD_LENGTH)
                wanted[shelf.matching([*[None] * at, *word])] |= np.uint64(bits)
        ranks = wanted.nonzero()[0]
        return ranks.compress(self._knowledge.breaks(keys_on(shelf, ranks)) & wanted[ranks] != 0)


def _are_anagrams(shelf: Shelf, ranks: Ranks, letters: Piece) -> Mask:
    passing = np.full(len(ranks), len(letters) == shelf.length)
    for letter, count in Counter(filter(None, letters)).items() if passing.any() else ():
        passing &= (shelf.letters[ranks] == shelf.code(letter)).sum(1) >= count
    return passing


def _matching_regex(found: dict[Shelf, Ranks], expression: str) -> dict[Shelf, Ranks]:
    from gridwright.system.regexes import lines_matching

    lines = (
        decoded(
            np.insert(x.letters[ranks], x.length, len(x.alphabet), 1),
            as_alphabet([*x.alphabet, "\n"]),
        )
        for x, ranks in found.items()
    )
    passing, kept = np.zeros(sum(map(len, found.values())), bool), {}
    passing[lines_matching(expression, "".join(lines)[:-1]) if found else []] = True
    for shelf, ranks in found.items():
        kept[shelf], passing = ranks[passing[: len(ranks)]], passing[len(ranks) :]
    return kept


def _pairs(
    index: WordIndex, shelf: Shelf, ranks: Ranks, change: tuple[Piece, Piece], query: Query
) -> tuple[NDArray[np.int64], Iterator[Match]]:
    """Each entry with each that it is made from, and first a key by which to sort those."""
    old, new = change
    bases = index.shelf(shelf.length - len(new) + len(old))
    floor = query.min_score
    usable = len(bases) if floor is None else index.count_from(bases.length, floor)
    found = [np.empty(0, np.intp)]
    cuts = zip(_cuts(shelf, ranks, new), _cuts(bases, np.arange(usable), old), strict=True)
    for (own, own_rests), (others, other_rests) in cuts if usable else ():
        left, right = _join(own_rests, other_rests)
        found.append(own[left] * usable + others[right])
    pairs = np.sort(np.concatenate(found))
    made, base = np.divmod(pairs[np.diff(pairs, prepend=-1) != 0], max(usable, 1))
    if shelf is bases:
        made, base = made[made != base], base[made != base]
    shared = min(shelf.length, bases.length) - (shelf is bases)
    is_ending = (shelf.letters[made, :shared] == bases.letters[base, :shared]).all(1)
    is_ending &= shelf.stems[made] == bases.stems[base]
    places = (is_ending.astype(np.int64) << 32) - np.minimum(shelf.scores[made], bases.scores[base])
    best = places.argsort(kind="stable")[: query.enough]
    made, base = made[best], base[best]
    scores = shelf.scores[made].tolist()
    return places[best], zip(shelf.words(made), scores, bases.words(base), strict=True)


def _cuts(shelf: Shelf, ranks: Ranks, piece: Piece) -> Iterator[tuple[Ranks, Keys]]:
    """For each position: the words that have the piece there, and a key of their other letters."""
    kept = shelf.length - len(piece)
    weights = keys_of(np.eye(kept, dtype=np.uint64))
    letters = shelf.letters[ranks].astype(np.uint64)
    rests = keys_of(letters[:, len(piece) :])
    for at in range(kept + 1):
        has_piece = np.ones(len(ranks), bool)
        for step, letter in enumerate(piece):
            if letter:
                has_piece &= letters[:, at + step] == shelf.code(letter)
        yield ranks[has_piece], rests[has_piece]
        if at < kept and piece:
            rests = rests + (letters[:, at] - letters[:, at + len(piece)]) * weights[at]


def _join(left: Keys, right: Keys) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The places of every pair of equal keys. Most have no partner, so those go before sorting."""

    def perhaps_in(keys: Keys, others: Keys) -> NDArray[np.intp]:
        shift, seen = np.uint64(64 - _SIEVE_BITS), np.zeros(1 << _SIEVE_BITS, bool)
        seen[(others >> shift).view(np.int64)] = True
        return seen[(keys >> shift).view(np.int64)].nonzero()[0]

    rights = perhaps_in(right, left)
    lefts = perhaps_in(left, right[rights])
    lefts, rights = lefts[left[lefts].argsort()], rights[right[rights].argsort()]
    firsts = right[rights].searchsorted(left[lefts])
    counts = right[rights].searchsorted(left[lefts], "right") - firsts
    steps = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
    return np.repeat(lefts, counts), rights[np.repeat(firsts, counts) + steps]


def _letters(text: str, language: str) -> Piece:
    """In which a dot or a question mark is any letter."""
    if re.search(r"[*\[\]]", text):
        raise InputError(f"{quoted(text)} may hold only letters, and . for any letter")
    return _parse(re.sub(r"[,!:;]", "", text), "", language)[0]


def _parse(pattern: str, alphabet: Alphabet, language: str) -> list[Piece]:
    """The pieces between its stars."""
    pieces: list[Piece] = [[]]
    parts = re.findall(r"\[[^\]]*\]|[^\s[]+|\[", unicodedata.normalize("NFC", pattern))
    for token in (x for part in parts for x in ([part] if part[0] == "[" else letters_of(part))):
        if token == "*":
            pieces.append([])
        elif token in "._?":
            pieces[-1].append(None)
        elif is_letters(token):
            pieces[-1].extend(letters_of(spell(token, language) or ""))
        elif (choice := re.fullmatch(r"\[([!^]?)(.+)\]", token)) and is_letters(choice[2]):
            letters = spell(choice[2], language) or ""
            others = joined([letter for letter in alphabet if letter not in letters_of(letters)])
            pieces[-1].append((others or "#") if choice[1] else letters)
        elif token not in "-'’":
            raise InputError(
                f"{quoted(token)} has no meaning in a pattern; use letters, . ? * [AEI] and [^AEI]"
            )
    return pieces
