"""Clues with a blank, from the phrases and names in a word list."""

import math
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import NamedTuple

from gridwright.clues.flaws import gives_away
from gridwright.clues.rows import BLANK, Usage, flagged
from gridwright.model.spelling import spell
from gridwright.words.glossary import keys_of_words
from gridwright.words.reading import BREAK, FUNCTION_WORDS, Reading
from gridwright.words.wordlist import WordList, index_behind, knowledge_behind

LEAST_COST = 2.0
"""No blank costs less, on the scale of definitions."""

_LONGEST_PHRASE = 21
# Scores: of a phrase that people say, of a known name, and from which a user's own counts as said.
_SAID, _KNOWN, _OWN = 66, 55, 50
_RIVAL = 50  # The score from which another phrase might come to mind instead.
_TRIED = 8  # Of the phrases around an entry; finding their rivals is the slow part.
_MOST_RIVALS, _MOST_AS_LONG = 60, 4
_OWN_WORDS, _COMPOUND, _NAMESAKES = 5.5, 8.0, 2.0  # Costs.
# These say no more than function words do: "Get ___", "___ down".
_EMPTY = FUNCTION_WORDS | frozenset(
    """AWAY BACK DOWN OVER AROUND GET GETS GOT GO GOES WENT MAKE MAKES MADE TAKE TAKES TOOK PUT PUTS
    ONE SOME MORE VERY TOO JUST OH HERE ILL ID WELL WERE LETS MR MRS DR ST SIR DA DI DU AL II III JR
    """.split()  # noqa: SIM905
)

Hint = Callable[[str], str | None]
"""Gives a short definition of a phrase, from its grid letters."""


class Blank(NamedTuple):
    cost: float
    text: str
    is_hinted: bool = False


class _Gap(NamedTuple):
    """A phrase, and which of its words are hidden."""

    phrase: Reading
    start: int
    end: int

    @property
    def before(self) -> tuple[str, ...]:
        return self.phrase.words[: self.start]

    @property
    def after(self) -> tuple[str, ...]:
        return self.phrase.words[self.end :]

    @property
    def telling(self) -> list[str]:
        """The words shown that lead anywhere."""
        return [x for x in self.before + self.after if len(x) > 1 and x not in _EMPTY]


