"""Clues for every word of WordNet, in each of its forms."""

import re
from collections.abc import Container, Iterator, Mapping
from functools import lru_cache

from gridwright.clues.flaws import gives_away
from gridwright.clues.rows import BLANK, Kind, Row, Usage, flagged, packed_rank, stored_answer
from gridwright.clues.wordnet.affixes import affixed
from gridwright.clues.wordnet.glosses import Definition, definitions, share_shown, words_of
from gridwright.clues.wordnet.inflection import FORMS, PREPOSITIONS, Form, inflect
from gridwright.clues.wordnet.lexicon import DERIVED, INSTANCE_OF, KIND_OF, LIVING, Lexicon, Synset
from gridwright.clues.wordnet.people import Person, person
from gridwright.clues.wordnet.phrases import Grammar
from gridwright.clues.wordnet.relatives import Decency, Phrase, Relatives
from gridwright.clues.wordnet.senses import Senses, initials, is_taxon
from gridwright.clues.wordnet.vagueness import Vagueness
from gridwright.model.messages import tidied

_CLUES_PER_SENSE = 3  # And the shortest, if it is not among them.
_LONGEST_ANSWER = 25
_DEFINITION = int(Kind.DEFINITION)
_UNCOUNTED = (7, 12, 26, 27)  # The topics of attributes, feelings, states and substances.
_COMMUNICATION = 32
_REAL = 35  # The score in the word list from which a word that WordNet lacks is taken to exist.
# Costs: of an answer's form,
_INFLECTED, _GRADED, _ODD_FORM, _AFFIXED = 0.6, 2.0, 2.5, 4.0
# and of a clue's faults.
_TAGGED, _SHOWN, _GAP, _HARD_WORD, _INDELICATE, _VAGUE = 2.5, 4.0, 2.0, 0.35, 4.0, 12.0


