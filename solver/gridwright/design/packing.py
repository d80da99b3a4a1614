"""Fitting in as many preferred words as will go: one more at a time, redrawing round each."""

import math
import random
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from dataclasses import replace
from functools import cache, lru_cache

from gridwright.design import drafting
from gridwright.design.drafting import Rank, Shortlist, Trial
from gridwright.fill.objective import spelled_names
from gridwright.fill.problem import Fill
from gridwright.fill.request import Request
from gridwright.fill.result import Result
from gridwright.fill.search.budget import Task
from gridwright.layout.chance import whim
from gridwright.layout.drafter import Sketch
from gridwright.layout.forced import settle
from gridwright.layout.plan import Plan
from gridwright.layout.spans import Span, SpanCosts, Word, lines_of, span_of
from gridwright.model.cells import OPEN
from gridwright.model.grid import Cell, Direction, Grid
from gridwright.model.messages import listed
from gridwright.model.spelling import length_of, letters_of, spell_bans
from gridwright.system.arithmetic import whole_power

NewDrafter = Callable[[Plan, random.Random], Sketch]

_LEADERS = 2
_WORDS_COMPARED, _PLACES_TRIED = 4, 8
_DROPPING = 0.25  # The chance that a word makes way, and then that another does.
_DRAFTS, _STEPS = 2, 5  # Many hasty tries fit more words than a few careful.
_CHANGE_COST, _LETTER_COST, _DEAD_CROSSING_COST = 0.7, 0.3, 6.0
_WHIM = 0.8
_PATIENCE = 15


def wished_for(request: Request) -> list[str]:
    """The preferred words in grid letters, in their order and without the banned."""
    words, options = request.words, request.options
    spelled = (word for text in options.prefer for word in spelled_names([text], words))
    banned = spell_bans(options.ban, words.language)
    return [word for word in dict.fromkeys(spelled) if word not in banned]


def with_left_out(result: Result, request: Request) -> Result:
    """With the preferred words that it lacks, and a warning that names them all."""
    if not (request.options.prefer and result.filled):
        return result
    wished, entries = wished_for(request), {entry.word for entry in result.entries}
    left_out = tuple(word for word in wished if word not in entries)
    fitted = f"{len(wished) - len(left_out)} of the {len(wished)} preferred words went in"
    warning = f"{fitted}; left out: {listed(left_out, 200)}"
    return replace(
        result, left_out=left_out, warnings=result.warnings + (warning,) * bool(left_out)
    )


class Packer:
    def __init__(
        self,
        plan: Plan,
        request: Request,
        given: Collection[str],
        span_costs: SpanCosts,
        new_drafter: NewDrafter,
    ) -> None:
        """The `given` entries stay where they are."""
        self._plan, self._request, self._given = plan, request, frozenset(given)
        self._span_costs, self._new_drafter = span_costs, new_drafter
        fitting = (
            x for x in wished_for(request) if plan.shortest_entry <= length_of(x) <= plan.side
        )
        self.words = [word for word in fitting if word not in self._given]
        self._wished = frozenset(self.words)
        self._held = lru_cache(256)(self._words_in)
        self._gates, self._failures = 0, 0

    @property
    def is_stuck(self) -> bool:
        return self._failures >= _PATIENCE

    def ranking(self, rank: Rank, gates: int, flaws: Callable[[Trial], float]) -> Rank:
        """After the first `gates` figures of `rank` come the words that fit, less the flaws."""
        self._gates = gates

        def with_words(trial: Trial) -> tuple[float, ...]:
            usual, count = rank(trial), len(self._held(trial, trial.incumbent.best))
            return *usual[:gates], flaws(trial) - count, *usual[gates:]

        return with_words if self.words else rank

    def _words_in(self, trial: Trial, fill: Fill | None) -> frozenset[str]:
        chosen = trial.request.problem.words(fill) if fill else ()
        return self._wished.intersection([*trial.request.typed.values(), *chosen])

    def pack(self, shortlist: Shortlist, chance: random.Random, times: int) -> Task[bool]:
        """So many tries, unless it runs out of things to try: then the answer is False."""
        for _ in range(times):
            if not (self.words and (yield from self._pack_one(shortlist, chance))):
                return False
        return True

    def _pack_one(self, shortlist: Shortlist, chance: random.Random) -> Task[bool]:
        """Try one more word in one of the best grids. False if there is nothing to gain."""
        leaders = shortlist.ranked_families()[:_LEADERS]
        family, leader = leaders[int(len(leaders) * whole_power(chance.random(), 3))]
        held = self._held(leader, leader.incumbent.best)
        if held == self._wished and not leader.incumbent.weak:
            self._failures = _PATIENCE
            return False
        self._failures += 1
        yield
        assert leader.incumbent.best is not None
        filled = leader.request.problem.filled_grid(leader.incumbent.best)
        entries = self._kept(filled, leader, chance)
        waiting = sorted(self._wished.difference(map("".join, entries.values())))
        gauge = _Gauge(filled, entries, self._span_costs)
        places = [
            (cost + _LETTER_COST * length_of(word) + whim(chance, _WHIM), span, word)
            for word in chance.sample(waiting, min(len(waiting), _WORDS_COMPARED))
            for span, cost in gauge.places(letters_of(word))
        ]
        for _, span, word in sorted(places)[:_PLACES_TRIED]:
            if plan := self._plan_with({**entries, span: letters_of(word)}):
                trial = yield from self._try(plan, span, leader, shortlist, family, chance)
                if trial and len(self._held(trial, trial.incumbent.best)) > len(held):
                    self._failures = 0
                break
        return True

    def _kept(self, filled: Grid, leader: Trial, chance: random.Random) -> dict[Span, Word]:
        slots = [slot for slot in filled.slots if filled.word(slot) in self._wished]
        # Those that cross a weak entry are the first to go.
        troubled = set(drafting.troubled_cells([leader]))
        slots.sort(key=lambda slot: chance.random() + 0.5 * (not troubled.isdisjoint(slot.cells)))
        while slots and (len(slots) == len(self.words) or chance.random() < _DROPPING):
            slots.pop()
        slots += [slot for slot in filled.slots if filled.word(slot) in self._given]
        return {span_of(slot): tuple(filled[cell] for cell in slot.cells) for slot in slots}

    def _plan_with(self, entries: Mapping[Span, Word]) -> Plan | None:
        template = self._plan.template
        for span, word in entries.items():
            if not (written := self._plan.written(template, span, word)):
                return None
            template = written
        settled = settle(replace(self._plan, template=template))
        return replace(self._plan, template=settled) if isinstance(settled, Grid) else None

    def _try(
        self,
        plan: Plan,
        span: Span,
        leader: Trial,
        shortlist: Shortlist,
        family: Hashable,
        chance: random.Random,
    ) -> Task[Trial | None]:
        """The trial, if it took the leader's place."""
        drafter, allowed = self._new_drafter(plan, chance), self._wished | self._given
        draft = drafter.adapt(leader.request.grid, span.cells)
        for drafts_left in reversed(range(_DRAFTS)):
            yield
            # An entry that others spell by chance would escape the fill's judgement.
            typed = filter(None, map(draft.word, draft.slots))
            if not (allowed.issuperset(typed) and plan.allows(draft)):
                break
            request = replace(self._request, grid=draft)
            # The weak entries of a first fill would say nothing about the pattern.
            judged, hint = request.with_options(first=False), leader.hint_for(draft)
            trial = yield from drafting.try_pattern(judged, _STEPS, hint, is_hasty=True)
            trial = replace(trial, request=request) if request.options.first else trial
            if shortlist.add(family, replace(trial, drafter=drafter), self._gates + 1):
                return trial
            if not (trial.troubles and drafts_left):
                break
            draft = drafter.redraw(drafting.troubled_spans(trial))
        return None


