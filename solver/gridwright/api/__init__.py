"""What a front end may use: a function for each job that a user has, and the terms of those.

Each loads when it is first used, as in `api.filling.solve(...)`, since some take a second.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_JOBS = """bench building checking clues criss_crossing designing editing enumerating filling
    folder opening personal pix reviewing saving series topics words"""
_TERMS = {
    "fill.options": "MAX_THREADS Engine NearDuplicates Options Style",
    "words.audience": "Audience",
    "clues.levels": "Difficulty",
    "clues.llm.server": "LanguageModel",
    "design.clueing": "Clueing",
    "fill.result": """Entry Progress PuzzleResult Region Remedy Result cells_of_note summary
        typed_cells""",
    "layout.plan": "Shape",
    "render.paper": "Paper Printing",
    "rules.arrowword": "quality_lines",
    "rules.construction": "Statistics Violation check statistics_of",
    "rules.inferring": "RuleChoice",
    "rules.placing": "Placed",
    "rules.presets": "Checking Preset Rules",
    "system.machine": "give_way",
    "system.parallel": "Ended Worker",
    "system.saving": "cache_warnings",
}

if TYPE_CHECKING:
    from gridwright.clues.levels import Difficulty
    from gridwright.clues.llm.server import LanguageModel
    from gridwright.design.clueing import Clueing
    from gridwright.fill.options import MAX_THREADS, Engine, NearDuplicates, Options, Style
    from gridwright.fill.result import (
        Entry,
        Progress,
        PuzzleResult,
        Region,
        Remedy,
        Result,
        cells_of_note,
        summary,
        typed_cells,
    )
    from gridwright.layout.plan import Shape
    from gridwright.render.paper import Paper, Printing
    from gridwright.rules.arrowword import quality_lines
    from gridwright.rules.construction import Statistics, Violation, check, statistics_of
    from gridwright.rules.inferring import RuleChoice
    from gridwright.rules.placing import Placed
    from gridwright.rules.presets import Checking, Preset, Rules
    from gridwright.system.machine import give_way
    from gridwright.system.parallel import Ended, Worker
    from gridwright.system.saving import cache_warnings
    from gridwright.words.audience import Audience

    from . import (
        bench,
        building,
        checking,
        clues,
        criss_crossing,
        designing,
        editing,
        enumerating,
        filling,
        folder,
        opening,
        personal,
        pix,
        reviewing,
        saving,
        series,
        topics,
        words,
    )
else:

    def __getattr__(name):
        if name in _JOBS.split():
            return import_module(f"{__name__}.{name}")
        for module, terms in _TERMS.items():
            if name in terms.split():
                return getattr(import_module(f"gridwright.{module}"), name)
        raise AttributeError(f"{__name__} has no {name}")
