"""The words that a checkpoint carries, so that its search outlives changes to the shipped lists."""

from __future__ import annotations

import base64
import hashlib
import zlib
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gridwright.fill.objective import UNLISTED
from gridwright.fill.request import Request
from gridwright.model.spelling import is_letter
from gridwright.words.glossary import FACTS, Glossary, keys_of_words
from gridwright.words.index import build_index, letters_in
from gridwright.words.knowledge import FixedFacts
from gridwright.words.wordlist import WordList, index_behind, knowledge_behind, with_index

_FACT_COLUMNS = "familiarity", "words", "is_obscure", "is_english"


@dataclass(frozen=True)
class CarriedWords:
    """A line has a word and its score, or `-` for a typed or required word that no list has.

    If a style judges the fills, the line goes on with the word's kind, its familiarity, its number
    of words, whether it is obscure, English and the user's own, and the numbers of its roots.
    """

    alphabet: list[str]
    lines: list[str]

    @classmethod
    def needed_by(cls, request: Request, glossary: Glossary | None = None) -> CarriedWords:
        index, scores = index_behind(request.words), dict[str, int]()
        for slot in request.problem.slots:
            ranks = slot.fitting()
            scores.update(
                zip(slot.table.words(ranks), slot.table.scores[ranks].tolist(), strict=True)
            )
        # The values of words depend on the list's least and greatest scores.
        ends = [(int(x.scores[at]), x.word(at)) for x in index.shelves if len(x) for at in (0, -1)]
        scores |= {word: score for score, word in (min(ends), max(ends))} if ends else {}
        for word in (*request.typed.values(), *request.objective.named):
            scores[word] = request.words.get(word, UNLISTED)
        words = sorted(scores)
        columns: list[Any] = [words, ["-" if scores[x] == UNLISTED else scores[x] for x in words]]
        if request.objective.taste:
            knowledge = knowledge_behind(request.words)
            facts, is_own = knowledge.facts(keys_of_words(words), words.__getitem__, glossary)
            numbers = [*(facts[name] for name in _FACT_COLUMNS), is_own, *facts["roots"].T]
            columns += [facts["kind"].astype(str).tolist(), *np.array(numbers, int).tolist()]
        lines = ["\t".join(map(str, row)) for row in zip(*columns, strict=True)]
        return cls(list(index.alphabet), lines)

    def to_json(self) -> dict[str, Any]:
        packed = zlib.compress("\n".join(self.lines).encode(), 1)
        return {"alphabet": self.alphabet, "lines": base64.b64encode(packed).decode()}

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> CarriedWords:
        text = zlib.decompress(base64.b64decode(content["lines"])).decode()
        return cls(content["alphabet"], text.splitlines())

    def in_place_of(self, words: WordList) -> WordList:
        rows = [line.split("\t") for line in self.lines]
        scores = {word: int(score) for word, score, *_ in rows if score != "-"}
        has_letters = set(letters_in(scores)) <= set(self.alphabet)
        if not (has_letters and all(map(is_letter, self.alphabet))):
            raise ValueError
        knowledge = knowledge_behind(words)
        if rows and len(rows[0]) > 2:
            numbers, facts = np.array([row[3:] for row in rows], int), np.zeros(len(rows), FACTS)
            for at, name in enumerate(_FACT_COLUMNS):
                facts[name] = numbers[:, at]
            is_own, roots = numbers[:, len(_FACT_COLUMNS)], numbers[:, len(_FACT_COLUMNS) + 1 :]
            facts["kind"], facts["roots"] = [row[2] for row in rows], roots
            keys = keys_of_words([row[0] for row in rows])
            order = keys.argsort()
            fixed = FixedFacts(keys[order], facts[order], is_own[order] > 0)
            knowledge = replace(knowledge, fixed=fixed)
        return with_index(words, build_index(scores, self.alphabet), knowledge)


def fingerprint(words: WordList) -> list[str]:
    """Return what a checkpoint of version 1 holds in place of its words."""
    digest = hashlib.sha256()
    for shelf in index_behind(words).shelves:
        digest.update("".join(shelf.words()).encode())
        digest.update(shelf.scores.astype("<i4").tobytes())
    return [words.language, digest.hexdigest()]
