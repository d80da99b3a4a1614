"""A result in words, and the cells to point at. The terminal and notebooks both show these."""

from typing import TYPE_CHECKING

from gridwright.model.grid import Cell
from gridwright.model.wording import cells_listed, counted

if TYPE_CHECKING:
    from gridwright.fill.result import Conflict, Remedy, Result


def summary(result: "Result") -> str:
    if result.filled:
        return _of_fill(result)
    if result.conflict:
        return _of_conflict(result.conflict)
    ending = "Interrupted" if result.cancelled else "Time ran out"
    where = f"; {result.hardest.message}" if result.hardest else ""
    return f"{ending} after {result.seconds.total:.1f} s with no fill, though one may exist{where}."


def cells_of_note(result: "Result") -> list[Cell]:
    """Those of the conflict, of the hardest region, or of the weak entries."""
    if trouble := result.conflict or result.hardest:
        return list(trouble.cells)
    return [cell for x in result.entries if x.weak for cell in result.grid.slot(x.name).cells]


def typed_cells(result: "Result") -> list[Cell]:
    return [cell for x in result.entries if x.given for cell in result.grid.slot(x.name).cells]


def _of_fill(result: "Result") -> str:
    seconds = result.seconds.total
    took = f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"
    if result.mean_score is None:
        return "Nothing to fill: every entry is typed." if result.grid.is_filled else "Filled."
    weak = counted(result.weak, "weak entry")
    if least := result.unavoidable_weak:
        weak += f"; at least {least} {'is' if least == 1 else 'are'} unavoidable"
    verdict = "Optimal fill, proved" if result.status == "optimal" else "Filled"
    verdict = "Interrupted; best fill found" if result.cancelled else verdict
    added = result.added_blocks
    blocks = f" Added {counted(len(added), 'block')}, at {cells_listed(added)}." if added else ""
    return f"{verdict} in {took}: {weak}. Mean score {result.mean_score:.1f}.{blocks}"


def _of_conflict(conflict: "Conflict") -> str:
    lines = [f"Impossible: {conflict.message}."]
    if conflict.remedies:
        lines.append("Each of these was tried, and gives a fill:")
        lines += [f"  - {remedy.message}{_option_for(remedy)}" for remedy in conflict.remedies]
    return "\n".join(lines)


def _option_for(remedy: "Remedy") -> str:
    if remedy.kind == "block":
        return f" (--add-blocks {len(remedy.cells)})"
    return f" (--min-score {remedy.min_score})" if remedy.kind == "min_score" else ""
