"""`gridwright build` and `pattern`."""

import re
import sys
import time
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from gridwright import api
from gridwright.api import Options, PuzzleResult, Rules, Shape, statistics_of
from gridwright.api.saving import Destination
from gridwright.cli import flags, streams
from gridwright.cli.clue_options import ClueOptions
from gridwright.cli.live import ask, controls
from gridwright.cli.parameters import Argument, Option
from gridwright.cli.report import show_unseen
from gridwright.cli.saving import SaveOptions, Target, save_result, takes_standard_output
from gridwright.cli.series import Count, Run, check_one_kind_of_several
from gridwright.cli.solve_options import DesignOptions, SolveOptions, ThemeOptions, clues_in_play
from gridwright.cli.streams import warn
from gridwright.model.messages import InputError, counted, quoted
from gridwright.model.puzzle import Puzzle

Limit = int | None

_OFFERED = 3


@dataclass(frozen=True)
class ShapeOptions:
    """The fields are those of `Shape`."""

    min_words: Annotated[Limit, Option(metavar="N", help="The fewest entries.")] = None
    min_blocks: Annotated[Limit, Option(metavar="N", help="The fewest blocks.")] = None
    max_threes: Annotated[Limit, Option(metavar="N", help="The most three-letter words.")] = None
    max_cheaters: Annotated[Limit, Option(metavar="N", help="The most cheater squares.")] = None
    longest: Annotated[
        str | None,
        Option(metavar="N,N...", help="The lengths of the longest entries: 15,15,11,11."),
    ] = None
    max_word_len: Annotated[
        Limit, Option(metavar="N", help="The longest word in the first row.")
    ] = None
    max_black_len: Annotated[
        Limit, Option(metavar="N", help="The most blocks in the first row.")
    ] = None

    def shape(self) -> Shape:
        lengths = (self.longest or "").replace(",", " ").split()
        if not all(re.fullmatch("[0-9]{1,4}", length) for length in lengths):
            raise InputError(
                f"expected lengths such as 15,15,11,11, not {quoted(self.longest or '')}"
            )
        limits = asdict(self)
        limits["longest"] = tuple(map(int, lengths))
        return Shape(**limits)


def build(
    *,
    theme: ThemeOptions,
    revealer: Annotated[
        str | None, Option(metavar="ENTRY", help="A theme entry that comes after all the others.")
    ] = None,
    down: Annotated[bool, Option("--down", help="Run the theme entries downward.")] = False,
    at: flags.At = None,
    alternatives: flags.Alternatives = None,
    count: Count = None,
    rules: flags.RuleOptions,
    shape: ShapeOptions,
    solving: DesignOptions,
    clue_options: ClueOptions,
    first: flags.First = False,
    saving: SaveOptions,
    json: flags.Json = False,
) -> int:
    """Make a finished crossword, with or without theme entries of your own.

    An entry may have a (REBUS), [circled] letters and {shaded} ones. The blocks are also chosen to
    fit the words of --prefer. It tries patterns for 30 seconds, or 120 for a Sunday grid, and
    shows the three cleanest. Only the best is saved, unless you give --alternatives.
    A file that holds clues gets them, and a print or a page has only entries that have one.

    \b
    Example: gridwright build --theme "block party" --theme "cross references" --theme letterhead
    """
    began = time.perf_counter()
    check_one_kind_of_several(count, alternatives)
    kept, limits = rules.choice.for_design(), shape.shape()
    inputs = [*solving.inputs, ("the theme file", theme.theme_file)]
    target = saving.target(json, solving, inputs=inputs)
    _check_holds(target, kept)
    run = Run(count, target, inputs, json, began)
    offered = (1 if first or count else _OFFERED) if alternatives is None else alternatives
    seed = flags.seed_or_random(solving.seed)
    api.filling.compile_early()
    words, options = solving.prepared(
        british=rules.choice.is_british, first=first, seed=seed, rules=kept, alternatives=offered
    )
    themes, clues = theme.read(solving)
    placing: dict[str, Any] = {"pins": at or (), "revealer": revealer, "down": down}
    run.warn_once(api.building.theme_warnings(themes, words, options, **placing))

    def make(words: "api.words.WordList", options: Options) -> PuzzleResult:
        own = clues_in_play(clues, solving, options)
        clueing = clue_options.clueing(target, json, solving.store, run.finished)
        with run.controls() as live:
            result = api.building.build(
                themes, words, options, shape=limits, clues=own, clueing=clueing, **placing, **live
            )
        if result.filled and len(result.alternatives) + 1 < (alternatives or 1):
            warn([f"found only {counted(len(result.alternatives) + 1, 'grid')} in the time"])
        return result

    results = api.series.series(make, words, options, count or 1)
    return run.through(results, only_best=alternatives is None)