class _Gauge:
    """How much a word in some place would disturb a pattern, and the entries that cross it."""

    def __init__(self, pattern: Grid, entries: Mapping[Span, Word], span_costs: SpanCosts) -> None:
        self._pattern, self._span_costs = pattern, span_costs
        self._slots = {(x, slot.direction): slot for slot in pattern.slots for x in slot.cells}
        self._taken = {(cell, span.direction) for span in entries for cell in span.cells}
        self._ends = set() if pattern.bars else {end for span in entries for end in span.ends}
        self._letters = {
            cell: x
            for span, word in entries.items()
            for cell, x in zip(span.cells, word, strict=True)
        }
        self._cell_cost = cache(self._cost_of_letter)

    def places(self, word: Word) -> Iterator[tuple[Span, float]]:
        for line in lines_of(self._pattern):
            cells, way = line.cells, line.direction
            for at in range(line.length - len(word) + 1):
                span, own = Span(cells[at], way, len(word)), cells[at : at + len(word)]
                if not self._pattern.bars and not self._letters.keys().isdisjoint(span.ends):
                    continue
                cost = math.fsum(map(self._cell_cost, own, [way] * len(word), word))
                if cost < math.inf:
                    yield span, cost + _CHANGE_COST * self._changes(own, way)

    def _changes(self, cells: tuple[Cell, ...], way: Direction) -> int:
        """About how many blocks or bars must come or go."""
        slots = [self._slots.get((cell, way)) for cell in cells]
        ends = (
            not slot or slot.cells[end] != cells[end] for end in (0, -1) for slot in [slots[end]]
        )
        return sum(ends) + slots.count(None) + max(len(set(slots) - {None}) - 1, 0)

    def _cost_of_letter(self, cell: Cell, way: Direction, letter: str) -> float:
        is_free = (cell, way) not in self._taken and cell not in self._ends
        if not is_free or self._letters.get(cell, letter) != letter or cell in self._pattern.voids:
            return math.inf
        crossing = self._slots.get((cell, "v" if way == "h" else "h"))
        if cell in self._letters or not crossing:
            return 0.0
        before = tuple(self._letters.get(x, OPEN) for x in crossing.cells)
        after = tuple(letter if x == cell else self._letters.get(x, OPEN) for x in crossing.cells)
        if OPEN not in after:
            return _DEAD_CROSSING_COST
        cost, old_cost = map(self._span_costs.of_contents, (after, before))
        return min(cost - min(old_cost, _DEAD_CROSSING_COST), _DEAD_CROSSING_COST)
