"""Recovering the words of an entry, which is stored without spaces."""

from collections.abc import Mapping

_UNKNOWN_LETTER_COST = 30
_LONGEST_WORD = 24


def segment(entry: str, word_costs: Mapping[str, int]) -> list[str]:
    """The cheapest reading of the entry; a letter that fits no word stands alone."""
    readings: list[tuple[int, list[str]]] = [(0, [])]
    for end in range(1, len(entry) + 1):
        cost, words = readings[-1]
        best = (cost + _UNKNOWN_LETTER_COST, [*words, entry[end - 1]])
        for start in range(max(0, end - _LONGEST_WORD), end):
            word = entry[start:end]
            if word in word_costs:
                cost, words = readings[start]
                best = min(best, (cost + word_costs[word], [*words, word]))
        readings.append(best)
    return readings[-1][1]
