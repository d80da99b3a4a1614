"""The CP-SAT model of block patterns, with the questions of an arrowword added."""

from collections import defaultdict

from ortools.sat.python.cp_model import IntVar, LinearExpr

from gridwright.layout.arrowword.plan import ArrowPlan
from gridwright.layout.exact import PatternModel
from gridwright.layout.spans import Span, SpanCosts
from gridwright.model.grid import Cell, Direction
from gridwright.rules.arrowword import MOST_QUESTIONS, question_places

# In tenths of the costs of `Prospects`.
_BLANK_COST, _TWO_LETTER_COST, _UNCROSSED_COST, _TROUBLE_COST = 1000, 25, 8, 100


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
