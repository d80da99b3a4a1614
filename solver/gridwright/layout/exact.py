"""The CP-SAT models of a plan: a Boolean for each block, span and place of a question."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import fields, replace
from typing import Any, Literal

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import IntVar, LinearExpr

from gridwright.layout.arrowword.plan import ArrowPlan
from gridwright.layout.plan import Plan
from gridwright.layout.spans import Span, SpanCosts, lines_of, spans_in
from gridwright.model.cells import BLOCK, UNDECIDED
from gridwright.model.geometry import beside, connected_groups, name_of
from gridwright.model.grid import Cell, Direction, Grid
from gridwright.model.messages import listed
from gridwright.rules.arrowword import MOST_QUESTIONS, question_places
from gridwright.rules.presets import Rules
from gridwright.system.cpsat import new_solver, solve_until

Answer = Grid | Literal["none", "unknown"]
"""`none` is proved."""

_LEAST_WORK = 0.001  # What even the quickest round counts as, so that the rounds end.
_WORK_LIMIT = 1.0

# Each limit, and the value that lifts it. The last ones are named only if nothing else is to blame.
_LIMITS: dict[str, Any] = {
    "max_blocks": None,
    "max_words": None,
    "min_blocks": None,
    "min_words": None,
    "max_threes": None,
    "max_cheaters": None,
    "longest": (),
    "max_word_len": None,
    "max_black_len": None,
    "symmetry": "none",
}
_BASICS: dict[str, Any] = {"connected": False, "min_length": 1, "checking": "any"}
_OF_RULES = {field.name for field in fields(Rules)}
# In tenths of the costs of `SpanCosts`.
_BLANK_COST, _TWO_LETTER_COST, _UNCROSSED_COST, _TROUBLE_COST = 1000, 25, 8, 100


class PatternModel:
    def __init__(self, plan: Plan, span_costs: SpanCosts | None = None) -> None:
        self._plan, self._model = plan, cp_model.CpModel()
        self._blocks: dict[Cell, IntVar] = {}  # Symmetric cells share one.
        self._spans: dict[Span, IntVar] = {}
        self._costs: dict[Span, float] = {}
        self._troubles: list[IntVar] = []  # One for each set of spans that is avoided.
        self._add_blocks()
        self._add_spans(span_costs)
        self._add_checking()
        self._add_counts()
        self._cheater_limit: cp_model.Constraint | None = None
        if plan.shape.max_cheaters is not None:
            self._limit_cheaters(plan.shape.max_cheaters)

    def forbid(self, spans: Collection[Span], *unless: IntVar) -> None:
        """No pattern may have all of these."""
        if self._spans.keys() >= set(spans):  # Or else none can.
            self._model.add_bool_or([*unless, *(~self._spans[span] for span in spans)])

    def forbid_pattern(self, grid: Grid) -> None:
        flags = self._blocks.items()
        self._model.add_bool_or([~flag if grid[at] == BLOCK else flag for at, flag in flags])

    def avoid(self, spans: Collection[Span]) -> None:
        """A pattern that has all of these is a last resort."""
        self._troubles.append(self._model.new_bool_var(""))
        self.forbid(spans, self._troubles[-1])

    def limit_blocks(self, most: int) -> None:
        self._model.add(LinearExpr.sum(list(self._blocks.values())) <= most)

    def aim_near(self, draft: Grid) -> None:
        self._model.clear_hints()  # type: ignore[no-untyped-call]
        wanted = {flag.index: (flag, draft[at] == BLOCK) for at, flag in self._blocks.items()}
        for flag, is_block in wanted.values():
            self._model.add_hint(flag, is_block)
        self._model.maximize(sum(flag if same else -flag for flag, same in wanted.values()))

    def aim_to_fill(self, block_cost: int, trouble_cost: int) -> None:
        """The costs are in tenths of those of `SpanCosts`."""
        terms = self._span_terms({})
        terms += [block_cost * flag for flag in self._blocks.values()]
        self._model.minimize(sum(terms) + trouble_cost * sum(self._troubles))

    def _span_terms(self, extra_by_length: Mapping[int, int]) -> list[LinearExpr]:
        """What each span adds to an objective, in tenths of its cost."""
        return [
            (round(10 * cost) + extra_by_length.get(span.length, 0)) * self._spans[span]
            for span, cost in self._costs.items()
        ]

    def solve(self, seed: int, work_limit: float, is_over: Callable[[], bool]) -> Answer:
        """`work_limit` is about seconds, but counts work, so that a seed repeats."""
        while work_limit > 0 and not is_over():
            solver = new_solver(seed, workers=1)
            solver.parameters.linearization_level = 2
            solver.parameters.cp_model_probing_level = solver.parameters.symmetry_level = 0
            solver.parameters.max_deterministic_time = work_limit
            status = solve_until(solver, self._model, is_over)
            if status == cp_model.INFEASIBLE and self._cheater_limit:
                self._cheater_limit.only_enforce_if(self._model.new_bool_var(""))
                self._cheater_limit = None
                continue
            if status == cp_model.INFEASIBLE:
                return "none"
            if status == cp_model.UNKNOWN:
                break
            grid = self._plan.with_blocks(at for at, x in self._blocks.items() if solver.value(x))
            parts = connected_groups(grid.white_cells)
            if len(parts) > 1 and self._plan.rules.connected:
                self._join(parts)
            elif self._plan.allows(grid):
                return grid
            else:  # It repeats a typed entry, or has too many cheaters.
                self.forbid_pattern(grid)
            work_limit -= min(solver.deterministic_time, work_limit / 2) + _LEAST_WORK
        return "unknown"

    def _join(self, parts: list[list[Cell]]) -> None:
        """Connectivity is added as it is missed: a part's wall must open, or one side close."""
        for part in parts[1:]:
            wall = {at for cell in part for at in beside(cell) if at in self._blocks} - set(part)
            inside, outside = (self._blocks[self._surest(own)] for own in (part, parts[0]))
            self._model.add_bool_or([inside, outside, *(~self._blocks[at] for at in sorted(wall))])

    def _surest(self, cells: Collection[Cell]) -> Cell:
        """One that cannot become a block, if there is one, since that makes the strongest cut."""
        return min(cells, key=lambda cell: (self._plan.template[cell] == UNDECIDED, cell))

    def _add_blocks(self) -> None:
        template = self._plan.template
        for cell in template:
            if cell not in self._blocks:
                flag = self._model.new_bool_var("")
                self._blocks |= dict.fromkeys(self._plan.partners(cell), flag)
            if template[cell] != UNDECIDED:
                self._model.add(self._blocks[cell] == int(template[cell] == BLOCK))

    def _add_spans(self, span_costs: SpanCosts | None) -> None:
        """Each cell of a line is a block or in one span, and a block follows each span."""
        template = self._plan.template
        lettered = dict(span_costs.of_lettered(template)) if span_costs else {}
        for line in lines_of(template):
            covering, ending = defaultdict(list), defaultdict(list)
            for span in filter(self._has_legal_length, spans_in(template, line)):
                blank = span_costs.of_blank(span.length) if span_costs and span.length > 1 else 0
                if (cost := lettered.get(span, blank)) < math.inf:
                    self._spans[span] = flag = self._model.new_bool_var("")
                    self._costs[span] = cost
                    _, after = span.ends
                    ending[after].append(flag)
                    for cell in span.cells:
                        covering[cell].append(flag)
            for cell in line.cells:
                self._model.add_exactly_one([self._blocks[cell], *covering[cell]])
                self._model.add_at_most_one([~self._blocks[cell], *ending[cell]])

    def _has_legal_length(self, span: Span) -> bool:
        rules, longest = self._plan.rules, self._plan.shape.max_word_len
        if span.length == 1:
            return rules.checking != "all"
        is_in_first_row = span.direction == "h" and span.start[1] == 0
        if is_in_first_row and longest is not None and span.length > longest:
            return False
        return span.length >= rules.min_length

    def _add_checking(self) -> None:
        """A cell is unchecked where the span across it is one cell long."""
        if self._plan.rules.checking != "half":
            return
        for span, flag in self._spans.items():
            crossing = [Span(cell, "v" if span.direction == "h" else "h", 1) for cell in span.cells]
            unchecked = [self._spans.get(other, 0) for other in crossing]
            most = (span.length + 1) // 2 if span.length > 1 else 0
            self._model.add(LinearExpr.sum(unchecked) <= most).only_enforce_if(flag)
            for at in range(span.length - 2):
                self._model.add(LinearExpr.sum(unchecked[at : at + 3]) <= 2).only_enforce_if(flag)

    def _add_counts(self) -> None:
        plan, rules, shape = self._plan, self._plan.rules, self._plan.shape

        def keep(flags: Iterable[IntVar], least: int | None, most: int | None) -> None:
            total = LinearExpr.sum(list(flags))
            self._model.add(total >= (least or 0))
            if most is not None:
                self._model.add(total <= min(most, plan.plenty))

        words = [(span.length, flag) for span, flag in self._spans.items() if span.length > 1]
        keep((flag for _, flag in words), shape.min_words or 1, rules.max_words)
        keep(self._blocks.values(), shape.min_blocks, rules.max_blocks)
        keep((flag for (_, y), flag in self._blocks.items() if y == 0), None, shape.max_black_len)
        for length, limits in plan.length_limits().items():
            keep((flag for own, flag in words if own == length), *limits)

    def _limit_cheaters(self, most: int) -> None:
        """Which blocks can go depends on the order, so their number is bounded from both sides.

        The first limit is too strict, and is lifted before anything is called proved. The second
        is too loose: taking one block away spoils the chances of two others at most.
        """
        if most:
            self._cheater_limit = self._model.add(self._removable_blocks(in_turn=True) <= most)
        self._model.add(self._removable_blocks(in_turn=False) <= 3 * most)

    def _removable_blocks(self, in_turn: bool) -> LinearExpr:
        """Those that are closed on two sides that meet, and on the others are open or opened."""
        outside, blocks = self._model.new_constant(1), self._blocks
        stays = {cell: self._model.new_bool_var("") for cell in blocks}
        for (x, y), block in blocks.items():
            self._model.add_implication(stays[x, y], block)
            for dx, dy in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
                closed = [blocks.get(at, outside) for at in ((x + dx, y), (x, y + dy))]
                others = stays if in_turn else blocks
                open_ = [others.get(at, outside) for at in ((x - dx, y), (x, y - dy))]
                self._model.add_bool_or([~stays[x, y], *(~at for at in closed), *open_])
        return LinearExpr.sum([*blocks.values()]) - LinearExpr.sum([*stays.values()])


