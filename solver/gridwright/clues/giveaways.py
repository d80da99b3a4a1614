"""The words by which a clue gives away its own answer, or another answer of its grid."""

import re
from collections.abc import Collection

from gridwright.clues.flaws import gives_away
from gridwright.model.spelling import spell
from gridwright.words.reading import FUNCTION_WORDS, Reading, root_of

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_CLUE_TALK = """ONE TWO SAY PART KIND TYPE SORT WORD NAME ABBR EXAMPLE SHORT ETC THING WAY BIT PLACE
    GET GOT MAKE MADE TAKE PUT USE"""
CLUE_TALK = frozenset(_CLUE_TALK.split())
"""Clues can hardly do without these, so they give away no other entry."""
_ROOTS_OF_CLUE_TALK = frozenset(map(root_of, CLUE_TALK))
_SHORTEST_FOREIGN = 5
"""We know no other language's function words, but few of them are this long."""


def words_in(text: str, language: str) -> list[str]:
    """DON'T holds no DON, but CAT'S does hold CAT."""
    written = (re.sub(r"['’][sS]$", "", word) for word in _WORD.findall(text))
    return [word for text in written if (word := spell(text, language))]


def telling_words(answer: str, reading: Reading | None) -> dict[str, str]:
    """Return the answer's words that no other entry's clue should have, by their roots.

    An answer that is not English has no reading.
    """
    if reading is None:
        return {answer: answer} if len(answer) >= _SHORTEST_FOREIGN else {}
    # Half of a compound in another entry's clue is too slight to mention.
    whole = set(reading.words) - CLUE_TALK
    roots = {**reading.roots, **{root_of(x): x for x in whole - FUNCTION_WORDS if len(x) > 2}}
    return {root: x for root, x in roots.items() if x in whole and root not in _ROOTS_OF_CLUE_TALK}


def own_words_shown(reading: Reading, text: str, words: Collection[str]) -> list[str]:
    """Return the words of an English answer that its own clue shows. `words` are the clue's."""
    answer = "".join(reading.words)
    if answer in words or gives_away(answer, text):
        return [answer]
    roots = {root_of(word) for word in words if word not in FUNCTION_WORDS}
    return list(dict.fromkeys(word for root, word in reading.roots.items() if root in roots))
