"""Naming the words that a fill has in several entries, such as PAID in LOWPAID and GETPAID."""

from collections import defaultdict
from collections.abc import Sequence

from gridwright.fill.request import Request
from gridwright.fill.result import Entry
from gridwright.model.messages import listed
from gridwright.model.spelling import is_letters
from gridwright.words.wordlist import knowledge_behind


def shared_word_warnings(request: Request, entries: Sequence[Entry]) -> tuple[str, ...]:
    """Return a warning for each set of entries that share a word, if the style minds that.

    Entries that the user typed or asked for by name may share words among themselves.
    """
    if request.objective.taste is None:
        return ()
    chosen = {entry.word for entry in entries if not entry.given} - request.objective.named
    words = list(dict.fromkeys(entry.word for entry in entries if is_letters(entry.word)))
    holders = defaultdict[str, dict[str, str]](dict)  # By root: each entry, and its form of it.
    for word, reading in zip(words, knowledge_behind(request.words).readings(words), strict=True):
        for root, form in reading.roots.items():
            holders[root][word] = form
    shared = defaultdict[tuple[str, ...], list[str]](list)
    for forms in holders.values():
        if len(forms) > 1 and not chosen.isdisjoint(forms):
            shared[tuple(forms)].append(min(forms.values(), key=len))
    return tuple(f"{listed(group)} share {listed(forms)}" for group, forms in shared.items())
