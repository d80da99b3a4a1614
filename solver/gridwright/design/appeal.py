"""Which of two filled patterns is the better puzzle."""

from gridwright.design.drafting import Rank, Trial
from gridwright.layout import aims
from gridwright.layout.editorial import Wishes
from gridwright.layout.plan import Plan
from gridwright.model.grid import Grid
from gridwright.rules.flow import closed_corners, flow
from gridwright.words.reading import LONG

# In spreads of the list's values, so that they weigh the same on any scale of scores.
_LONG_ENTRY, _THREE = 1.4, 0.45  # To add to an entry's value, and to take from it.
_TOO_MANY = 3  # Threes beyond a quarter of the entries count so many times more.
_FLOW = 0.013  # To add to the mean, for each point.


def fewest_weak_then_best(plan: Plan, wishes: Wishes | None = None) -> Rank:
    """Blocks make any grid easier, so those beyond the usual number count against a pattern."""
    usual = 1.1 * aims.usual_blocks(plan)
    usual *= 2 if plan.rules.checking == "half" else 1
    looks: dict[Grid, tuple[bool, float]] = {}
    spread = 0.0

    def look_at(trial: Trial) -> tuple[bool, float]:
        """Whether the pattern is blemished, and the points that its shape adds to the mean."""
        nonlocal spread
        grid, problem = trial.request.grid, trial.request.problem
        extra = max(plan.area - len(grid.white_cells) - usual, 0)
        is_blemished, points = bool(aims.blemishes(plan, grid)), -(extra + aims.edge_bars(grid)) / 2
        if wishes and (lengths := [slot.length for slot in problem.slots]):
            spread = spread or problem.value_spread / problem.objective.unit
            threes = float(lengths.count(3))
            threes += _TOO_MANY * max(threes - len(grid.slots) / 4, 0)
            total = _LONG_ENTRY * sum(x >= LONG for x in lengths) - _THREE * threes
            points += spread * (total / len(lengths) + _FLOW * min(flow(grid), wishes.flow))
            is_blemished |= bool(closed_corners(grid))
        return is_blemished, points

    def rank(trial: Trial) -> tuple[float, ...]:
        grid = trial.request.grid
        is_blemished, points = looks.get(grid) or looks.setdefault(grid, look_at(trial))
        return is_blemished, trial.incumbent.weak, -points - trial.mean_points

    return rank
