"""The clues that an entry could have, from the user's store and from the bank, the best first."""

import random
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from gridwright.clues import bank
from gridwright.clues.bank import Readers
from gridwright.clues.giveaways import own_words_shown, telling_words, words_in
from gridwright.clues.levels import Difficulty, Level
from gridwright.clues.rows import Candidate, Kind
from gridwright.clues.store import ranked_clues
from gridwright.model.spelling import is_letters, spell
from gridwright.words import inferring
from gridwright.words.knowledge import Knowledge
from gridwright.words.reading import Reading, root_of

_COSTS: dict[Difficulty, dict[Level, float]] = {
    "easy": {"easy": 0, "short": 2, "medium": 4, "hard": 8},
    "medium": {"medium": 0, "easy": 2, "hard": 3, "short": 4},
    "hard": {"hard": 0, "medium": 2, "easy": 5, "short": 6},
}
_SHOWPIECE, _PUN_FOR_A_SHOWPIECE = 9, -1.0  # A medium puzzle has puns for entries of this length.
_LONGEST_RUN = 3
_ENOUGH_TO_TELL = 4  # Fewer answers cannot show that a puzzle is not in English.


class Offer(NamedTuple):
    clue: Candidate
    cost: float = 0  # This orders the clues of the bank. The user's come before them all.
    level: Level | None = None


class Offers:
    """The offers for the answers of one grid."""

    def __init__(
        self,
        store: Path,
        knowledge: Knowledge,
        answers: Collection[str],
        *,
        cryptic: bool = False,
        difficulty: Difficulty = "medium",
        readers: Readers,
    ) -> None:
        self._store, self._knowledge, self.language = store, knowledge, knowledge.language
        self._cryptic, self.difficulty, self.readers = cryptic, difficulty, readers
        self._answers = {word for text in answers if (word := spell(text, self.language))}

    def __call__(self, word: str, chance: random.Random | None = None) -> Iterator[Offer]:
        """`chance` chooses between clues of the bank that are equally good."""
        answer = spell(word, self.language)
        if answer is None:
            return
        last = []
        for clue in ranked_clues(self._store, word, self.language, self._cryptic):
            if clue.kind == Kind.CRYPTIC and not self._cryptic:
                last.append(Offer(clue))
            elif clue.kind != Kind.DEFINITION:
                yield Offer(clue)
        banked = list(self._from_the_bank(answer)) if self.is_english else []
        if chance:
            chance.shuffle(banked)
        yield from sorted(banked, key=lambda offer: offer.cost)
        yield from last

    def _from_the_bank(self, answer: str) -> Iterator[Offer]:
        for clue in bank.clues_for(answer, self.readers):
            cost = _COSTS[self.difficulty][clue.level]
            if self.difficulty == "medium" and clue.level == "hard" and len(answer) >= _SHOWPIECE:
                cost = _PUN_FOR_A_SHOWPIECE
            yield Offer(Candidate(clue.text, bank.CREDIT, None, 1, Kind.ORDINARY), cost, clue.level)

    @cached_property
    def is_english(self) -> bool:
        """Or else the bank would clue a German GIFT as a present."""
        answers = sorted(self._answers)
        if self.language != "en" or len(answers) < _ENOUGH_TO_TELL:
            return self.language == "en"
        banked = sum(bool(bank.clues_for(answer, Readers())) for answer in answers)
        return 3 * banked >= 2 * len(answers) or inferring.looks_english(answers)

    def reading(self, answer: str) -> Reading | None:
        is_known = self.is_english and is_letters(answer)
        return self._knowledge.reading(answer) if is_known else None

    @cached_property
    def _answers_by_root(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for answer in self._answers:
            for root in telling_words(answer, self.reading(answer)):
                found.setdefault(root, set()).add(answer)
        return found

    def given_away(self, word: str, text: str) -> set[str]:
        """Return the grid's answers that this clue for `word` shows, in whole or in part."""
        answer, words = spell(word, self.language) or word, words_in(text, self.language)
        roots = map(root_of, words) if self.is_english else words
        shown = {other for root in roots for other in self._answers_by_root.get(root, ())}
        for start in range(len(words) - 1):  # "A lot" shows ALOT.
            runs = list(accumulate(words[start : start + _LONGEST_RUN]))[1:]
            shown.update(run for run in runs if run in self._answers and self._is_phrase(run))
        shown.discard(answer)
        reading = self.reading(answer)
        return shown | {answer} if reading and own_words_shown(reading, text, words) else shown

    def _is_phrase(self, answer: str) -> bool:
        reading = self.reading(answer)
        return reading is not None and len(reading.words) > 1

    def shows_a_small_answer(self, text: str) -> bool:
        """Tell whether it has an answer such as ONE or FOR, which editors pass but do not like."""
        return not self._answers.isdisjoint(words_in(text, self.language))
