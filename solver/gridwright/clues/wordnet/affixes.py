"""Words that WordNet lacks, but that are one of its words with a plain prefix or suffix."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gridwright.clues.wordnet.inflection import FORMS, Form, inflect
from gridwright.clues.wordnet.lexicon import Lexicon

_BEFORE_VERBS = {"re": "{} again", "pre": "{} in advance", "mis": "{} wrongly"}


class Affixed(NamedTuple):
    word: str
    form: Form | None  # Into which the base word's clue is put,
    frame: str  # and what goes around it.


def affixed(lexicon: Lexicon, word: str, part: str) -> Iterator[Affixed]:
    """What could be made of the word. Most of it is no word at all."""
    if not (word.isalpha() and word.islower() and len(word) > 2):
        return
    if part == "a":
        stem = re.sub("(?<=[^aeiou])y$", "i", word)
        yield Affixed(f"un{word}", None, "not {}")
        yield Affixed(f"non{word}", None, "not {}")
        yield Affixed(f"{stem}ness", None, "quality of being {}")
    if part != "v":
        return
    forms = {form: inflect(lexicon, word, form)[0] for form in FORMS["v"]}
    for prefix, frame in _BEFORE_VERBS.items():
        if not lexicon.frequency(prefix + word, "v"):
            yield Affixed(prefix + word, None, frame)
            for form, inflected in forms.items():
                if inflected != word and (form != Form.PARTICIPLE or inflected != forms[Form.PAST]):
                    yield Affixed(prefix + inflected, form, frame)
    if not lexicon.frequency(f"un{word}", "v"):
        yield Affixed(f"un{forms[Form.PARTICIPLE]}", Form.PARTICIPLE, "not {}")
    doer = re.sub("(?<=[^aeiou])y$", "i", forms[Form.GERUND].removesuffix("ing")) + "er"
    if not lexicon.usual_part(doer):
        yield Affixed(doer, Form.THIRD_PERSON, "one who {}")
        yield Affixed(f"{doer}s", None, "those who {}")