class Blanks:
    def __init__(self, words: WordList, hint: Hint) -> None:
        self._words = words
        self._knowledge = knowledge_behind(words)
        self._hint = hint

    def around(self, entry: Reading) -> Iterator[Blank]:
        """The entry is the blank in something longer: "___ Morales", "Once ___ blue moon"."""
        answer = "".join(entry.words)
        for cost, gap in self._gaps_for(answer, entry)[:_TRIED]:
            before, hidden, after = self._written(gap)
            text = _capitalised(before + BLANK + after)
            if gives_away(answer, text):
                continue
            is_short = gap.end - gap.start == 1 and (
                (hidden.isupper() and not gap.phrase.spelling.isupper())
                or (entry.kind == "abbreviation" and hidden == entry.spelling)
            )
            usage = Usage.ABBREVIATION if is_short and self._words.language == "en" else Usage.WORD
            doubt = self._doubt(gap)
            if doubt is not None:
                yield Blank(cost + doubt, flagged(text, usage))
            hint = self._hint("".join(gap.phrase.words))
            if hint and not gives_away(answer, hint):
                cost += min(0.7, math.inf if doubt is None else doubt + 0.1) + (not gap.telling)
                yield Blank(cost, flagged(f"{text} ({hint})", usage), is_hinted=True)

    def within(self, entry: Reading) -> Iterator[Blank]:
        """One of the entry's own words is the blank: "Plot ___"."""
        words = entry.words
        if len(words) == 1 and len(entry.parts) == 2 and "".join(entry.parts) == words[0]:
            if min(map(len, entry.parts)) > 2 and entry.parts[0] not in _EMPTY:
                yield Blank(_COMPOUND, entry.parts[0].capitalize() + BLANK)
            return
        for at, word in enumerate(words if len(words) > 1 else ()):
            gap = _Gap(entry, at, at + 1)
            if word not in gap.before + gap.after and (doubt := self._doubt(gap)) is not None:
                before, _, after = self._written(gap)
                # It is more of a clue if something is left to find, and that at the end.
                cost = _OWN_WORDS + doubt / 2 + 2 * (word in FUNCTION_WORDS) + 1.2 * bool(after)
                yield Blank(cost, _capitalised(before + BLANK + after))

    def namesakes(self, entry: Reading) -> Iterator[Blank]:
        """For the plural of a name: "Morales and namesakes", "Sammy and family"."""
        single = "".join(entry.words).removesuffix("S")
        if len(entry.words) > 1 or len(single) < 3 or single == entry.words[0]:
            return
        if (name := self._words.reading(single)).kind != "name":
            return
        for cost, gap in self._gaps_for(single, name)[:_TRIED]:
            if gap.phrase.kind == "name" and len(gap.phrase.words) == 2 and gap.telling:
                before, _, after = self._written(gap)
                other = (before or after).strip(" -")
                if self._words.reading(other).kind == "name" and self._doubt(gap) is not None:
                    text = f"{other} and {'family' if before else 'namesakes'}"
                    yield Blank(cost + _NAMESAKES, text)

    def _gaps_for(self, answer: str, entry: Reading) -> list[tuple[float, _Gap]]:
        """The well-known phrases of which the answer is one or more whole words, best first."""
        scores, gaps = self._containing(answer), []
        for phrase, score in zip(self._readings(scores), scores.values(), strict=True):
            if phrase.kind == "partial" or score < (_KNOWN if phrase.kind == "name" else _SAID):
                continue
            edges = [0, *accumulate(map(len, phrase.words))]
            letters = "".join(phrase.words)
            for start, edge in enumerate(edges):
                if letters.startswith(answer, edge) and edge + len(answer) in edges:
                    gap = _Gap(phrase, start, edges.index(edge + len(answer)))
                    cost = LEAST_COST + max(90 - score, 0) / 12 + 1.5 * (not gap.telling)
                    cost += entry.kind == "name" != phrase.kind
                    cost += 1.5 * (phrase.words[start : gap.end] != entry.words)
                    gaps.append((cost, gap))
        return sorted(gaps, key=lambda found: (found[0], found[1].phrase.spelling))

    def _containing(self, answer: str) -> dict[str, int]:
        index, scores = index_behind(self._words), dict[str, int]()
        floor = _OWN if self._knowledge.own else _KNOWN
        for length in range(len(answer) + 2, _LONGEST_PHRASE + 1):
            shelf, good = index.shelf(length), index.count_from(length, floor)
            for start in range(length - len(answer) + 1 if good else 0):
                ranks = shelf.matching([*[None] * start, *answer])
                if len(ranks := ranks[ranks < good]):
                    scores.update(
                        zip(shelf.words(ranks), shelf.scores[ranks].tolist(), strict=True)
                    )
        if scores and self._knowledge.own:  # A user's scale is not ours.
            found = list(scores)
            _, is_own = self._knowledge.facts(keys_of_words(found), found.__getitem__)
            own = [word for word, flag in zip(found, is_own, strict=True) if flag]
            scores |= {word: max(scores[word], _SAID) for word in own}
        return scores

    def _doubt(self, gap: _Gap) -> float | None:
        """A cost for what else could fill the gap, or None if nobody could guess it."""
        if not gap.telling:
            return None
        letters = "".join(gap.phrase.words)
        own = self._words.get(letters, _RIVAL)
        scores = dict(self._words.search(f"{''.join(gap.before)}*{''.join(gap.after)}", _RIVAL))
        scores.pop(letters, None)
        rivals = [
            word
            for word, x in zip(scores, self._readings(scores), strict=True)
            if len(x.words) == len(gap.phrase.words)
            and x.words[: gap.start] == gap.before
            and x.words[gap.end :] == gap.after
            and scores[word] >= own - 8
        ]
        as_long = sum(len(word) == len(letters) for word in rivals)
        if len(rivals) > _MOST_RIVALS or as_long > _MOST_AS_LONG:
            return None
        return 0.4 * math.log2(1 + len(rivals)) + 0.5 * as_long

    def _readings(self, scores: dict[str, int]) -> list[Reading]:
        return self._knowledge.readings(list(scores)) if scores else []

    def _written(self, gap: _Gap) -> tuple[str, str, str]:
        """The spelling before the gap, in it and after it."""
        spelling = gap.phrase.spelling
        cuts = [0, *(at for x in BREAK.finditer(spelling) for at in x.span()), len(spelling)]
        spans = [
            (start, end)
            for start, end in zip(cuts[::2], cuts[1::2], strict=True)
            if spell(spelling[start:end], self._words.language)
        ]
        start, end = spans[gap.start][0], spans[gap.end - 1][1]
        end -= len(spelling[start:end]) - len(spelling[start:end].rstrip(",!?:"))
        return spelling[:start], spelling[start:end], spelling[end:]


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
