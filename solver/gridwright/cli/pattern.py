"""`gridwright pattern`."""

import sys
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from gridwright.api.saving import PRINTED
from gridwright.cli import streams
from gridwright.cli.design_options import ShapeOptions, design_rules, seed_or_random
from gridwright.cli.grid_options import Dialect, RuleOptions, parse_size
from gridwright.cli.live import ask, cancel_on_interrupt, progress_line
from gridwright.cli.saving import Destination, SaveOptions, save_result, takes_standard_output
from gridwright.cli.shared_options import Json
from gridwright.cli.solve_options import SolveOptions
from gridwright.cli.word_options import ListOptions
from gridwright.layout.plan import undecide
from gridwright.model.grid import respell
from gridwright.model.puzzle import Puzzle
from gridwright.model.regrid import with_grid
from gridwright.model.spelling import check_language
from gridwright.model.wording import counted
from gridwright.rules.statistics import statistics_of

if TYPE_CHECKING:
    from gridwright.design.pattern import Pattern


def pattern(
    partial: Annotated[
        str | None,
        Argument(metavar="PARTIAL", help="A grid to complete: its ? cells, or else its open ones."),
    ] = None,
    *,
    interactive: Annotated[
        bool, Option("--interactive", help="Ask for the size and the file name.")
    ] = False,
    rules: RuleOptions,
    shape: ShapeOptions,
    lists: ListOptions,
    solving: SolveOptions,
    saving: SaveOptions,
    dialect: Dialect,
    json: Json = False,
) -> int:
    """Make a random block pattern that is legal and can be filled.

    \b
    Example: gridwright pattern --rules themeless --max-threes 10 -o pattern.png
    """
    if interactive and not (rules.size or partial):
        usual = "{}x{}".format(*design_rules(rules).size or ())
        rules = replace(rules, size=ask("Size: S (15x15), L (21x21) or WxH", usual, parse_size))
    if interactive and not saving.output:
        name = ask(
            "File name",
            "xword_out.png",
            lambda x: replace(saving, output=x).result_file(json, lists),
        )
        saving = replace(saving, output=name if Path(name).suffix else f"{name}.png")
    target, limits = saving.result_file(json, lists), shape.shape()
    given = dialect.open(partial).puzzle if partial else None
    start = undecide(respell(given.grid, check_language(lists.language))) if given else None
    kept = design_rules(rules, start)
    words = lists.load(solving.min_score)
    options = replace(solving.options(words.language), seed=seed_or_random(solving.seed))
    with progress_line() as progress:
        from gridwright.design.pattern import make_pattern

        with cancel_on_interrupt() as cancel:
            found = make_pattern(
                kept,
                limits,
                start=start,
                words=words,
                options=options,
                progress=progress,
                cancel=cancel,
            )
    puzzle = Puzzle(found.grid) if found.grid else None
    if given and found.grid:
        puzzle, warnings = with_grid(given, found.grid, words.language)
        streams.warn(warnings)
    _report(found, puzzle, options.seed, target, json, cancel.is_set())
    return streams.exit_code(found.status, cancel.is_set())


def _report(
    found: "Pattern",
    puzzle: Puzzle | None,
    seed: int,
    target: Destination | Path | None,
    json: bool,
    cancelled: bool,
) -> None:
    grid = found.grid
    content: dict[str, object] = {
        "status": found.status,
        "rows": grid.rows if grid else [],
        "seed": seed,
    }
    content["cancelled"] = cancelled
    if grid is None or puzzle is None:
        if json:
            streams.show(streams.as_json(content | {"reason": found.reason}))
        ending = "No pattern was found in time, though one may exist; loosen a limit."
        ending = "Interrupted before a pattern was found." if cancelled else ending
        streams.tell(f"Impossible: {found.reason}." if found.reason else ending)
        return
    figures = statistics_of(grid, {})
    text = streams.as_json(content | {"fillable": found.fillable, "statistics": asdict(figures)})
    if isinstance(target, Destination) and target.kind in PRINTED:  # Typed entries show.
        puzzle = replace(puzzle, revealed=grid.white_cells)
    is_kept = save_result(target, puzzle, str(grid), text)
    if json:
        streams.show(text)
    elif sys.stdout.isatty() and not takes_standard_output(target):
        from gridwright.cli.terminal import print_grid

        print_grid(grid, sys.stdout)
    elif not is_kept:
        streams.show(str(grid))
    if not found.fillable:
        streams.warn(["this pattern is legal, but no fill of it was found"])
    counts = f"{counted(figures.words, 'word')}, {counted(figures.blocks, 'block')}"
    streams.tell(f"{counts}; --seed {seed} makes it again.")
