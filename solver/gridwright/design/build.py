"""From theme entries to finished grids."""

import itertools
import random
from dataclasses import replace

from gridwright.design import drafting
from gridwright.design.appeal import fewest_weak_then_best
from gridwright.design.drafting import Shortlist
from gridwright.design.packing import Packer
from gridwright.design.undecided import decide_and_fill
from gridwright.fill.request import Request
from gridwright.fill.result import Result, as_one_of_many, gave_up
from gridwright.fill.search.budget import Budget, Task
from gridwright.layout.aims import is_themeless
from gridwright.layout.barred import BarDrafter
from gridwright.layout.drafter import Drafter, Sketch
from gridwright.layout.editorial import THEMED, EditorialDrafter, wishes_for
from gridwright.layout.plan import Plan
from gridwright.layout.spans import Span
from gridwright.layout.themes import HABITUAL, Theme, arrange, blank_theme
from gridwright.model.grid import Grid
from gridwright.model.spelling import length_of, letters_of
from gridwright.system.arithmetic import whole_power

_ATTEMPTS_PER_FREEDOM = 30
_MOST_FREEDOM = 4
_FRUITLESS_ATTEMPTS = 12
_PURSUITS_PER_SETBACK = 4
_LEAST_STEPS = 10
_FIRST_ZEAL, _ZEAL_WITH_WEAK, _ZEAL_WITHOUT = 0.4, (0.0, 0.8), (0.4, 1.2)
_PACKING_ZEAL = 0.1
_ONLY_NEW_DRAFTS = 0.3
"""After this share of the time, most of it goes to variants of the leading patterns."""
_LEADERS, _VARIANTS_PER_DRAFT = 3, 30
_EXPLORING_THEMED = 0.85  # Such a grid gets near its best fill in a moment.
_SHORTEST_THEME = 8
"""Ordinary entries that run the theme's way are kept shorter than it, unless it is under this."""