class ClueWriter:
    def __init__(
        self, lexicon: Lexicon, familiar: Container[str], scores: Mapping[str, int]
    ) -> None:
        """Only `familiar` words, in capitals, serve as synonyms. `scores` is a word list."""
        self._lexicon = lexicon
        self._familiar = familiar
        self._scores = scores
        self._grammar = Grammar(lexicon)
        self._decency = Decency(lexicon)
        self._senses = Senses(lexicon)
        self._relatives = Relatives(lexicon, self._decency, familiar)
        self._inflected = lru_cache(maxsize=1 << 12)(self._grammar.inflected)
        self._defined = {key: self._definitions(x) for key, x in lexicon.synsets.items()}
        self._vagueness = Vagueness(lexicon, self._defined)

    def rows(self) -> Iterator[Row]:
        for synset in self._lexicon.synsets.values():
            yield from self._for_synset(synset)

    def _definitions(self, synset: Synset) -> list[Definition]:
        groups = self._lexicon.linked(synset, KIND_OF)
        return list(definitions(synset, self._grammar, groups[0].words[0] if groups else ""))

    def _for_synset(self, synset: Synset) -> Iterator[Row]:
        defined = [
            Phrase(
                x.text, x.cost + self._hardness(x.text), "{}", self._vagueness.is_vague(x, synset)
            )
            for x in self._defined[synset.key]
        ]
        who = person(self._lexicon, synset, self._scores)
        for word in synset.words:
            rarity = self._senses.rarity(word, synset)
            if rarity is None or not self._decency.allows_sense(word, synset):
                continue
            rarity += _INDELICATE * self._decency.is_indelicate(synset)
            phrases = [*defined, *self._relatives.phrases(word, synset)]
            if who and word == who.last:
                # WordNet's order says little about which bearer of a name is best known.
                rarity = rarity / 3 + who.obscurity
                phrases.append(Phrase(f"{who.role} {who.first}", 0))
            yield from self._for_sense(word, synset, phrases, rarity)
        if who:
            yield from self._for_first_name(who)

    def _hardness(self, text: str) -> float:
        hard = (x for x in words_of(text) if len(x) > 4 and x.upper() not in self._familiar)
        return _HARD_WORD * sum(1 for _ in hard)

    def _for_first_name(self, who: Person) -> Iterator[Row]:
        answer, text = who.first.upper(), f"{who.role} {who.last}"
        cost = 1.5 + who.obscurity
        yield from self._best(answer, [Phrase(text, 0)], cost, Usage.NAME)
        if not answer.endswith("S") and self._scores.get(answer + "S", 0) >= _REAL:
            plural = Phrase(f"{text} and namesakes", _ODD_FORM)
            yield from self._best(answer + "S", [plural], cost, Usage.NAME)

    def _for_sense(
        self, word: str, synset: Synset, phrases: list[Phrase], rarity: float
    ) -> Iterator[Row]:
        answer = stored_answer(word)
        if answer is None or len(answer) > _LONGEST_ANSWER or re.search(r"\d", word):
            return
        usage = self._senses.usage(word, synset)
        fair = self._fair(word, synset, usage, phrases)
        yield from self._best(answer, [*fair, *self._with_gap(word, fair, phrases)], rarity, usage)
        if (word, synset.part) == ("be", "v"):  # The one verb with a second plain present.
            yield from self._best("ARE", [x for x in fair if "be" not in x.text.split()], rarity)
        done = {answer}
        for form in FORMS[synset.part] if fair and self._inflects(word, synset, usage) else ():
            forms = {x: cost for x, cost in self._forms(word, synset, form) if x not in done}
            done.update(forms)
            clues = self._in_form(fair, form) if forms else []
            for inflected, cost in forms.items():
                yield from self._best(inflected, clues, rarity + cost, usage)
        if synset in self._lexicon.senses.get((word, synset.part), [])[:1]:
            yield from self._for_affixed(word, synset, fair, max(rarity, 0) / 2 + _AFFIXED)

    def _for_affixed(
        self, word: str, synset: Synset, phrases: list[Phrase], cost: float
    ) -> Iterator[Row]:
        # An affix would bind to only part of a long phrase, or of one that has its own.
        plain = [
            x
            for x in phrases
            if x.frame == "{}"
            and len(x.text) <= 36
            and not re.search(r"^(?:not|be|un\w+|\w+ing)\b|,|again|less\b", x.text)
        ]
        for made, form, frame in affixed(self._lexicon, word, synset.part) if plain else ():
            if self._scores.get(made, 0) >= _REAL:
                texts = ((x, self._inflected(x.text, form) if form else x.text) for x in plain)
                clues = [x._replace(text=text, frame=frame) for x, text in texts if text]
                yield from self._best(made.upper(), clues, cost)

    def _fair(self, word: str, synset: Synset, usage: Usage, phrases: list[Phrase]) -> list[Phrase]:
        """Without the phrases that show the word, a form of it, its root or its long form."""
        irregular = set(self._lexicon.irregular.get((word.lower(), synset.part), ()))
        short = "".join(words_of(word)) if usage in (Usage.ABBREVIATION, Usage.CLIPPING) else ""
        fair = []
        for phrase in phrases:
            shown, words = share_shown(word, phrase.text), words_of(phrase.text)
            if short and any(x.startswith(short) for x in words):
                continue
            if short and short == initials(phrase.text):
                shown = max(shown, 0.75)
            if shown < 1 and irregular.isdisjoint(words) and self._decency.allows_text(phrase.text):
                fair.append(phrase._replace(cost=phrase.cost + _SHOWN * shown) if shown else phrase)
        return fair

    def _with_gap(self, word: str, fair: list[Phrase], phrases: list[Phrase]) -> Iterator[Phrase]:
        """ "Beverage made by steeping ___ leaves", for want of a definition without the word."""
        if not word.isalpha() or not all(phrase.is_vague for phrase in fair):
            return
        for phrase in phrases:
            words = phrase.text.split()
            if len(words) >= 6 and words.count(word) == 1 and not phrase.is_vague:
                text = " ".join(BLANK if x == word else x for x in words)
                if share_shown(word, text) < 1 and self._decency.allows_text(text):
                    yield Phrase(text, phrase.cost + _GAP)

    def _inflects(self, word: str, synset: Synset, usage: Usage) -> bool:
        """Names have no plural, Latin names of species included, and "dental" no comparative."""
        if any(link.symbol in (INSTANCE_OF, DERIVED) for link in synset.links) or is_taxon(synset):
            return False
        if usage == Usage.ABBREVIATION:  # There are CDs and PhDs, but ITS and USS are no plurals.
            countable = synset.part == "n" and synset.topic in (6, 10, 18, 21, 23, 28)
            return countable and not word.rstrip(".").upper().endswith("S")
        if synset.part == "a":
            return word.isalpha() and word.islower()
        if word[0].isupper() and synset.topic in LIVING:
            return word == synset.words[0] and not synset.gloss.startswith(("genus", "type genus"))
        return " " not in word or word.rpartition(" ")[2].islower()

    def _forms(self, word: str, synset: Synset, form: Form) -> Iterator[tuple[str, float]]:
        """SET UP changes its first word, HOT DOG its last, and COAT OF ARMS the one before OF."""
        words = re.split("[ -]", word)
        at = len(words) - 1
        if synset.part == "n":
            at = next((x - 1 for x in range(1, at) if words[x] in PREPOSITIONS), at)
        elif " " in word or words[-1] in PREPOSITIONS:
            at = 0
        forms = inflect(self._lexicon, words[at], form)
        if words[at] == "lie" and len(forms) == 2:  # Only a liar lied, and none lay.
            forms = [forms[synset.topic == _COMMUNICATION]]
        cost = _GRADED if synset.part == "a" else _INFLECTED
        cost += _ODD_FORM * (synset.part == "n" and synset.topic in _UNCOUNTED)
        for place, inflected in enumerate(forms):
            if place and synset.part == "n" and self._is_other_word(inflected, synset):
                continue  # COLA is a drink before it is more than one colon.
            if answer := stored_answer("".join([*words[:at], inflected, *words[at + 1 :]])):
                yield answer, cost

    def _is_other_word(self, word: str, synset: Synset) -> bool:
        return bool(self._lexicon.usual_part(word)) and word not in synset.words

    def _in_form(self, phrases: list[Phrase], form: Form) -> list[Phrase]:
        clues = [
            phrase._replace(text=text)
            for phrase in phrases
            if (text := self._inflected(phrase.text, form))
        ]
        specific = [phrase for phrase in phrases if not phrase.is_vague]
        if specific and all(clue.is_vague for clue in clues):
            best = min(specific, key=lambda phrase: phrase.cost)
            clues.append(Phrase(best.text, best.cost + _TAGGED, f"{best.frame} ({form.value})"))
        return clues

    def _best(
        self, answer: str, phrases: list[Phrase], rarity: float, usage: Usage = Usage.WORD
    ) -> Iterator[Row]:
        """A vague clue is kept only beside a better one, for a cell that has room for no more."""
        clues = sorted((x.cost + _VAGUE * x.is_vague, x.frame.format(x.text)) for x in phrases)
        specific = sum(not phrase.is_vague for phrase in phrases)
        chosen = [
            x for x in clues[: min(specific, _CLUES_PER_SENSE)] if not gives_away(answer, x[1])
        ]
        if chosen and (shortest := min(clues, key=lambda clue: len(clue[1]))) not in chosen:
            chosen.append(shortest)
        for cost, text in chosen:
            text = tidied(flagged(text[0].upper() + text[1:], usage))
            yield (
                answer,
                text,
                _DEFINITION,
                self._lexicon.name,
                0,
                packed_rank(cost + rarity, usage),
            )
