"""What a front end may use: a function for each job that a user has, and the terms of those.

The modules load when first used, as in `api.filling.solve(...)`, since some take a second.
"""

from typing import TYPE_CHECKING

import lazy_loader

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

if TYPE_CHECKING:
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
        words,
    )

_JOBS = """bench building checking clues criss_crossing designing editing enumerating filling
    folder opening personal pix reviewing saving series words"""
__getattr__, __dir__, _ = lazy_loader.attach(__name__, _JOBS.split())
