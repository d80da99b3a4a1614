"""Clues for every word of WordNet, in each of its forms."""

import math
import re
from collections.abc import Container, Iterator
from functools import lru_cache

from gridwright.clues.rows import Kind, Row, stored_answer
from gridwright.clues.wordnet.glosses import definitions, share_shown, words_of
from gridwright.clues.wordnet.inflection import FORMS, PREPOSITIONS, Form, inflect
from gridwright.clues.wordnet.lexicon import DERIVED, INSTANCE_OF, LIVING, Lexicon, Synset
from gridwright.clues.wordnet.phrases import Grammar
from gridwright.clues.wordnet.relatives import Decency, Phrase, Relatives
from gridwright.model.messages import tidied

_SENSES = 4  # Of each word and part of speech. Rarer ones make unfair clues.
_CLUES_PER_SENSE = 3  # And the shortest, if it is not among them.
_LONGEST_ANSWER = 25
_DEFINITION = int(Kind.DEFINITION)
# The costs of being for an inflection or a comparative, of a tag, and of showing the whole word.
_INFLECTED, _GRADED, _TAGGED, _SHOWN = 1.0, 3.0, 4.0, 6.0

_Clues = list[tuple[float, str]]


class ClueWriter:
    def __init__(self, lexicon: Lexicon, familiar: Container[str]) -> None:
        """Only words that are `familiar`, in capitals, serve as synonyms."""
        self._lexicon = lexicon
        self._grammar = Grammar(lexicon)
        self._decency = Decency(lexicon)
        self._relatives = Relatives(lexicon, self._decency, familiar)
        self._inflected = lru_cache(maxsize=1 << 12)(self._grammar.inflected)

    def rows(self) -> Iterator[Row]:
        for synset in self._lexicon.synsets.values():
            defined = [Phrase(*found) for found in definitions(synset, self._grammar)]
            for word in synset.words:
                senses = self._lexicon.senses.get((word.lower(), synset.part), [])
                if synset in senses[:_SENSES] and self._decency.allows_sense(word, synset):
                    yield from self._for_sense(word, synset, defined)

    def _for_sense(self, word: str, synset: Synset, defined: list[Phrase]) -> Iterator[Row]:
        answer = stored_answer(word)
        if answer is None or len(answer) > _LONGEST_ANSWER:
            return
        phrases = self._fair(word, synset, [*defined, *self._relatives.phrases(word, synset)])
        if not phrases:
            return
        rarity = -math.log2(self._lexicon.count(word, synset)) * 0.8 + (not word.islower()) * 0.5
        plain = [(phrase.cost, phrase.frame.format(phrase.text)) for phrase in phrases]
        yield from self._best(answer, plain, rarity)
        if (word, synset.part) == ("be", "v"):  # The one verb with a second plain present.
            yield from self._best("ARE", [x for x in plain if "be" not in x[1].split()], rarity)
        done = {answer}
        for form in FORMS[synset.part] if self._inflects(word, synset) else ():
            answers = {stored_answer(x) or answer for x in self._forms(word, synset, form)} - done
            done |= answers
            clues = self._in_form(phrases, form) if answers else []
            cost = rarity + (_GRADED if synset.part == "a" else _INFLECTED)
            for inflected in sorted(answers):
                yield from self._best(inflected, clues, cost)

    def _fair(self, word: str, synset: Synset, phrases: list[Phrase]) -> list[Phrase]:
        """Without the phrases that show the word, a form of it or its root."""
        irregular = set(self._lexicon.irregular.get((word.lower(), synset.part), ()))
        fair = []
        for phrase in phrases:
            shown = share_shown(word, phrase.text)
            if (
                shown < 1
                and irregular.isdisjoint(words_of(phrase.text))
                and self._decency.allows_text(phrase.text)
            ):
                fair.append(phrase._replace(cost=phrase.cost + _SHOWN * shown) if shown else phrase)
        return fair

    def _inflects(self, word: str, synset: Synset) -> bool:
        """Names have no plural, Latin names of species included, and "dental" no comparative."""
        if any(link.symbol in (INSTANCE_OF, DERIVED) for link in synset.links):
            return False
        if word.isupper() and word.endswith("S"):  # USS is not several of the US.
            return False
        if synset.part == "a":
            return word.isalpha() and word.islower()
        if word[0].isupper() and synset.topic in LIVING:
            return word == synset.words[0] and not synset.gloss.startswith(("genus", "type genus"))
        return " " not in word or word.rpartition(" ")[2].islower()

    def _forms(self, word: str, synset: Synset, form: Form) -> list[str]:
        """SET UP changes its first word, HOT DOG its last, and COAT OF ARMS the one before OF."""
        words = re.split("[ -]", word)
        at = len(words) - 1
        if synset.part == "n":
            at = next((x - 1 for x in range(1, at) if words[x] in PREPOSITIONS), at)
        elif " " in word or words[-1] in PREPOSITIONS:
            at = 0
        forms = inflect(self._lexicon, words[at], form)
        return ["".join([*words[:at], x, *words[at + 1 :]]) for x in forms]

    def _in_form(self, phrases: list[Phrase], form: Form) -> _Clues:
        loose = [phrase for phrase in phrases if not phrase.plural]
        clues = [
            (phrase.cost, phrase.frame.format(text))
            for phrase in loose
            if (text := self._inflected(phrase.text, form))
        ]
        if loose and not clues:
            best = min(loose, key=lambda phrase: phrase.cost)
            clues = [(best.cost + _TAGGED, f"{best.frame.format(best.text)} ({form.value})")]
        return clues + [(phrase.cost, phrase.plural) for phrase in phrases if phrase.plural]

    def _best(self, answer: str, clues: _Clues, rarity: float) -> Iterator[Row]:
        chosen = sorted(clues)[:_CLUES_PER_SENSE]
        if clues and (shortest := min(clues, key=lambda clue: len(clue[1]))) not in chosen:
            chosen.append(shortest)
        for cost, text in chosen:
            rank = round(10 * (cost + rarity))
            yield (
                answer,
                tidied(text[0].upper() + text[1:]),
                _DEFINITION,
                self._lexicon.name,
                0,
                rank,
            )