def _check_holds(target: Target, rules: Rules) -> None:
    if rules.checking == "barred" and isinstance(target, Destination):
        api.saving.check_keeps_new_bars(target.kind)


def pattern(
    partial: Annotated[
        str | None,
        Argument(metavar="PARTIAL", help="A grid to complete: its ? cells, or else its open ones."),
    ] = None,
    *,
    interactive: Annotated[
        bool, Option("--interactive", help="Ask for the size and the file name.")
    ] = False,
    rules: flags.RuleOptions,
    shape: ShapeOptions,
    solving: SolveOptions,
    saving: SaveOptions,
    dialect: flags.Dialect,
    json: flags.Json = False,
) -> int:
    """Make a random block pattern that is legal and can be filled.

    \b
    Example: gridwright pattern --rules themeless --max-threes 10 -o pattern.png
    """

    if interactive and not (rules.size or partial):
        usual = "{}x{}".format(*rules.choice.for_design().size or ())
        rules = replace(
            rules, size=ask("Size: S (15x15), L (21x21) or WxH", usual, flags.parse_size)
        )
    if interactive and not saving.output:
        name = ask(
            "File name", "xword_out.png", lambda x: replace(saving, output=x).target(json, solving)
        )
        saving = replace(saving, output=name if Path(name).suffix else f"{name}.png")
    target, limits = saving.target(json, solving), shape.shape()
    _check_holds(target, rules.choice.for_design())
    given = dialect.open(partial, solving.language) if partial else None
    api.filling.compile_early()
    seed = flags.seed_or_random(solving.seed)
    words, options = solving.prepared(british=rules.choice.is_british, seed=seed)
    with controls() as live:
        found, puzzle, warnings = api.designing.pattern_puzzle(
            given, rules.choice, limits, words, options, **live
        )
    streams.warn(warnings)
    _report(found, puzzle, options.seed, target, json, live["cancel"].is_set())
    return streams.exit_code(found.status, live["cancel"].is_set())


def _report(
    found: "api.designing.Pattern",
    puzzle: Puzzle | None,
    seed: int,
    target: Target,
    json: bool,
    cancelled: bool,
) -> None:
    grid = found.grid
    rows = grid.rows if grid else []
    content: dict[str, Any] = {
        "status": found.status,
        "rows": rows,
        "seed": seed,
        "cancelled": cancelled,
    }
    if grid is None or puzzle is None:
        if json:
            streams.show(streams.as_json(content | {"reason": found.reason}))
        ending = "No pattern was found in time, though one may exist; loosen a limit."
        ending = "Interrupted before a pattern was found." if cancelled else ending
        streams.tell(f"Impossible: {found.reason}." if found.reason else ending)
        return
    figures = statistics_of(grid, {})
    content |= {"bars": sorted(grid.bars)} if grid.bars else {}
    text = streams.as_json(content | {"fillable": found.fillable, "statistics": asdict(figures)})
    if isinstance(target, Destination) and target.is_view and target.kind != "html":
        puzzle = replace(puzzle, revealed=grid.white_cells)  # Typed entries show.
    is_kept = save_result(target, puzzle, [grid], text)
    if json:
        streams.show(text)
    elif sys.stdout.isatty() and not takes_standard_output(target):
        from gridwright.cli.terminal import print_grid

        print_grid(grid, sys.stdout)
    elif not is_kept:
        streams.show(str(grid))
        show_unseen(puzzle)
    if not found.fillable:
        streams.warn(["this pattern is legal, but no fill of it was found"])
    stops = counted(len(grid.bars), "bar") if grid.bars else counted(figures.blocks, "block")
    counts = f"{counted(figures.words, 'word')}, {stops}"
    streams.tell(f"{counts}; --seed {seed} makes it again.")
