"""The words that fit one entry, in the order in which a constructor would try them."""

import fnmatch
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from gridwright.fill.analyse import Analysis, ranks_left
from gridwright.fill.problem import written_into
from gridwright.fill.request import Request
from gridwright.model.cells import is_typed
from gridwright.model.grid import Cell, Slot
from gridwright.model.spelling import spell
from gridwright.system.arithmetic import log
from gridwright.words.index import Ranks

_SAMPLE_SIZE = 2000  # Of a crossing entry's words, to tell how common each letter is there.


class Candidates(NamedTuple):
    """Each list has the best first."""

    alive: list[str]  # Every crossing still has a word that goes with each of these.
    dead: list[str]  # These fit the letters typed, but are proved to leave no fill.
    more: int  # How many further ones are alive.
    places: dict[Cell, int]  # For each cell that a candidate would write: its place in the word.


def candidates_for(
    request: Request,
    slot: Slot,
    left: Analysis,
    pencilled: Mapping[Cell, str],
    query: str,
    limit: int,
) -> Candidates:
    """`query` is letters that a word has in a row or, with `.`, `?` or `*`, a pattern for it."""
    open_slot = request.open_slot(slot)
    table, fitting = open_slot.table, ranks_left(request, slot, {})
    if query.strip():
        matches = _matcher(query, request.words.language)
        fitting = fitting[np.fromiter(map(matches, table.words(fitting)), bool, len(fitting))]
    has_hope = all(left.counts[other.name] for other in written_into(request.grid, slot))
    surviving = ranks_left(request, slot, left.letters) if has_hope else fitting[:0]
    is_alive = np.isin(fitting, surviving)
    alive, dead = fitting[is_alive], fitting[~is_alive]
    places = {x: at for at, x in enumerate(open_slot.cells) if not is_typed(request.grid[x])}
    best = _best(request, slot, alive, places, left, pencilled, limit)
    room = max(limit - len(alive), limit // 8)
    return Candidates(table.words(best), table.words(dead[:room]), len(alive) - len(best), places)


def _best(
    request: Request,
    slot: Slot,
    ranks: Ranks,
    places: Mapping[Cell, int],
    left: Analysis,
    pencilled: Mapping[Cell, str],
    limit: int,
) -> Ranks:
    """By value. Thousands may share one, so then come those that keep the most of the fill, and
    then those that leave their crossings the most words."""
    if not len(ranks):
        return ranks
    table = request.open_slot(slot).table
    ranks = np.union1d(ranks[:limit], ranks[table.values[ranks] == table.values[ranks[:limit][-1]]])
    letters, kept, room = table.letters[ranks], np.zeros(len(ranks)), np.zeros(len(ranks))
    for cell in places.keys() & pencilled.keys():
        kept += letters[:, places[cell]] == table.code(pencilled[cell])
    for other in request.grid.slots:
        if other == slot or not left.counts[other.name]:
            continue
        for cell in places.keys() & other.cells:
            crossing, own = request.open_slot(other), ranks_left(request, other, left.letters)
            sample = own[:: len(own) // _SAMPLE_SIZE + 1]
            column = crossing.table.letters[sample, crossing.cells.index(cell)]
            counts = np.bincount(column, minlength=len(table.alphabet))
            logarithms = np.array([log(1 + count) for count in counts.tolist()])
            room += logarithms[letters[:, places[cell]]]
    return ranks[np.lexsort((-room, -kept, -table.values[ranks], ranks >= table.good))[:limit]]


def _matcher(query: str, language: str) -> Callable[[str], object]:
    marks = {".": "?", "_": "?", "?": "?", "*": "*"}
    glob = "".join(marks.get(x) or spell(x, language) or "#" * x.isalnum() for x in query)
    return re.compile(fnmatch.translate(glob if marks.keys() & set(query) else f"*{glob}*")).match
