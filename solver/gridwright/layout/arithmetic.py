"""Limits that contradict each other by simple counting, which needs no solver."""

from collections.abc import Iterator

from gridwright.layout.plan import Plan
from gridwright.model.wording import counted


def plain_contradiction(plan: Plan) -> str | None:
    return next(_contradictions(plan), None)


def _contradictions(plan: Plan) -> Iterator[str]:
    rules, shape = plan.rules, plan.shape
    width, height = plan.template.width, plan.template.height
    grid, shortest = f"a {width}x{height} grid", plan.shortest_entry
    if (min(width, height) if rules.checking == "all" else plan.side) < shortest:
        yield f"{grid} has no room for crossing words of {shortest} letters"
    for noun, least, most in (
        ("words", shape.min_words, rules.max_words),
        ("blocks", shape.min_blocks, rules.max_blocks),
    ):
        if least is not None and most is not None and least > most:
            yield f"--min-{noun} {least} is more than --max-{noun} {most}"
    is_paired = rules.symmetry == "180" and rules.checking == "all" and width % 2 == height % 2
    if is_paired and shape.min_words == rules.max_words and (rules.max_words or 0) % 2:
        yield f"with 180° symmetry {grid} has an even number of words, never {rules.max_words}"
    for length in shape.longest:
        if not shortest <= length <= plan.side:
            yield f"--longest {length}: entries in {grid} have {shortest} to {plan.side} letters"
    blocks = rules.max_blocks
    if blocks is not None and (shape.min_words or 0) > width + height + 2 * blocks:
        yield f"--max-blocks {blocks} cannot cut {grid} into --min-words {shape.min_words}"
    longest, most = shape.max_word_len, shape.max_black_len
    if longest is not None and rules.checking == "all":
        if longest < shortest:
            yield f"--max-word-len {longest} leaves the first row no word of {shortest} letters"
        if most is not None and most + (most + 1) * longest < width:
            row = f"a first row of {counted(width, 'cell')}"
            yield f"--max-word-len {longest} and --max-black-len {most} cannot make up {row}"
