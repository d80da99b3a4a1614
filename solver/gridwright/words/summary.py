"""A word list in figures."""

from dataclasses import dataclass

from gridwright.words.wordlist import WordList, index_behind

_FLOORS = (30, 40, 50, 60)


@dataclass(frozen=True)
class Summary:
    words: int
    alphabet: str
    min_score: int
    max_score: int
    mean_score: float
    floors: tuple[int, ...]
    lengths: dict[int, list[int]]  # For each length: all its words, then those at each floor.


def summarise(words: WordList) -> Summary:
    index = index_behind(words)
    scores = index.tables.scores
    return Summary(
        words=len(words),
        alphabet=words.alphabet,
        min_score=int(scores.min()),
        max_score=int(scores.max()),
        mean_score=float(scores.mean()),
        floors=_FLOORS,
        lengths={
            length: [count, *(index.count_from(length, floor) for floor in _FLOORS)]
            for length, count in enumerate(index.counts)
            if count
        },
    )
