"""Replacing whole stacks, when the best fill has many weak entries round them.

Annealing cannot change a stack of long entries, since no small change gives another one. Here each
stack's letterings are listed, and each is rated by the weak entries that it needs nearby. The grid
is then filled afresh round the best letterings of all the stacks.
"""

from bisect import insort
from collections.abc import Iterable
from itertools import islice, product
from typing import NamedTuple

from gridwright.fill.kernel.search import EXHAUSTED, FOUND
from gridwright.fill.problem import Fill
from gridwright.fill.search.budget import Task, within
from gridwright.fill.search.incumbent import Incumbent
from gridwright.fill.search.likelihood import Likelihood
from gridwright.fill.search.model import Model
from gridwright.fill.search.optimise import GREED, anneal
from gridwright.fill.search.portfolio import find_fill
from gridwright.fill.search.searcher import Searcher
from gridwright.fill.search.stacks import letterings, stacks_in

_JUNKY = 3
"""With fewer weak entries than this, the time is better spent on annealing."""

_RATING_STEPS, _FILLING_STEPS, _POLISHING_STEPS = 5, 10, 8
"""More steps judge each lettering more fairly, and fewer let more letterings be tried."""

_KEPT = 8  # The best letterings of each stack. Two good ones may not fit together.
_LISTING_STEPS = 60  # Between two trials of the whole grid.


class _Lettering(NamedTuple):
    weak: int  # The fewest weak entries that were found near the stack.
    words: tuple[tuple[int, int], ...]  # Each row, with the rank of its word.


def restacking(model: Model, incumbent: Incumbent, seed: float) -> list[Task[None]]:
    """Return a task for each stack. They end when the best fill has few weak entries."""
    stacks = stacks_in(model) if incumbent.weak >= _JUNKY else []
    search = _Restacking(model, stacks, incumbent, seed)
    return [search.work(number) for number in range(len(stacks))]


class _Restacking:
    def __init__(
        self, model: Model, stacks: list[list[int]], incumbent: Incumbent, seed: float
    ) -> None:
        self._model, self._stacks, self._incumbent, self._seed = model, stacks, incumbent, seed
        # A stack may have no better lettering, and then the others must fit with its present one.
        self._best = [[self._present(stack)] for stack in stacks]
        self._tried = set[tuple[_Lettering, ...]]()

    def work(self, number: int) -> Task[None]:
        incumbent, stack, best = self._incumbent, self._stacks[number], self._best[number]
        nearby = self._nearby(stack)
        local = self._model.good_in(stack).only(nearby)
        rater, likelihood = Searcher(local, self._seed, greed=GREED), Likelihood(local)
        if not rater.settle():
            return
        yield from likelihood.estimate(rater)
        for step, assumed in enumerate(letterings(local, stack, likelihood), 1):
            yield
            if incumbent.weak < incumbent.unavoidable_weak + _JUNKY:
                return
            if assumed:
                words = tuple((row, int(assumed.domain(row)[0])) for row in stack)
                if (weak := self._rate(rater, _with_words(local, words), nearby)) is not None:
                    insort(best, _Lettering(weak, words))
                    del best[_KEPT:]
            if step % _LISTING_STEPS == 0:
                yield from self._try_the_next_choice(number)
        for _ in range(_KEPT):
            yield from self._try_the_next_choice(number)

    def _present(self, stack: list[int]) -> _Lettering:
        fill = self._incumbent.best
        assert fill is not None
        words = tuple((row, fill[row]) for row in stack)
        return _Lettering(self._weak_in(fill, self._nearby(stack)), words)

    def _nearby(self, stack: list[int]) -> set[int]:
        """Return the stack's rows and columns, and the slots outside stacks that cross those."""
        crossings = self._model.problem.crossings
        columns = {x.other for row in stack for x in crossings[row]}
        beyond = {x.other for column in columns for x in crossings[column]}
        return columns.union(stack, beyond.difference(*self._stacks))

    def _weak_in(self, fill: Fill, slots: set[int]) -> int:
        return len(slots.intersection(self._model.problem.weak_slots(fill)))

    def _rate(self, rater: Searcher, model: Model, nearby: set[int]) -> int | None:
        """Return the fewest weak entries that a short branch and bound reaches, or None."""
        problem, weak = model.problem, None
        rater.start(model)
        for _ in range(_RATING_STEPS):
            outcome = rater.advance()
            if outcome == FOUND:
                weak = self._weak_in(rater.fill, nearby)
                rater.aim_for(problem.worth(rater.fill, nearby) + problem.weak_penalty // 2)
            elif outcome == EXHAUSTED or weak is None:
                break
        return weak

    def _try_the_next_choice(self, number: int) -> Task[None]:
        """Choose a lettering for each stack, in the best way not yet tried, and fill the rest.

        The other stacks all take their best letterings, or all their second best, and so on. That
        keeps the choices few, however many stacks there are.
        """
        ranked = [tuple(own) for own in self._best]  # Other threads change the lists.
        choices = (
            tuple(
                own[min(first if at == number else second, len(own) - 1)]
                for at, own in enumerate(ranked)
            )
            for first, second in product(range(_KEPT), repeat=2)
        )
        untried = (x for x in choices if x not in self._tried)
        choice = min(untried, key=lambda own: sum(x.weak for x in own), default=None)
        if choice is None:
            return
        self._tried.add(choice)
        model = _with_words(self._model, (word for x in choice for word in x.words))
        fill = yield from within(_FILLING_STEPS, find_fill(model, self._seed, GREED))
        if isinstance(fill, tuple):
            own = Incumbent(model.problem)
            own.offer(fill)
            yield from islice(anneal(model, own, self._seed, until=0), _POLISHING_STEPS)
            self._incumbent.offer(own.best or fill)


def _with_words(model: Model, words: Iterable[tuple[int, int]]) -> Model:
    for slot, rank in words:
        model = model.choosing(slot, rank)
    return model
