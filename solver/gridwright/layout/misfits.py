"""Entries that no pattern can hold, wherever they are put."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gridwright.layout.plan import Plan
from gridwright.model.wording import counted
from gridwright.rules.violation import Violation


def misfit(words: Sequence[str], plan: Plan, alphabet: str) -> Violation | None:
    """`alphabet` has the letters of all other words that may be used."""
    return next((Violation("theme", reason) for reason in _reasons(words, plan, alphabet)), None)


def _reasons(words: Sequence[str], plan: Plan, alphabet: str) -> Iterator[str]:
    lengths, limits = Counter(map(len, words)), plan.length_limits()
    holders = Counter(letter for word in words for letter in set(word))
    for word in words:
        letters = f"{word} has {counted(len(word), 'letter')}"
        if len(word) > plan.side:
            size = f"{plan.template.width}x{plan.template.height}"
            yield f"{letters}, too long for a {size} grid; see --size"
        if len(word) < plan.shortest_entry:
            yield f"{letters}, too short for an entry"
        _, most = limits.get(len(word), (0, len(words)))
        if lengths[len(word)] > most:
            yield f"{letters}, which {'--max-threes' if len(word) == 3 else '--longest'} rules out"
        lonely = [letter for letter in word if letter not in alphabet and holders[letter] == 1]
        if lonely and plan.rules.checking == "all":
            yield f"no word in the list has the {lonely[0]} of {word}, so nothing can cross it"
