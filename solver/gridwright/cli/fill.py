"""`gridwright fill`."""

import time
from dataclasses import asdict, replace
from typing import Annotated

from typer import Option

from gridwright.api.saving import check_holds
from gridwright.cli.arrowword_report import quality_lines
from gridwright.cli.arrowword_run import ArrowOptions, complete
from gridwright.cli.fill_report import report
from gridwright.cli.grid_options import Dialect, Puzzle, RuleOptions
from gridwright.cli.live import cancel_on_interrupt, progress_line
from gridwright.cli.saving import Destination, SaveOptions
from gridwright.cli.shared_options import Alternatives, First, Json
from gridwright.cli.solve_options import EngineOption, SolveOptions, Typing, WishOptions
from gridwright.cli.streams import NO_SOLUTION, as_json, show, tell, warn
from gridwright.cli.word_options import ListOptions
from gridwright.fill.result import Conflict, unfilled
from gridwright.formats.puzzle_file import MAX_BYTES, placement_text
from gridwright.model.errors import InputError
from gridwright.model.grid import Grid, respell
from gridwright.model.regrid import with_grid
from gridwright.model.wording import listed
from gridwright.rules.construction import Violation, check
from gridwright.rules.inferring import rules_kept_by
from gridwright.rules.placing import LETTER_MISMATCH
from gridwright.system.text import read_bytes, source_name

_WARNINGS_SHOWN = 5


def fill(
    puzzle: Puzzle,
    *,
    lists: ListOptions,
    first: First = False,
    solving: SolveOptions,
    engine: EngineOption = "auto",
    typing: Typing,
    wishes: WishOptions,
    refill: Annotated[
        list[str] | None,
        Option(metavar="PART", help="Empty this first: an entry (17A) or a region (0,0-4,4)."),
    ] = None,
    alternatives: Alternatives = None,
    add_blocks: Annotated[
        int, Option(metavar="N", help="Add up to N blocks, partners included, where that helps.")
    ] = 0,
    saving: SaveOptions,
    rules: RuleOptions,
    dialect: Dialect,
    json: Json = False,
) -> int:
    """Fill a grid with the fewest weak entries, then the highest score.

    It improves the fill for 5 seconds, and searches for up to 60 while it has none. With --rules
    it refuses a grid that breaks them; without, it warns and fills. A ? cell becomes a block or a
    letter. A puzzle file keeps its title, circles and the clues of unchanged entries. A
    placement file becomes an arrowword.

    \b
    Example: gridwright fill grid.txt -w mine.txt -w default -o filled.txt
    """
    began = time.perf_counter()
    data, source = read_bytes(puzzle, MAX_BYTES), source_name(puzzle)
    words = lists.load(solving.min_score)
    options = replace(
        wishes.added_to(solving.options(words.language), words.language),
        first=first,
        engine=engine,
        refill=refill or (),
        alternatives=1 if alternatives is None else alternatives,
        add_blocks=add_blocks,
    )
    if placements := placement_text(data):
        if typing != Typing() or replace(rules, max_words=None) != RuleOptions():
            raise InputError("a placement file takes no --set, --at or rules but --max-words")
        arrows = ArrowOptions(max_words=rules.max_words)
        return complete((placements, source), arrows, words, options, lists, saving, json, began)
    opened = dialect.parse(data, source)
    target = saving.result_file(
        json, lists, "across-lite" if opened.kind == "across-lite" else "grid"
    )
    if isinstance(target, Destination):
        check_holds(target.kind, opened.puzzle.grid)
    if opened.puzzle.questions and add_blocks:
        raise InputError("blocks cannot be added to an arrowword")
    placed = typing.into(respell(opened.puzzle.grid, words.language), words.language)
    if placed.violation:
        tell("\n".join(placed.rows))
        code = _refuse(placed.grid, [placed.violation], json)
        tell(_cause_of_mismatch(placed.grid, placed.violation))
        return code
    is_arrowword = bool(opened.puzzle.questions)
    violations = check(placed.grid, rules.for_checking(placed.grid, is_arrowword=is_arrowword))
    if violations and rules.rules:
        return _refuse(placed.grid, violations, json)
    _warn_of(violations)
    kept = rules.resolve(rules_kept_by(placed.grid)) if rules != RuleOptions() else None
    options = replace(options, rules=kept)
    with progress_line() as progress:
        from gridwright.api.filling import solve

        with cancel_on_interrupt() as cancel:
            load = time.perf_counter() - began
            result = solve(placed.grid, words, options, progress=progress, cancel=cancel)
    if not result.filled or opened.kind == "grid":
        return report(result, load, target, json)
    filled, warnings = with_grid(opened.puzzle, result.grid, words.language)
    warn(warnings if isinstance(target, Destination) else [])
    if filled.questions:
        from gridwright.design.arrowword.result import Arrowword, overlong_clues

        result = Arrowword(**vars(result), puzzle=filled, overlong=overlong_clues(filled))
        tell("\n".join(quality_lines(result.quality)))
    return report(result, load, target, json, puzzle=filled)


def _cause_of_mismatch(grid: Grid, violation: Violation) -> str:
    """The message itself is that of placement files, which scripts match."""
    cells = violation.cells
    if violation.rule == LETTER_MISMATCH:
        held = listed([f"{grid[x, y]} at ({x},{y})" for x, y in cells])
        return f"The grid already has {held}; empty or change that first."
    if slot := next((slot for slot in grid.slots if slot.cells == cells), None):
        return f"{slot.name} has {len(cells)} cells; --language says how accents are spelled."
    return f"The grid is {grid.width}x{grid.height}, and its cells count from 0,0."


def _warn_of(violations: list[Violation]) -> None:
    warn(violation.message for violation in violations[:_WARNINGS_SHOWN])
    if len(violations) > _WARNINGS_SHOWN:
        warn([f"and {len(violations) - _WARNINGS_SHOWN} more; gridwright check lists them"])


def _refuse(grid: Grid, violations: list[Violation], json: bool) -> int:
    tell("\n".join(violation.message for violation in violations))
    if json:
        cells = dict.fromkeys(cell for violation in violations for cell in violation.cells)
        names = tuple(slot.name for slot in grid.slots if cells.keys() & slot.cells)
        result = unfilled(grid, Conflict(violations[0].message, names, tuple(cells)))
        show(as_json({**result.to_json(), "violations": list(map(asdict, violations))}))
    return NO_SOLUTION