class Builder:
    def __init__(
        self, plan: Plan, pinned: list[Span], theme: Theme, request: Request, budget: Budget
    ) -> None:
        self._plan, self._pinned, self._theme = plan, pinned, theme
        self._request, self._budget = request.with_options(alternatives=1), budget
        self._wanted, first = request.options.alternatives, request.options.first
        pins = ("".join(map(plan.template.__getitem__, span.cells)) for span in pinned)
        given = frozenset([*pins, *map("".join, theme.entries)])
        trust = given if plan.is_barred else False
        self._span_costs = drafting.span_costs_for(request, trust, with_taste=True)
        self._wishes = None if request.options.style == "plain" else wishes_for(plan)
        self._packer = Packer(plan, self._request, given, self._span_costs, self._packing_drafter)
        rank = fewest_weak_then_best(plan, self._wishes)
        rank = self._packer.ranking(rank, 1, lambda trial: trial.incumbent.weak)
        is_quick = self._wishes is THEMED or self._packer.words
        exploring = _EXPLORING_THEMED if is_quick else drafting.EXPLORING
        first &= not self._packer.words
        self._shortlist = Shortlist(rank, budget, first, self._wanted, exploring)
        steps_at_15 = drafting.STEPS_PER_TRIAL * (2 if is_themeless(plan) else 1)
        self._steps = _LEAST_STEPS + steps_at_15 * plan.side // 15
        self._variants = set[Grid]()
        self._attempts = itertools.count()
        self._finished = self._pursuits = 0
        self._any_legal = False

    def result(self) -> Result:
        shortlist, template = self._shortlist, self._plan.template
        threads = self._budget.threads
        shortlist.explore(
            map(self._work, range(threads)), lambda: self._is_stuck() or self._is_packed()
        )
        if self._is_stuck():
            alone = self._with_pins_alone()
            if alone.conflict or (alone.filled and not self._theme.entries):
                return alone
            shortlist.explore(map(self._work, range(threads, 2 * threads)), self._is_packed)
        if not shortlist:
            lack = "that was tried could be filled" if self._any_legal else "was found for them"
            message = f"no legal pattern {lack}; try fewer or shorter theme entries"
            return gave_up(template, message)
        best, *others = map(as_one_of_many, shortlist.finish(self._wanted))
        return replace(best, alternatives=tuple(others))

    def _is_stuck(self) -> bool:
        """And a search through every choice of blocks could tell more."""
        has_rebus = any(length_of(cell) > 1 for word in self._theme.entries for cell in word)
        is_fruitless = self._finished >= _FRUITLESS_ATTEMPTS and not self._shortlist
        return is_fruitless and not (has_rebus or self._plan.is_barred)

    def _is_packed(self) -> bool:
        is_enough = self._request.options.first and len(self._shortlist) >= self._wanted
        return is_enough and self._packer.is_stuck

    def _with_pins_alone(self) -> Result:
        """The other entries are merely allowed, so a proof holds wherever they might go."""
        budget, request = self._budget, self._request
        if self._theme.entries:
            allowed = [*request.options.prefer, *map("".join, self._theme.entries)]
            request = request.with_options(first=True, prefer=allowed, near_duplicates="allow")
            budget = budget.for_at_most((budget.limit - budget.seconds) / 4)
        return decide_and_fill(request, self._plan, budget, trust_typed=False)

    def _work(self, thread: int) -> Task[None]:
        chance = random.Random(f"{self._request.options.seed} {thread}")
        for attempt in self._attempts:
            theme = self._theme if self._theme.entries or self._pinned else self._any_theme(chance)
            # The entries' order and usual rows are given up only while nothing else has filled.
            most = HABITUAL if self._shortlist else _MOST_FREEDOM
            freedom = min(1 + attempt / _ATTEMPTS_PER_FREEDOM, most)
            arranged = arrange(self._plan, self._pinned, theme, chance, freedom)
            is_legal = arranged is not None and (yield from self._pursue(arranged, theme, chance))
            self._any_legal |= is_legal
            self._finished += 1
            yield
            is_late = self._budget.seconds > _ONLY_NEW_DRAFTS * self._budget.improving
            tries = _VARIANTS_PER_DRAFT * (1 + 2 * is_late)
            if not self._shortlist or (
                yield from self._packer.pack(self._shortlist, chance, tries)
            ):
                continue
            for _ in range(_VARIANTS_PER_DRAFT if self._wishes and is_late else 0):
                yield from self._vary(chance)

    def _any_theme(self, chance: random.Random) -> Theme:
        """Long preferred words would not find room later, so a few take the theme's places."""
        if not self._packer.words:
            return Theme(blank_theme(self._plan, chance), runs_down=self._theme.runs_down)
        long = [
            word for word in map(letters_of, self._packer.words) if len(word) >= _SHORTEST_THEME
        ]
        return Theme(chance.sample(long, min(len(long), chance.randint(0, 2))))

    def _packing_drafter(self, plan: Plan, chance: random.Random) -> Sketch:
        return self._drafter(plan, chance, chance.randint(1, 4), _PACKING_ZEAL)

    def _vary(self, chance: random.Random) -> Task[None]:
        """Few drafts are both bold and clean, so those few are changed a corner at a time."""
        leaders = self._shortlist.ranked_families()[:_LEADERS]
        family, leader = leaders[int(len(leaders) * whole_power(chance.random(), 2))]
        drafter = leader.drafter
        assert isinstance(drafter, EditorialDrafter)
        variant = drafter.variant(leader.request.grid, drafting.troubled_spans(leader), chance)
        yield
        if variant and variant not in self._variants:
            self._variants.add(variant)
            request, hint = replace(self._request, grid=variant), leader.hint_for(variant)
            trial = yield from drafting.try_pattern(request, self._steps // 3, hint)
            self._shortlist.add(family, replace(trial, drafter=drafter))

    def _zeal(self, chance: random.Random) -> float:
        """First any fill, then a clean one, and only then a bold pattern."""
        if not (best := self._shortlist.best()):
            return _FIRST_ZEAL / self._pursuits
        return chance.uniform(*(_ZEAL_WITH_WEAK if best.incumbent.weak else _ZEAL_WITHOUT))

    def _pursue(self, arranged: Grid, theme: Theme, chance: random.Random) -> Task[bool]:
        plan = replace(self._plan, template=arranged)
        setbacks = 0 if self._shortlist else self._pursuits // _PURSUITS_PER_SETBACK
        self._pursuits += 1
        drafter = self._drafter(plan, chance, setbacks, self._zeal(chance) if self._wishes else 0)
        entries = theme.entries[: -1 if theme.has_revealer else None]
        lengths = [*map(len, entries), *(span.length for span in self._pinned)]
        is_themed = lengths and not is_themeless(plan) and plan.rules.checking == "all"
        if is_themed and isinstance(drafter, Drafter):
            drafter.keep_rivals_under(max(min(lengths), _SHORTEST_THEME), theme.runs_down)
        request, shortlist = self._request, self._shortlist
        return (yield from drafting.pursue(plan, drafter, request, shortlist, self._steps))

    def _drafter(self, plan: Plan, chance: random.Random, setbacks: int, zeal: float) -> Sketch:
        usual = plan, self._span_costs, chance, self._budget.is_spent, setbacks
        if plan.is_barred:
            return BarDrafter(*usual)
        return EditorialDrafter(*usual, self._wishes, zeal) if self._wishes else Drafter(*usual)
