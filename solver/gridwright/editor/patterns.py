"""The job behind *Place blocks*, which completes the pattern round what is typed."""

from dataclasses import replace

from msgspec import Struct

from gridwright import api
from gridwright.editor.document import Document, document_of, grid_of
from gridwright.editor.inputs import FillInputs
from gridwright.editor.lanes import Call, Event
from gridwright.editor.wording import worded
from gridwright.model.cells import UNDECIDED
from gridwright.model.messages import InputError
from gridwright.model.puzzle import Puzzle

_SECONDS = 10.0


class Placing(Struct):
    document: Document
    seed: int = 0


def pattern(asked: Placing, call: Call) -> Event:
    """Choose blocks, or bars, that keep those there are and leave each typed word whole."""
    document, words = asked.document, call.desk.words(asked.document)
    grid, rules = api.editing.erased(grid_of(document)), document.rules
    start = api.editing.ready_for_blocks(grid, words, rules, document.typing)
    if not start.cells_with(UNDECIDED):
        raise InputError("no cell is left that could become a block")
    options = replace(
        call.desk.options(document),
        entry_ban={},
        entry_min_score={},
        seed=asked.seed,
        time_limit=_SECONDS,
    )
    found = api.designing.make_pattern(
        rules,
        start=start,
        words=words,
        options=options,
        progress=call.stage_teller(),
        cancel=call.cancel,
    )
    if found.grid is None:
        if call.cancel.is_set():
            return {"stopped": True}
        raise InputError(worded(found.reason or "no pattern was found in time; try again"))
    squares = document_of(Puzzle(found.grid), document.settings).squares
    is_sound = not FillInputs(document, call).misspelled(found.grid)
    return {"squares": squares, "fillable": found.fillable and is_sound}
