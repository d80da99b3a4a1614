"""`gridwright fill` and `suggest`."""

import time
from dataclasses import asdict, replace
from typing import Annotated, Any, cast

from gridwright import api
from gridwright.api import Options, PuzzleResult, Violation
from gridwright.api.saving import Destination
from gridwright.cli import streams
from gridwright.cli.arrowword import ArrowOptions, complete
from gridwright.cli.clue_options import ClueOptions
from gridwright.cli.flags import Alternatives, Dialect, First, Json, Limit, PuzzleFile, RuleOptions
from gridwright.cli.live import controls
from gridwright.cli.parameters import Argument, Option
from gridwright.cli.saving import SaveOptions
from gridwright.cli.series import Count, Run, check_one_kind_of_several
from gridwright.cli.solve_options import (
    EngineOption,
    FillOptions,
    ThemeOptions,
    Typing,
    warn_of_banned,
)
from gridwright.cli.streams import NO_SOLUTION, as_json, show, table, tell, warn
from gridwright.model.grid import Grid
from gridwright.model.messages import InputError

_WARNINGS_SHOWN = 5


def fill(
    puzzle: PuzzleFile,
    *,
    solving: FillOptions,
    first: First = False,
    engine: EngineOption = "auto",
    typing: Typing,
    refill: Annotated[
        list[str] | None,
        Option(metavar="PART", help="Empty this first: an entry (17A) or a region (0,0-4,4)."),
    ] = None,
    alternatives: Alternatives = None,
    count: Count = None,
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
    check_one_kind_of_several(count, alternatives)
    opened = api.opening.open_to_fill(puzzle, dialect.block, dialect.empty, solving.language)
    api.filling.compile_early()
    words, options = solving.prepared(
        british=rules.choice.is_british,
        first=first,
        engine=engine,
        refill=refill or (),
        alternatives=1 if alternatives is None else alternatives,
        add_blocks=add_blocks,
    )
    if isinstance(opened, api.opening.Placements):
        if typing != Typing() or replace(rules, max_words=None) != RuleOptions():
            raise InputError("a placement file takes no --set, --at or rules but --max-words")
        run = Run(count, saving.target(json, solving), solving.inputs, json, began)
        arrows = ArrowOptions(max_words=rules.max_words)
        return complete(opened, arrows, ThemeOptions(), solving, ClueOptions(), words, options, run)
    solving.check_suit(opened.puzzle)
    warn(opened.notes)
    text = "across-lite" if opened.kind == "across-lite" else "grid"
    target = saving.target(json, solving, text)
    if isinstance(target, Destination):
        api.saving.check_holds(target.kind, opened.puzzle.grid)
    placed = typing.into(opened.puzzle.grid, words.language)
    if placed.violation:
        tell("\n".join(placed.rows))
        code = _refuse(placed.grid, [placed.violation], json)
        tell(api.checking.why_not_typed(placed.grid, placed.violation))
        return code
    violations = rules.choice.broken_by(replace(opened.puzzle, grid=placed.grid))
    if violations and rules.rules:
        return _refuse(placed.grid, violations, json)
    _warn_of(violations)
    options = replace(options, rules=rules.choice.for_filling(placed.grid))
    run = Run(count, target, [*solving.inputs, ("the grid", puzzle)], json, began)
    typed: dict[str, Any] = {"grid": placed.grid, "spellings": typing.spellings}

    def make(words: "api.words.WordList", options: Options) -> PuzzleResult:
        with run.controls() as live:
            return api.filling.fill_puzzle(opened.puzzle, words, options, **typed, **live)

    def remark(result: PuzzleResult) -> None:
        warn_of_banned(result.grid, words)
        if result.puzzle.questions:
            tell("\n".join(api.quality_lines(cast("api.designing.Arrowword", result).quality)))

    return run.through(api.series.series(make, words, options, count or 1), remark)


def _warn_of(violations: list[Violation]) -> None:
    warn(violation.message for violation in violations[:_WARNINGS_SHOWN])
    if len(violations) > _WARNINGS_SHOWN:
        warn([f"and {len(violations) - _WARNINGS_SHOWN} more; gridwright check lists them"])


def _refuse(grid: Grid, violations: list[Violation], json: bool) -> int:
    tell("\n".join(violation.message for violation in violations))
    if json:
        show(as_json(api.checking.refusal_json(grid, violations)))
    return NO_SOLUTION


def suggest(
    puzzle: PuzzleFile,
    entry: Annotated[str, Argument(metavar="ENTRY", help="Such as 17A or 3D.")],
    *,
    limit: Limit = 20,
    solving: FillOptions,
    dialect: Dialect,
    json: Json = False,
) -> int:
    """List the best words for one entry, and whether the grid can be completed with each.

    'completes' and 'dead end' are proved, apart from hopeless areas elsewhere in the grid. A
    longer --time-limit than the usual 0.9 seconds settles more of those marked 'unknown'.
    Better words that are dead ends come on top of --limit.

    \b
    Example: gridwright suggest grid.txt 1A
    """
    api.filling.compile_early()
    words, options = solving.prepared()
    solving.check_suit(opened := dialect.open(puzzle, solving.language))
    grid = opened.grid
    name, limit = grid.slot(entry).name, limit or len(words)
    with controls() as live:
        found = api.filling.suggest(grid, name, words, options, limit=limit, **live)
    if json:
        show(as_json({"entry": name, "candidates": list(map(asdict, found))}))
    elif found:
        show(table(list(map(_row, found)), text_columns=4))
    verdicts = {one.verdict for one in found}
    if live["cancel"].is_set():
        return streams.INTERRUPTED
    if verdicts <= {"dead end"}:
        tell(f"No word for {name} completes the grid; gridwright fill says why.")
        return NO_SOLUTION
    return streams.DONE if "completes" in verdicts else streams.TIMED_OUT


def _row(one: "api.filling.Suggestion") -> list[str]:
    score, kills = "" if one.score is None else str(one.score), one.kills and f"kills {one.kills}"
    return [one.word, score, one.verdict, kills or ""]
