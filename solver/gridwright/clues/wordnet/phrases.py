"""Inflecting a whole phrase, where its grammar is plain enough to be sure."""

import re
from itertools import pairwise

from gridwright.clues.wordnet import inflection
from gridwright.clues.wordnet.lexicon import Lexicon

_COUNTS = inflection.word_set("the a two three four five six seven several many various pair of")
_IN_PIECES = inflection.word_set("apparatus clothing equipment furniture jewelry luggage")


class Grammar:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._singulars = {
            plural: word
            for word, part in lexicon.senses
            if part == "n" and word.isalpha() and len(word) > 2
            for plural in inflection.inflect(lexicon, word, inflection.Form.PLURAL)
            if lexicon.frequency(word, "n") >= lexicon.frequency(plural, "n")
        }
        self.pasts = {
            past
            for word, part in lexicon.senses
            if part == "v"
            for form in (inflection.Form.PAST, inflection.Form.PARTICIPLE)
            for past in inflection.inflect(lexicon, word, form)
            if past != word and lexicon.frequency(past, "n") < lexicon.frequency(word, "v") / 20
        }

    def is_noun(self, word: str) -> bool:
        """Whether that is what the word mostly is."""
        if word in inflection.SINGULAR_VERBS or word in self.pasts:
            return False
        return self._lexicon.usual_part(self._singulars.get(word, word)) == "n"

    def head_length(self, words: list[str]) -> int:
        """How many words of a noun phrase lead up to its main noun, that one included."""
        for at, (before, word) in enumerate(pairwise(words), 1):
            if (
                word in inflection.PREPOSITIONS
                or word in inflection.RELATIVES
                or before in inflection.PRONOUNS
            ):
                return at
            participle = word in self.pasts or (word.endswith("ing") and not self.is_noun(word))
            follows = (
                word in inflection.AFTER_NOUN
                or word in inflection.HEDGES
                or word in inflection.NEW_SUBJECT
            )
            if self._can_be_noun(before) and (follows or (participle and self.is_noun(before))):
                return at
            if (
                self._can_be_noun(before)
                and participle
                and set(words[at + 1 :][:1]) & inflection.PARTICLES
            ):
                return at
        return len(words)

    def singular(self, phrase: str) -> str | None:
        """`small shrub of Asia` from `small shrubs of Asia`."""
        words = phrase.split()
        end = self.head_length(words)
        if words[end - 1] not in self._singulars:
            return None
        if relative := next(
            (at for at in range(end, len(words)) if words[at] in inflection.RELATIVES), 0
        ):
            del words[relative:]  # Its verb would have to change too.
        for at in range(end):
            if at == end - 1 or words[at + 1] in inflection.JOINS:
                words[at] = self._singulars.get(words[at], words[at])
            elif words[at] == "and" and self.is_noun(words[at - 1]):
                words[at] = "or"
        return " ".join(words)

    def inflected(self, phrase: str, form: inflection.Form) -> str | None:
        words = phrase.split()
        if form is inflection.Form.PLURAL:
            changed = self._plural(words)
        elif form in (inflection.Form.COMPARATIVE, inflection.Form.SUPERLATIVE):
            changed = self._graded(words, form)
        else:
            changed = self._conjugated(words, form)
        return " ".join(changed) if changed else None

    def _can_be_noun(self, word: str) -> bool:
        if word in inflection.JOINS:  # WordNet has OR, for Oregon.
            return False
        word = self._singulars.get(word, word)
        return self._lexicon.frequency(word, "n") * 3 > self._lexicon.frequency(word, "a")

    def _plural(self, words: list[str]) -> list[str] | None:
        if words[0] in ("either", "each", "one", "any") and words[1:2] == ["of"]:
            several = words[2:]
            while several[1:] and several[0] in _COUNTS:
                del several[0]
            head = several[: self.head_length(several)]
            return several if head and head[-1] in self._singulars else None
        end = self.head_length(words)
        head, rest = words[:end], words[end:]
        if head[-1] in _IN_PIECES and end < 3 and rest[:1] in (["for"], ["used"], ["worn"]):
            return ["pieces", "of", *words]
        if head[-1] in self._singulars and not {"a", "an", "or"}.intersection(words):
            return words  # The definition is in the plural already.
        if re.search(r",|\b(?:and|what|one \w+|each|either|any|all|its|\w+ing$)\b", " ".join(head)):
            return None
        for at, word in enumerate(head):
            if at < end - 1 and (head[at + 1] != "or" or not self.is_noun(word)):
                continue
            if at < end - 3:
                return None  # "Wood or metal frame" or "shrub or small tree": there is no telling.
            known = word in inflection.PRONOUNS or (
                self._can_be_noun(word) and word not in self._singulars
            )
            plurals = (
                inflection.inflect(self._lexicon, word, inflection.Form.PLURAL)
                if known and word not in inflection.UNCOUNTED
                else []
            )
            if not plurals or (plurals[0] == word and word != "fish"):
                return None
            head[at] = "fishes" if word == "fish" else plurals[0]
        tail = self._agreeing(rest)
        return None if tail is None else [x for x in head if x not in ("a", "an")] + tail

    def _agreeing(self, rest: list[str]) -> list[str] | None:
        """What follows a noun that has become plural."""
        if {"its", "it", "his", "her", "itself", "himself", "he"}.intersection(rest):
            return None
        if not rest or rest[0] not in ("that", "who", "which"):
            # A later clause may belong to either noun.
            return None if {"that", "who", "which"}.intersection(rest) else rest
        if {"that", "who", "which"}.intersection(rest[1:]):
            return None
        rest = list(rest)
        verb = 2 if self._lexicon.usual_part("".join(rest[1:2])) == "r" else 1
        if verb >= len(rest):
            return None
        if not (plain := self._plain_verb(rest[verb])):
            unchanging = (
                rest[verb] in inflection.MODALS + inflection.NEW_SUBJECT or rest[verb] in self.pasts
            )
            return rest if unchanging else None
        rest[verb] = plain
        for at in range(verb + 2, len(rest)):
            if rest[at - 1] in inflection.JOINS and (plain := self._plain_verb(rest[at])):
                if at == verb + 2 or not self.is_noun(rest[at]):
                    rest[at] = plain
                elif not rest[at - 2].endswith("s"):
                    return None
        return rest

    def _plain_verb(self, word: str) -> str | None:
        """`carry` from `carries`."""
        for base in (word[:-1], word[:-2], word[:-3] + "y"):
            known = self._lexicon.frequency(base, "v")
            if known and word in inflection.inflect(
                self._lexicon, base, inflection.Form.THIRD_PERSON
            ):
                return inflection.SINGULAR_VERBS.get(word, base)
        return inflection.SINGULAR_VERBS.get(word)

    def _conjugated(self, words: list[str], form: inflection.Form) -> list[str] | None:
        frequency = self._lexicon.frequency
        first = int(len(words) > 1 and words[0].endswith("ly") and not frequency(words[0], "v"))
        verbs = [first]
        for at in range(first + 1, len(words)):
            word = words[at].rstrip(",")
            if words[at - 1] not in inflection.JOINS and not words[at - 1].endswith(","):
                continue
            between = {x.rstrip(",") for x in words[verbs[-1] + 1 : at]}.difference(
                inflection.JOINS
            )
            if word in inflection.JOINS or word in inflection.PARTICLES or not frequency(word, "v"):
                continue
            if between <= inflection.PARTICLES:
                verbs.append(at)
            elif self._lexicon.usual_part(word) == "v" and "to" not in words[first : at - 2]:
                if frequency(word, "v") < 20 * (frequency(word, "n") + frequency(word, "a")):
                    return None
                verbs.append(at)
            elif words[at + 1 : at + 2] in (["a"], ["an"], ["the"], ["up"]) and "to" not in between:
                verbs.append(at)
        for at in verbs:
            word = words[at].rstrip(",")
            if not frequency(word, "v"):
                return None
            words[at] = words[at].replace(word, inflection.inflect(self._lexicon, word, form)[0])
        return words

    def _graded(self, words: list[str], form: inflection.Form) -> list[str] | None:
        adverb = "more" if form is inflection.Form.COMPARATIVE else "most"
        if words[0] == "not" and len(words) == 2:
            return ["less" if form is inflection.Form.COMPARATIVE else "least", words[1]]
        if words[0] in ("very", "extremely") and len(words) > 1:
            words = words[1:]
        if self._lexicon.usual_part(words[0]) != "a" or words[0] in inflection.PARTICLES:
            return None
        if len(words) == 1:
            return inflection.inflect(self._lexicon, words[0], form)[:1] or [adverb, *words]
        if (
            len(words) == 3
            and words[1] in inflection.JOINS
            and self._lexicon.frequency(words[2], "a")
        ):
            return [adverb, *words]
        if len(words) == 3 and words[1] == "in":
            return [
                *(inflection.inflect(self._lexicon, words[0], form)[:1] or [adverb, words[0]]),
                *words[1:],
            ]
        return None
