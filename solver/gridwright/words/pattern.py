"""Searching a word list by pattern."""

import fnmatch
import re
import unicodedata

from gridwright.model.errors import InputError, quoted
from gridwright.model.spelling import spell
from gridwright.words.index import WordIndex
from gridwright.words.parse import MAX_WORD_LENGTH

_Piece = list[str | None]
"""The letters allowed at each position between two stars; None allows any."""


def find_matches(
    index: WordIndex, pattern: str, language: str, min_score: int | None
) -> list[tuple[str, int]]:
    pieces = _parse(pattern, index.alphabet, language)
    shortest = sum(map(len, pieces))
    lengths = range(max(shortest, 1), MAX_WORD_LENGTH + 1) if len(pieces) > 1 else [shortest]
    # The index finds both ends; fnmatch, which never backtracks badly, finds what floats between.
    glob = "*".join("".join(f"[{at}]" if at else "?" for at in piece) for piece in pieces)
    matches = re.compile(fnmatch.translate(glob)).match
    found = []
    for length in lengths:
        head, tail = pieces[0], pieces[-1] if len(pieces) > 1 else []
        shelf = index.shelf(length)
        ranks = shelf.matching([*head, *[None] * (length - len(head) - len(tail)), *tail])
        if min_score is not None:
            ranks = ranks[ranks < index.count_from(length, min_score)]
        scores = shelf.scores[ranks].tolist()
        found += [
            (word, score)
            for word, score in zip(shelf.words(ranks), scores, strict=True)
            if len(pieces) < 3 or matches(word)
        ]
    return sorted(found, key=lambda match: (-match[1], match[0]))


def _parse(pattern: str, alphabet: str, language: str) -> list[_Piece]:
    pieces: list[_Piece] = [[]]
    for token in re.findall(r"\[[^\]]*\]|\S", unicodedata.normalize("NFC", pattern)):
        if token == "*":
            pieces.append([])
        elif token in "._?":
            pieces[-1].append(None)
        elif token.isalpha():
            pieces[-1].extend(spell(token, language) or "")
        elif choice := re.fullmatch(r"\[([!^]?)([^\W\d_]+)\]", token):
            letters = spell(choice[2], language) or ""
            others = "".join(letter for letter in alphabet if letter not in letters)
            pieces[-1].append((others or "#") if choice[1] else letters)
        elif token not in "-'’":
            raise InputError(
                f"{quoted(token)} has no meaning in a pattern; use letters, . ? * [AEI] and [^AEI]"
            )
    return pieces
