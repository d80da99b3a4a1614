"""Theme entries whose places the user has chosen."""

from collections.abc import Sequence
from dataclasses import replace

from gridwright.layout.forced import settle
from gridwright.layout.plan import Plan
from gridwright.layout.spans import Span, with_word
from gridwright.model.grid import Grid
from gridwright.model.placement import Placement
from gridwright.model.wording import listed
from gridwright.rules.placing import type_words
from gridwright.rules.violation import Violation


def pin(plan: Plan, placements: Sequence[Placement]) -> Grid | Violation:
    """The settled template with each word as a whole entry, or why that cannot be."""
    if violation := type_words(plan.template, (), placements).violation:
        return violation
    template, words = plan.template, [placement.word for placement in placements]
    for number, placement in enumerate(placements):
        word, span = placement.word, Span(placement.cell, placement.direction, len(placement.word))
        written = with_word(template, span, word)
        if word in words[:number] and not plan.rules.allow_repeats:
            return Violation("repeated entry", f"{word} is pinned twice", span.cells)
        if written is None:
            sentence = f"{word} touches another pin, but an entry needs a block at each end"
            return Violation("letter mismatch", sentence, span.cells)
        template = written
    settled = settle(replace(plan, template=template))
    if isinstance(settled, Violation) and settled.cells:
        return replace(settled, message=f"with {listed(words)} pinned, {settled.message}")
    return settled
