"""Word frequencies in American speech and writing, from CMU Sphinx's trigram model."""

import math
import re
from collections.abc import Sequence
from pathlib import Path

from pocketsphinx import NGramModel, get_model_path

_NATS = math.log(1.0001)  # The base of Sphinx's logarithms.
_UNSEEN = -25.0


class Speech:
    def __init__(self) -> None:
        self._model = NGramModel.readfile(get_model_path("en-us/en-us.lm.bin"))
        lines = Path(get_model_path("en-us/cmudict-en-us.dict")).read_text().splitlines()
        words = (line.split()[0] for line in lines)
        chances = {x: self._chance(x) for x in words if re.fullmatch(r"[a-z][a-z']*", x)}
        self.words = {word: chance for word, chance in chances.items() if chance > _UNSEEN}
        """The natural logarithm of each word's frequency."""

    def attraction(self, words: Sequence[str]) -> list[float]:
        """For each word but the first: how much likelier those before it make it, in nats."""
        return [
            self._chance(word, *words[max(at - 2, 0) : at][::-1]) - self.words[word]
            if word in self.words and words[at - 1] in self.words
            else 0.0
            for at, word in enumerate(words)
            if at
        ]

    def _chance(self, word: str, *before: str) -> float:
        return float(self._model.prob([word, *before])) * _NATS
