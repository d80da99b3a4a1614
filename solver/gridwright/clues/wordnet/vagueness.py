"""Telling a definition that picks out its word from one that only names a class."""

from collections import Counter
from collections.abc import Iterator, Mapping

from gridwright.clues.wordnet.glosses import Definition
from gridwright.clues.wordnet.lexicon import INSTANCE_OF, KIND_OF, Lexicon, Synset

# How many meanings may begin with the same words before those say too little: as the opening of
# a longer definition, and as the whole of one.
_SHARED_CUT, _SHARED_WHOLE = 3, 8
_GENERATIONS = 4


class Vagueness:
    def __init__(self, lexicon: Lexicon, defined: Mapping[str, list[Definition]]) -> None:
        self._lexicon = lexicon
        self._uses = Counter(
            text for found in defined.values() for text in {x.text.lower() for x in found}
        )

    def is_vague(self, definition: Definition, synset: Synset) -> bool:
        text = definition.text.lower()
        size = len(text.split())
        if synset.part != "n":
            return definition.is_cut and size == 1
        if any(link.symbol == INSTANCE_OF for link in synset.links):
            # "French engineer" and "Sun god" fit many whom WordNet lacks.
            return size <= 2 or self._uses[text] > 1
        return (
            size <= (2 if definition.is_cut else 1)
            or self._uses[text] >= (_SHARED_CUT if definition.is_cut else _SHARED_WHOLE)
            or any(text == x.lower() for group in self._classes(synset) for x in group.words)
        )

    def _classes(self, synset: Synset) -> Iterator[Synset]:
        groups = [synset]
        for _ in range(_GENERATIONS):
            groups = [x for group in groups for x in self._lexicon.linked(group, KIND_OF)]
            yield from groups
