"""`gridwright build`."""

import time
from dataclasses import replace

from gridwright.cli.design_options import ShapeOptions, design_rules, seed_or_random
from gridwright.cli.fill_report import report
from gridwright.cli.grid_options import RuleOptions
from gridwright.cli.live import cancel_on_interrupt, progress_line
from gridwright.cli.overwriting import refuse_to_overwrite
from gridwright.cli.saving import SaveOptions
from gridwright.cli.shared_options import Alternatives, At, First, Json, Theme, ThemeFile
from gridwright.cli.solve_options import SolveOptions, UnnumberedWishes
from gridwright.cli.streams import warn
from gridwright.cli.word_options import ListOptions
from gridwright.formats.theme_file import read_themes
from gridwright.model.wording import counted

_OFFERED = 3


def build(
    *,
    theme: Theme = None,
    theme_file: ThemeFile = None,
    at: At = None,
    alternatives: Alternatives = None,
    rules: RuleOptions,
    shape: ShapeOptions,
    lists: ListOptions,
    first: First = False,
    solving: SolveOptions,
    wishes: UnnumberedWishes,
    saving: SaveOptions,
    json: Json = False,
) -> int:
    """Make a filled grid from theme entries.

    It tries patterns for 30 seconds, or 120 for a Sunday grid, and shows the three cleanest.
    Only the best is saved, unless you give --alternatives.

    \b
    Example: gridwright build --theme "block party" --theme "cross references" --theme letterhead
    """
    began = time.perf_counter()
    refuse_to_overwrite("the theme file", [theme_file], saving.output)
    target = saving.result_file(json, lists)
    words = lists.load(solving.min_score)
    from_file, notes = read_themes(theme_file, words.language) if theme_file else ([], [])
    warn(notes)
    themes = [*(theme or ()), *from_file]
    options = replace(
        wishes.added_to(solving.options(words.language), words.language),
        rules=design_rules(rules),
        first=first,
        seed=seed_or_random(solving.seed),
        alternatives=(1 if first else _OFFERED) if alternatives is None else alternatives,
    )
    with progress_line() as progress:
        from gridwright.design.build import build as run

        with cancel_on_interrupt() as cancel:
            load = time.perf_counter() - began
            result = run(
                themes,
                words,
                options,
                pins=at or (),
                shape=shape.shape(),
                progress=progress,
                cancel=cancel,
            )
    if result.filled and len(result.alternatives) + 1 < (alternatives or 1):
        warn([f"found only {counted(len(result.alternatives) + 1, 'grid')} in the time"])
    return report(result, load, target, json, only_best=alternatives is None)
