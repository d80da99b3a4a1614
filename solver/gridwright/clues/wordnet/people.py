"""Clues for one half of a person's name by the other: "Singer Fitzgerald", "Singer Ella"."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gridwright.clues.wordnet.glosses import is_vague
from gridwright.clues.wordnet.inflection import word_set
from gridwright.clues.wordnet.lexicon import INSTANCE_OF, PEOPLE, Lexicon, Synset

_TITLES = word_set("""
    Baron Captain Chief Count Dame Doctor Duke Earl Emperor Father General King Lady Lord Marquis
    Mother Pope President Prince Princess Queen Saint Sir Sister
""")
_FULL_NAME = re.compile(r"([A-Z][a-z]+) ((?:O'|Ma?c|De)?[A-Z][a-z]+)")
_ROLES = {"President of the United States": "president", "ballplayer": "baseball player"}
_FAMOUS, _UNLISTED = 80, 30  # Scores of a full name in the word list.


class Person(NamedTuple):
    first: str
    last: str
    role: str
    obscurity: float  # A cost.


def person(lexicon: Lexicon, synset: Synset, scores: Mapping[str, int]) -> Person | None:
    """Under the best known of the names that are a first and a last name."""
    if synset.topic != PEOPLE or not (role := next(_roles(lexicon, synset), None)):
        return None
    names = [
        (scores.get(word, _UNLISTED), found[1], found[2])
        for word in synset.words
        if (found := _FULL_NAME.fullmatch(word))
        and found[1] not in _TITLES
        and found[2] in synset.words
    ]
    if not names:
        return None
    score, first, last = max(names, key=lambda name: name[0])
    return Person(first, last, role, max(_FAMOUS - score, 0) / 12)


def _roles(lexicon: Lexicon, synset: Synset) -> Iterator[str]:
    """What the person was, in the order in which the definition says it."""
    gloss = synset.gloss.lower()
    groups = lexicon.linked(synset, INSTANCE_OF)
    said = [
        (found.start(), -len(word), word)
        for group in groups
        for word in group.words
        if (found := re.search(rf"\b{re.escape(word.lower())}\b", gloss))
    ]
    for role in [*(word for *_, word in sorted(said)), *(group.words[0] for group in groups)]:
        role = _ROLES.get(role, role)
        if role.islower() and not is_vague(role):
            yield role
