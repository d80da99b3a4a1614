"""What follows from a plan without search: forced cells, pinned entries, plain contradictions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from gridwright.layout.plan import Plan
from gridwright.layout.spans import Span, Word, lines_of
from gridwright.model.cells import BLOCK, OPEN, UNDECIDED
from gridwright.model.geometry import NEEDS_A_SQUARE, name_of
from gridwright.model.grid import Cell, Grid
from gridwright.model.messages import cells_listed, counted, listed
from gridwright.model.spelling import length_of
from gridwright.rules.construction import Violation
from gridwright.rules.placing import Placement, type_words

_GAPS = {1: "one-letter", 2: "two-letter"}


def settle(plan: Plan) -> Grid | Violation:
    """The template with what is forced, or else why no pattern can complete it."""
    template, kind = plan.template, name_of(plan.rules.symmetry)
    if contradiction := next(_contradictions(plan), None):
        return Violation("limits", contradiction)
    if plan.rules.symmetry in NEEDS_A_SQUARE and template.width != template.height:
        return Violation("symmetry", f"{kind} needs a square grid")
    cells = {cell: template[cell] for cell in template}
    decided = [cell for cell, content in cells.items() if content != UNDECIDED]
    while True:
        for cell in decided:
            for partner in plan.partners(cell):
                if cells[partner] == UNDECIDED:
                    cells[partner] = BLOCK if cells[cell] == BLOCK else OPEN
                elif (cells[partner] == BLOCK) != (cells[cell] == BLOCK):
                    both = cells_listed([cell, partner])
                    sentence = f"{kind} pairs {both}, but only one of them can be a block"
                    return Violation("symmetry", sentence, (cell, partner))
        gaps = _short_gaps(plan, cells)
        for gap in gaps:
            if any(cells[cell] != UNDECIDED for cell in gap):
                size = _GAPS.get(len(gap), f"{len(gap)}-letter")
                sentence = f"a {size} gap is left at {cells_listed(gap)}, and cannot become blocks"
                return Violation("word length", sentence, tuple(gap))
        if not gaps:
            return template.replace(cells)
        decided = [cell for gap in gaps for cell in gap]
        cells |= dict.fromkeys(decided, BLOCK)


def _short_gaps(plan: Plan, cells: dict[Cell, str]) -> list[list[Cell]]:
    if plan.rules.checking != "all":
        return []
    runs = (
        list(run)
        for line in lines_of(plan.template)
        for is_block, run in groupby(line.cells, lambda cell: cells[cell] == BLOCK)
        if not is_block
    )
    return [run for run in runs if len(run) < plan.shortest_entry]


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
            yield f"`min_{noun}` {least} is more than `max_{noun}` {most}"
    is_paired = rules.symmetry == "180" and rules.checking == "all" and width % 2 == height % 2
    if is_paired and shape.min_words == rules.max_words and (rules.max_words or 0) % 2:
        yield f"with 180° symmetry {grid} has an even number of words, never {rules.max_words}"
    for length in shape.longest:
        if not shortest <= length <= plan.side:
            yield f"`longest` {length}: entries in {grid} have {shortest} to {plan.side} letters"
    blocks = rules.max_blocks
    if blocks is not None and (shape.min_words or 0) > width + height + 2 * blocks:
        yield f"`max_blocks` {blocks} cannot cut {grid} into `min_words` {shape.min_words}"
    longest, most = shape.max_word_len, shape.max_black_len
    if longest is not None and rules.checking == "all":
        if longest < shortest:
            yield f"`max_word_len` {longest} leaves the first row no word of {shortest} letters"
        if most is not None and most + (most + 1) * longest < width:
            row = f"a first row of {counted(width, 'cell')}"
            yield f"`max_word_len` {longest} and `max_black_len` {most} cannot make up {row}"


def theme_contradiction(words: Sequence[Word], plan: Plan, alphabet: str) -> Violation | None:
    """`alphabet` has the letters of all other words that may be used."""
    return next((Violation("theme", reason) for reason in _reasons(words, plan, alphabet)), None)


def _reasons(words: Sequence[Word], plan: Plan, alphabet: str) -> Iterator[str]:
    lengths, limits = Counter(map(len, words)), plan.length_limits()
    holders = Counter(letter for word in words for letter in set("".join(word)))
    for word in words:
        text = "".join(word)
        letters = (
            f"{text} has {counted(len(word), 'letter' if length_of(text) == len(word) else 'cell')}"
        )
        if len(word) > plan.side:
            size = f"{plan.template.width}x{plan.template.height}"
            yield f"{letters}, too long for a {size} grid; see `size`"
        if len(word) < plan.shortest_entry:
            yield f"{letters}, too short for an entry"
        _, most = limits.get(len(word), (0, len(words)))
        if lengths[len(word)] > most:
            yield f"{letters}, which {'`max_threes`' if len(word) == 3 else '`longest`'} rules out"
        lonely = [letter for letter in text if letter not in alphabet and holders[letter] == 1]
        if lonely and plan.rules.checking == "all":
            yield f"no word in the list has the {lonely[0]} of {text}, so nothing can cross it"


def pin(plan: Plan, pins: Sequence[tuple[Span, Word]]) -> Grid | Violation:
    """The settled template with each word as a whole entry, or why that cannot be."""
    initials = (Placement(*span[:2], "".join(cell[0] for cell in word)) for span, word in pins)
    if violation := type_words(plan.template, (), initials).violation:
        return violation
    template, words = plan.template, ["".join(cells) for _, cells in pins]
    for number, (span, cells) in enumerate(pins):
        word, written = words[number], plan.written(template, span, cells)
        if word in words[:number] and not plan.rules.allow_repeats:
            return Violation("repeated entry", f"{word} is pinned twice", span.cells)
        if written is None:
            sentence = f"{word} touches another pin, but an entry needs a block at each end"
            if plan.is_barred:
                sentence = f"the bars at the ends of {word} and of another pin cut one of them"
            return Violation("letter mismatch", sentence, span.cells)
        template = written
    settled = settle(replace(plan, template=template))
    if isinstance(settled, Violation) and settled.cells:
        return replace(settled, message=f"with {listed(words)} pinned, {settled.message}")
    return settled
