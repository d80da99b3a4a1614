"""Closing each typed word with blocks or bars, so that no pattern can make it longer."""

from collections.abc import Container, Iterable
from dataclasses import replace

from gridwright.layout.plan import Plan, undecide
from gridwright.layout.spans import Span
from gridwright.model.cells import BLOCK, OPEN, UNDECIDED, letter_set
from gridwright.model.geometry import name_of
from gridwright.model.grid import Grid
from gridwright.model.typed import TypedRun, Typing, typed_words
from gridwright.rules.construction import Violation
from gridwright.rules.presets import Rules

SHORTEST_TYPED_WORD = 4  # Grid text does not say which way shorter runs were typed.
_SURELY_A_WORD = 7  # A run of so many letters is taken for an answer, even if no list has it.


def template_round_words(
    grid: Grid, rules: Rules, listed: Container[str], typing: Typing
) -> Grid | Violation:
    """Return the grid with each typed word closed at both ends, and `?` wherever a block may go.

    Those are the cells that hold `?` already or, if there are none, all of the open cells. If a
    typed word cannot be a whole entry, the result says why.
    """
    runs = typed_words(grid, typing.directions, listed, max(rules.min_length, typing.shortest_word))
    return _with_whole_words(Plan(undecide(grid, typing.marked), rules), runs)


def plans_to_try(plan: Plan, listed: Container[str]) -> list[Plan]:
    """Return the plan with its typed words closed, if they can be, and then the plan as it is.

    A `?` beside typed letters allows them to be a part of a longer entry, so a run counts as a word
    only if it is `listed` or long.
    """
    template = plan.template
    runs = [
        run
        for run in typed_words(template, {}, listed, SHORTEST_TYPED_WORD)
        if len(run.cells) >= _SURELY_A_WORD or "".join(template[x] for x in run.cells) in listed
    ]
    closed = _with_whole_words(plan, runs)
    if isinstance(closed, Violation) or closed == template:
        return [plan]
    return [replace(plan, template=closed), plan]


def _with_whole_words(plan: Plan, runs: Iterable[TypedRun]) -> Grid | Violation:
    """Return the plan's template with each run as a whole entry, or the reason why it cannot be.

    A run that touches a cell which is already decided to be a letter is left as it is.
    """
    template = plan.template
    words = {
        span: tuple(template[cell] for cell in run.cells)
        for run in runs
        if not _goes_on(template, span := Span(run.cells[0], run.direction, len(run.cells)))
    }
    for span, word in words.items():
        if not plan.is_barred and (violation := _block_in_the_way(plan, template, span, words)):
            return violation
        if (closed := plan.written(template, span, word)) is None:
            break
        template = closed
    entries = {slot.cells for slot in template.slots}
    for span, word in words.items():
        if span.cells not in entries:
            sentence = (
                f"{''.join(word)} cannot be a whole entry, because under "
                f"{name_of(plan.rules.symmetry)} the bars at its ends and those of the word "
                "opposite cut one of the two; words that lie opposite must have the same length"
            )
            return Violation("symmetry", sentence, span.cells)
    return template


def _goes_on(template: Grid, span: Span) -> bool:
    """Return whether a cell just beyond the span is decided to be a letter, but is still empty."""
    beyond = (template[end] for end in span.ends if end in template)
    return any(content == OPEN or letter_set(content) for content in beyond)


def _block_in_the_way(
    plan: Plan, template: Grid, span: Span, words: dict[Span, tuple[str, ...]]
) -> Violation | None:
    """Return why the word cannot have a block at each end, with its symmetric partners."""
    name, symmetry = "".join(words[span]), name_of(plan.rules.symmetry)
    for end in (end for end in span.ends if end in template):
        for cell in sorted({end, *plan.partners(end)}):
            if template[cell] in (BLOCK, UNDECIDED):
                continue
            holders = [other for other in words if cell in other.cells]
            other = min(holders, key=lambda x: x.direction != span.direction, default=None)
            if other and other.direction == span.direction and other.length != span.length:
                sentence = (
                    f"{name} ({span.length} letters) and {''.join(words[other])} ({other.length}) "
                    f"lie opposite each other, so under {symmetry} they must have the same length"
                )
            else:
                if other:
                    obstacle = "".join(words[other])
                elif template[cell] == OPEN:
                    obstacle = "a cell that must hold a letter, such as a circled one"
                else:
                    obstacle = f"the typed {template[cell]}"
                how = "one" if cell == end else f"under {symmetry} the partner of one"
                sentence = f"{name} needs a block at each end, but {how} would fall on {obstacle}"
            return Violation("symmetry", sentence, (*span.cells, cell))
    return None
