"""Every clue that an entry could have, from the store and made on the spot, in order of merit."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from gridwright.clues import closed_classes
from gridwright.clues.blanks import LEAST_COST, Blanks
from gridwright.clues.flaws import flaw
from gridwright.clues.rows import (
    MAX_CLUE_LENGTH,
    Candidate,
    Kind,
    Usage,
    flagged,
    unpacked_rank,
)
from gridwright.clues.store import has_wordnet, ranked_clues
from gridwright.model.spelling import check_language, spell
from gridwright.words.reading import FUNCTION_WORDS, Reading, root_of
from gridwright.words.wordlist import WordList

_LIST_CREDIT = "word list"
_LONGEST_HINT = 40
_ONE_SENSE = 4  # The first release wrote at most so many clues for a sense.
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
# What the first release's clues show of their faults.
_OLD_VAGUE = re.compile(r"^(?:Kinds? of|Certain) |, in a way$")
_OLD_OBSCURE = re.compile(r"\b(?:[Gg]enus|[Gg]enera|family [A-Z])")

# Costs are on one scale, on which the first sense of an uncommon word has about 1.
_WRITTEN, _NUMERAL, _SHOWS_ENTRY, _VAGUE, _OBSCURE = -20.0, 1.0, 1.5, 12.0, 4.0
_HOMOGRAPH: dict[str, dict[int, float]] = {
    "word": {Usage.NAME: 1.5, Usage.ABBREVIATION: 3, Usage.PHRASE: 1.5},
    "inflection": {Usage.NAME: 1.5, Usage.ABBREVIATION: 3, Usage.PHRASE: 1.5},
    "phrase": {Usage.NAME: 1, Usage.ABBREVIATION: 3},
    "partial": {Usage.WORD: 4, Usage.NAME: 4, Usage.ABBREVIATION: 4},
    "name": {Usage.WORD: 4, Usage.CLIPPING: 3, Usage.ABBREVIATION: 3},
    "abbreviation": {Usage.WORD: 4, Usage.NAME: 3, Usage.PHRASE: 2},
}
"""By the kind of the entry: the cost of a definition that takes it for something else."""


class Offer(NamedTuple):
    clue: Candidate
    cost: float = 0  # Orders those that nobody published.


class Offers:
    def __init__(
        self,
        path: Path,
        words: WordList | None,
        language: str,
        cryptic: bool,
        entries: Iterable[str] = (),
    ) -> None:
        """`entries` are the answers of the grid, which a clue should not give away."""
        self._path = path
        self._own = words
        language = check_language(language)
        self._language = words.language if words and language == "en" else language
        self._cryptic = cryptic
        spelled = {spell(entry, self._language) for entry in entries} - FUNCTION_WORDS
        self._roots = {root_of(entry) for entry in spelled if entry}

    def __call__(self, word: str, room: int | None = MAX_CLUE_LENGTH) -> Iterator[Offer]:
        """Best first. Blanks take time, so none is made if a better clue fits into `room`."""
        answer = spell(word, self._language)
        if answer is None:
            return
        defined, last, is_served = [], [], False
        for clue, rank in ranked_clues(self._path, word, self._language, self._cryptic):
            if clue.kind == Kind.DEFINITION:
                defined.append((clue, rank))
            elif clue.kind == Kind.CRYPTIC and not self._cryptic:
                last.append(Offer(clue))
            else:
                is_served = is_served or _serves(answer, clue, room)
                yield Offer(clue)
        made = [
            offer._replace(cost=offer.cost + _SHOWS_ENTRY * self._shows_entry(answer, offer.clue))
            for offer in (*self._written(answer), *self._definitions(answer, defined))
        ]
        if not is_served and not any(
            x.cost < LEAST_COST and _serves(answer, x.clue, room) for x in made
        ):
            made += (x for x in self._blanks(answer) if not self._shows_entry(answer, x.clue))
        best: dict[str, Offer] = {}
        for offer in sorted(made, key=lambda offer: offer.cost):
            best.setdefault(offer.clue.text, offer)
        yield from (*best.values(), *last)

    @cached_property
    def _lists(self) -> list[WordList]:
        """The first says how an entry is written."""
        own = [self._own] if self._own else []
        return [*own, WordList.load()] if self._language == "en" else own

    @cached_property
    def _has_wordnet(self) -> bool:
        return self._language == "en" and has_wordnet(self._path)

    def _reading(self, answer: str) -> Reading:
        return next((x for x in self._lists if answer in x), self._lists[-1]).reading(answer)

    def _written(self, answer: str) -> Iterator[Offer]:
        if self._language != "en":
            return
        for place, text in enumerate(closed_classes.table().get(answer, ())):
            yield _offer(text, closed_classes.CREDIT, _WRITTEN + place / 2)
        if text := closed_classes.numeral_clue(answer) or "":
            is_word = self._reading(answer).kind in ("word", "inflection")  # MIX
            yield _offer(text, "Gridwright", _NUMERAL + _OBSCURE * is_word)

    def _definitions(self, answer: str, defined: list[tuple[Candidate, int]]) -> Iterator[Offer]:
        kind = self._reading(answer).kind if defined else ""
        for clue, rank in defined:
            cost, usage = unpacked_rank(rank)
            if usage is not None:
                # A sense that is in everyday use is a fair clue however the list spells it.
                yield Offer(clue, cost + _HOMOGRAPH[kind].get(usage, 0) / (2 if cost < 0 else 1))
                continue
            cost += _VAGUE * bool(_OLD_VAGUE.search(clue.text))
            cost += _OBSCURE * bool(_OLD_OBSCURE.search(clue.text))
            if kind == "abbreviation" and len(defined) <= _ONE_SENSE:
                yield Offer(clue._replace(text=flagged(clue.text, Usage.ABBREVIATION)), cost)
            yield Offer(clue, cost + 2 * (kind in ("name", "partial", "abbreviation")))

    def _blanks(self, answer: str) -> Iterator[Offer]:
        if not self._lists:
            return
        entry = self._reading(answer)
        # "___ percent" stands in for a missing definition; a store without any gets none.
        is_english_word = entry.kind in ("word", "inflection") and self._language == "en"
        if is_english_word and not (self._has_wordnet or self._own):
            return
        for place, words in enumerate(self._lists):
            blanks = Blanks(words, self._hint)
            found = list(blanks.around(entry))
            if self._language == "en":
                found += blanks.namesakes(entry)
            if place == len(self._lists) - 1 and self._is_spelled(answer, entry):
                found += blanks.within(entry)
            for cost, text, is_hinted in found:
                yield _offer(text, _LIST_CREDIT + " and WordNet" * is_hinted, cost)

    def _is_spelled(self, answer: str, entry: Reading) -> bool:
        """Breaks that were only inferred must give familiar words: any letters can be cut up."""
        if any(answer in words for words in self._lists):
            return True
        if self._language != "en":
            return False
        known = [self._lists[-1].reading(word).familiarity or 0 for word in entry.words]
        return min(known) >= 45 and len(answer) >= 3.5 * len(entry.words)

    def _hint(self, phrase: str) -> str | None:
        if not self._has_wordnet:
            return None
        for clue, rank in ranked_clues(self._path, phrase, "en", False):
            text = clue.text
            is_plain = not re.search("[(:_]", text) and not _OLD_VAGUE.search(text)
            if clue.kind == Kind.DEFINITION and len(text) <= _LONGEST_HINT and is_plain:
                return text if unpacked_rank(rank)[0] < 2 * _VAGUE else None
        return None

    def _shows_entry(self, answer: str, clue: Candidate) -> bool:
        """Whether another entry is in it, as a word or as a few words in a row."""
        words = [
            spell(x.removesuffix("'s"), self._language) or "" for x in _WORD.findall(clue.text)
        ]
        runs = {"".join(words[at : at + size]) for at in range(len(words)) for size in (1, 2, 3)}
        shown = {root_of(run) for run in runs - FUNCTION_WORDS if len(run) > 2}
        return bool(shown & self._roots - {root_of(answer)})


def _offer(text: str, credit: str, cost: float) -> Offer:
    return Offer(Candidate(text, credit, None, 1, Kind.DEFINITION), cost)


def _serves(answer: str, clue: Candidate, room: int | None) -> bool:
    return room is not None and len(clue.text) <= room and not flaw(answer, clue.text, clue.kind)