def name_contradiction(plan: Plan, is_over: Callable[[], bool]) -> str:
    """The plan must be proved to have no pattern. Limits are lifted while the proof holds."""
    width, height = plan.template.width, plan.template.height
    pattern = f"{width}x{height} pattern" if plan.is_blank else "pattern with the cells given"
    needed = []
    for limits, kind in ((_LIMITS, "legal "), (_BASICS, "")):
        for name, lifted in limits.items():
            value = getattr(plan.rules if name in _OF_RULES else plan.shape, name)
            if value in (lifted, []):
                continue
            looser = _with_limit(plan, name, lifted)
            if not is_over() and PatternModel(looser).solve(0, _WORK_LIMIT, is_over) == "none":
                plan = looser
            else:
                needed.append(_in_words(name, value))
        if needed:
            return f"no {kind}{pattern} has {listed(needed, len(_LIMITS))}"
    return f"no {pattern} has an entry"


def _with_limit(plan: Plan, name: str, value: Any) -> Plan:
    if name in _OF_RULES:
        return replace(plan, rules=replace(plan.rules, **{name: value}))
    return replace(plan, shape=replace(plan.shape, **{name: value}))


def _in_words(name: str, value: Any) -> str:
    if name == "symmetry":
        return name_of(value)
    if name == "connected":
        return "all of its cells connected"
    written = ",".join(map(str, value)) if name == "longest" else value
    return f"`{name}` {written}"


