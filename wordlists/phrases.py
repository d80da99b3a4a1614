"""Telling phrases that people say from made-up ones, by a logistic regression on the evidence."""

import re
from collections import Counter
from collections.abc import Mapping

import numpy as np
from candidates import MINOR_WORDS
from labels import IS_FAIR, PHRASE_GRADES
from language_model import Likelihood
from lexicon import Lexicon, grid_spelling
from numpy.typing import NDArray
from reader import Reader
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from speech import Speech

_SOURCE_TIERS = (50, 51, 61, 75, 76, 85)
_PARTICLES = MINOR_WORDS | {"about", "away", "down", "into", "off", "out", "over", "up", "with"}
_UNSEEN_WORD = Likelihood(-20.0, -1.0)
_REGULARISATION, _FOLDS = 0.1, 10
_FAIR_GRADE, _POOR_MERIT = 0.85, 0.15
_MUCH_USED_WEIGHT = 0.3  # Those are many, and no random sample.

Numbers = NDArray[np.float64]


class PhraseJudge:
    def __init__(
        self,
        spellings: Mapping[str, str],
        source: Mapping[str, int],
        reader: Reader,
        lexicon: Lexicon,
        speech: Speech,
        likelihoods: Mapping[str, Likelihood],
    ) -> None:
        """`spellings` has the entries of several words that the model has read."""
        self._spellings, self._source, self._reader = spellings, source, reader
        self._lexicon, self._speech, self._likelihoods = lexicon, speech, likelihoods
        self._family_sizes = Counter(map(self._uninflected, spellings.values()))

    def separation(self) -> float:
        """The chance that a well-known phrase outranks a made-up one, on examples held out."""
        sample = [entry for entry in PHRASE_GRADES if entry in self._spellings]
        grades, merits = np.array([PHRASE_GRADES[x] for x in sample]), np.zeros(len(sample))
        for fold in range(_FOLDS):
            held = sample[fold::_FOLDS]
            merits[fold::_FOLDS] = self._predict(held, without=set(held))
        return float((merits[grades == 1][:, None] > merits[grades == 0]).mean())

    def merits(self) -> dict[str, float]:
        """From 0 for a phrase that is surely made up to 1 for one that is surely well known."""
        entries = list(self._spellings)
        merits = dict(zip(entries, self._predict(entries, without=set()).tolist(), strict=True))
        for entry in IS_FAIR.keys() & merits.keys():
            merit = merits[entry]
            merits[entry] = max(merit, (merit + _FAIR_GRADE) / 2) if IS_FAIR[entry] else _POOR_MERIT
        return merits

    def _predict(self, entries: list[str], without: set[str]) -> Numbers:
        """Each example counts as good and as bad, in the shares that its grade gives."""
        known = {x: _FAIR_GRADE * is_fair for x, is_fair in IS_FAIR.items()} | PHRASE_GRADES
        examples = [x for x in known if x in self._spellings and x not in without]
        evidence, grades = self._evidence(examples), np.array([known[x] for x in examples])
        weights = np.array([1 if x in PHRASE_GRADES else _MUCH_USED_WEIGHT for x in examples])
        model = make_pipeline(StandardScaler(), LogisticRegression(C=_REGULARISATION, max_iter=999))
        model.fit(
            np.r_[evidence, evidence],
            np.repeat([1, 0], len(examples)),
            logisticregression__sample_weight=np.r_[weights * grades, weights * (1 - grades)],
        )
        merits: Numbers = model.predict_proba(self._evidence(entries))[:, 1]
        return merits

    def _uninflected(self, spelling: str) -> str:
        return "".join(self._reader.base(grid_spelling(x)) for x in re.split("[ -]", spelling))

    def _evidence(self, entries: list[str]) -> Numbers:
        return np.array([self._evidence_for(entry) for entry in entries], float)

    def _evidence_for(self, entry: str) -> list[float]:
        reader, spelling = self._reader, self._spellings[entry]
        text = spelling.replace("-", " ")
        words, lower, kind = text.split(), text.lower().split(), reader.kind(entry, spelling)
        attraction, is_name = self._speech.attraction(lower), kind == "name"
        first, last = (reader.base(x) != x for x in map(grid_spelling, (words[0], words[-1])))
        own, closing = self._likelihoods[text]
        by_chance = sum(self._likelihoods.get(word, _UNSEEN_WORD).text for word in words)
        own = max(own, -35)
        return [
            own,
            own * is_name,
            max(closing, -6),
            (own - by_chance) / (len(words) - 1),
            *(self._source.get(entry, 0) >= tier for tier in _SOURCE_TIERS),
            entry in self._lexicon.phrases,
            min(self._family_sizes[self._uninflected(spelling)], 4),
            is_name,
            kind == "partial",
            min(len(entry), 15),
            min(len(words), 4),
            min(min(map(reader.familiarity, words)), 60),
            min(map(len, words)) == 1,
            min(attraction),
            min(max(attraction), 8),
            first,
            last,
            lower[0] in ("the", "be", "to"),
            lower[-1] in _PARTICLES,
        ]