class ArrowModel(PatternModel):
    def __init__(self, plan: ArrowPlan, span_costs: SpanCosts | None = None) -> None:
        super().__init__(plan, span_costs)
        self._blanks: list[IntVar] = []
        for cell in plan.template:  # A letter that is alone both ways is in no word.
            self.forbid([Span(cell, "h", 1), Span(cell, "v", 1)])
        self._add_questions(plan)

    def _add_questions(self, plan: ArrowPlan) -> None:
        template, model = plan.template, self._model
        starts = defaultdict[tuple[Cell, Direction], list[IntVar]](list)
        for span, flag in self._spans.items():
            if span.length > 1:
                starts[span.start, span.direction].append(flag)
        asked = defaultdict[Cell, list[IntVar]](list)
        for (start, direction), flags in starts.items():
            places = question_places(template, start, direction, plan.straight)
            choices = [model.new_bool_var("") for _ in places]
            model.add(LinearExpr.sum(choices) == LinearExpr.sum(flags))
            for place, choice in zip(places, choices, strict=True):
                model.add_implication(choice, self._blocks[place])
                asked[place].append(choice)
        for cell, block in self._blocks.items():
            if cell not in template.voids:
                model.add(LinearExpr.sum(asked[cell]) <= MOST_QUESTIONS)
                self._blanks.append(model.new_bool_var(""))
                model.add_bool_or([self._blanks[-1], ~block, *asked[cell]])

    def aim_to_please(self) -> None:
        """The fewest blank cells, and then words that are long, crossed and easy to find."""
        terms = self._span_terms({1: _UNCROSSED_COST, 2: _TWO_LETTER_COST})
        self._model.minimize(
            sum(terms) + _BLANK_COST * sum(self._blanks) + _TROUBLE_COST * sum(self._troubles)
        )
