"""Stacks of long slots. They have so few fills that it pays to list them, each stack by itself.

A stack's letterings are listed in *rings* of ever less likely words. The few that survive
a short search are all that a search of the whole grid then has to combine."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.fill.kernel import tries
from gridwright.fill.kernel.records import Integers, Records
from gridwright.fill.kernel.search import EXHAUSTED, FOUND, LEFT_OUT
from gridwright.fill.problem import Fill
from gridwright.fill.search.budget import Task
from gridwright.fill.search.likelihood import Likelihood, Weights
from gridwright.fill.search.model import Model
from gridwright.fill.search.searcher import Searcher
from gridwright.system.arithmetic import exp

Letters = NDArray[np.uint8]

_LEAST_ROWS = 3
_LEAST_OVERLAP = 12
"""In open crossings that two rows share. Shorter stacks have fills enough for the usual search."""

_MOVES_PER_STEP, _LETTERINGS_PER_STEP = 200_000, 25
_COST_UNIT = 100
"""A word costs so much more than one that is e times as likely."""

_DEAREST = 30 * _COST_UNIT
_TYPICAL_WORDS = 2000  # The likeliest of each row, by which the columns are put in order.

_RING_GROWTH, _TELLING_STEPS = 1.7, 8
"""A ring goes through all those within it again, so one that takes little longer is too narrow."""

_LISTING_TURN = _FIRST_TURN = 4
"""In steps. Only the turn for combining grows, or else the survivors would outgrow it."""


def stacks_in(model: Model) -> list[list[int]]:
    """Groups of parallel slots that lie side by side for a long way."""
    problem = model.problem

    def active_crossings(slot: int) -> set[int]:
        return {x.other for x in problem.crossings[slot] if model.word_counts[x.other] != LEFT_OUT}

    rows = {
        slot: crossed
        for slot in problem.whole
        if model.word_counts[slot] != LEFT_OUT
        and len(crossed := active_crossings(slot)) >= _LEAST_OVERLAP
    }
    starts = {slot: problem.slots[slot].slot.cells[0] for slot in rows}
    lines = {
        slot: y if problem.slots[slot].slot.direction == "h" else x
        for slot, (x, y) in starts.items()
    }
    stacks: list[list[int]] = []
    for slot in sorted(rows, key=lines.__getitem__):
        for stack in stacks:
            is_next = lines[stack[-1]] + 1 == lines[slot]
            if is_next and len(rows[stack[-1]] & rows[slot]) >= _LEAST_OVERLAP:
                stack.append(slot)
                break
        else:
            stacks.append([slot])
    return [stack for stack in stacks if len(stack) >= _LEAST_ROWS]


class _Level(NamedTuple):
    """Of a trie."""

    letters: NDArray[np.uint64]  # for each node: the set that leads on from it
    first_children: Integers  # for each node: in the next level
    children: Integers  # for each word: the node of the next level that it goes on to


def _level(nodes: Integers, letters: Letters) -> _Level:
    """From each word's node and next letter."""
    sets, own = np.zeros(int(nodes.max()) + 1, np.uint64), np.uint64(1) << letters
    np.bitwise_or.at(sets, nodes, own)
    sizes = np.bitwise_count(sets).astype(np.int64)
    firsts = sizes.cumsum() - sizes
    return _Level(sets, firsts, firsts[nodes] + np.bitwise_count(sets[nodes] & own - np.uint64(1)))


def _trie(words: Letters, costs: Integers, start: int) -> Records:
    """Its nodes are numbered from `start`. The cheapest word must cost nothing."""
    nodes, paid, levels = np.zeros(len(words), np.int64), np.zeros_like(costs), []
    own = np.zeros(1, tries.NODE)
    for letters in words.T:
        level, start = _level(nodes, letters), start + len(own)
        own["letters"], own["first_child"] = (
            level.letters.view(np.int64),
            level.first_children + start,
        )
        levels.append(own)
        nodes = level.children
        own = np.zeros(nodes.max() + 1, tries.NODE)
        cheapest = np.full(len(own), costs.max())
        np.minimum.at(cheapest, nodes, costs)
        own["cost"][nodes], paid = cheapest[nodes] - paid, cheapest[nodes]
    return np.concatenate([*levels, own])


class _Crossing(NamedTuple):
    row: int
    position: int
    column: int
    position_in_column: int


def _costs_of(weights: Weights) -> Integers:
    """Return minus the logarithm of each weight's ratio to the first, in whole units of cost."""
    ratios = exp(np.arange(1, _DEAREST + 1) / -_COST_UNIT)
    return np.asarray(np.searchsorted(-ratios, -weights / weights[0], "right"), np.int64)


def _in_order(
    columns: dict[int, list[_Crossing]], rows: dict[int, Letters], pieces: dict[int, Letters]
) -> Task[list[_Crossing]]:
    """Column by column, and next the one that should leave the fewest letterings."""
    nodes = {row: np.zeros(len(words), np.int64) for row, words in rows.items()}

    def growth(column: int) -> float:
        chances = np.ones(len(pieces[column]))
        for crossing, letters in zip(columns[column], pieces[column].T, strict=True):
            sets = _level(nodes[crossing.row], rows[crossing.row][:, crossing.position]).letters
            has_letter = np.unpackbits(sets.view(np.uint8), bitorder="little").reshape(-1, 64)
            chances *= has_letter.mean(axis=0)[letters]
        return float(chances.cumsum()[-1]) if len(chances) else 0.0  # `sum` has no fixed order.

    left, order = list(columns), list[_Crossing]()
    while left:
        left.remove(column := min(left, key=growth))
        order += columns[column]
        for row, position, *_ in columns[column]:
            nodes[row] = _level(nodes[row], rows[row][:, position]).children
        yield
    return order


def _distinct(words: Letters) -> Letters:
    nodes = np.zeros(len(words), np.int64)
    for letters in words.T:
        nodes = _level(nodes, letters).children
    distinct = np.empty((nodes.max() + 1, words.shape[1]), np.uint8)
    distinct[nodes] = words
    return distinct


def _join(
    root: Searcher, stack: list[int], likelihood: Likelihood
) -> Task[tuple[tries.Join, Integers, int]]:
    """Return the join of the stack's tries, its cells in order, and a lettering's highest cost."""
    model, slots = root.model, root.model.problem.slots
    ranked = {row: likelihood.ranked(root, row) for row in stack}
    rows = {row: slots[row].table.letters[ranks] for row, (ranks, _) in ranked.items()}
    columns = defaultdict[int, list[_Crossing]](list)
    for row in rows:
        for crossing in model.problem.crossings[row]:
            if model.word_counts[crossing.other] != LEFT_OUT:
                columns[crossing.other].append(_Crossing(row, *crossing))
    pieces = {}
    for column, own in columns.items():
        words = slots[column].table.letters[root.domain(column)]
        pieces[column] = _distinct(words[:, [x.position_in_column for x in own]])
        yield
    likely = {row: words[:_TYPICAL_WORDS] for row, words in rows.items()}
    order = yield from _in_order(columns, likely, pieces)
    steps, nodes, dearest = np.zeros(len(order) + 1, tries.STEP), list[Records](), 0
    for slot in (*rows, *columns):
        side = "row" if slot in rows else "column"
        own_steps = [at for at, x in enumerate(order) if slot in (x.row, x.column)]
        if slot in rows:
            _, weights = ranked[slot]
            words = rows[slot][:, [order[at].position for at in own_steps]]
            costs = _costs_of(weights)
        else:
            words, costs = pieces[slot], np.zeros(len(pieces[slot]), np.int64)
        steps[side][own_steps[0]] = start = sum(map(len, nodes))
        steps[f"next_in_{side}"][own_steps] = [*own_steps[1:], len(order)]
        nodes.append(_trie(words, costs, start))
        dearest += int(costs.max())
        yield
    places = [model.net.slots[x.row]["first_place"] + x.position for x in order]
    join = tries.Join(np.concatenate(nodes), steps, np.zeros(1, tries.RING))
    return join, model.net.places["cell"][places], dearest


def letterings(model: Model, stack: list[int], likelihood: Likelihood) -> Iterator[Searcher | None]:
    """Yield a searcher that has assumed each lettering of the stack in turn, the likeliest first.

    Letterings that propagation refutes are left out. None is yielded as a pause.
    """
    root = Searcher(model, seed=0)
    if not root.settle():
        return
    join, cells, dearest = yield from _join(root, stack, likelihood)
    found = np.empty((_LETTERINGS_PER_STEP, len(cells)), np.uint8)
    first, least, width, previous = join.steps[0], 0, _COST_UNIT, 0
    row, column = join.nodes["letters"][[first["row"], first["column"]]]
    while least <= dearest:
        join.ring[0], first["untried"] = (least, least + width - 1, 0), row & column
        least, steps = least + width, 0
        while join.ring[0]["depth"] != tries.FINISHED:
            for letters in found[: tries.list_letterings(join, found, _MOVES_PER_STEP)]:
                if root.assume(cells, letters):
                    steps += 1
                    yield root
            steps += 1
            yield None
        if previous >= _TELLING_STEPS and steps < _RING_GROWTH * previous:
            width *= 2
        previous = steps


class _Stack:
    def __init__(self, model: Model, rows: list[int], likelihood: Likelihood) -> None:
        self.lock = threading.Lock()
        self.steps = self.survivors = 0
        self.words = {row: set[int]() for row in rows}  # Those of the survivors.
        self.is_listed = False
        self._letterings = letterings(model, rows, likelihood)

    def step(self) -> None:
        self.steps += 1
        try:
            if assumed := next(self._letterings):
                self._examine(assumed)
        except StopIteration:
            self.is_listed = True

    def _examine(self, assumed: Searcher) -> None:
        """A lettering survives unless a short search refutes it."""
        domains = {row: assumed.domain(row).tolist() for row in self.words}
        assumed.state.agenda["failures"] = 0  # So that it begins beside this stack.
        if assumed.advance() != EXHAUSTED:
            # Other threads read these meanwhile, so the sets are new and the count comes last.
            self.words = {row: ranks.union(domains[row]) for row, ranks in self.words.items()}
            self.survivors += 1


class Stacks:
    """Threads share the listing of a model's stacks."""

    def __init__(self, model: Model, stacks: list[list[int]], likelihood: Likelihood) -> None:
        self._model = model
        self._stacks = [_Stack(model, rows, likelihood) for rows in stacks]
        self._barren = 0  # With so many survivors in all, there is no fill.

    def search(self, searcher: Searcher) -> Task[Fill | None]:
        """A fill, or None when it is proved that none exists."""
        stacks, turn = self._stacks, _FIRST_TURN
        while True:
            for _ in range(_LISTING_TURN):
                self._list_a_little()
                yield
            are_listed = [stack.is_listed for stack in stacks]
            survivors = [stack.survivors for stack in stacks]
            if any(
                is_listed and not count
                for is_listed, count in zip(are_listed, survivors, strict=True)
            ):
                return None
            if all(survivors) and sum(survivors) > self._barren:
                searcher.start(self._among_survivors())
                for _ in range(turn):
                    if (outcome := searcher.advance()) == FOUND:
                        return searcher.fill
                    yield
                    if outcome == EXHAUSTED:
                        self._barren = max(self._barren, sum(survivors))
                        break
                else:
                    turn *= 2
            if all(are_listed) and sum(survivors) <= self._barren:
                return None

    def _list_a_little(self) -> None:
        """Of the stack that has had the least time for its survivors, if no other thread has it."""
        for stack in sorted(self._stacks, key=lambda x: x.steps * (1 + x.survivors)):
            if not stack.is_listed and stack.lock.acquire(blocking=False):
                stack.step()
                stack.lock.release()
                return

    def _among_survivors(self) -> Model:
        words = (item for stack in self._stacks for item in stack.words.items())
        slots = self._model.problem.slots
        return self._model.among(
            {row: slots[row].table.bitset(np.array(list(ranks), np.intp)) for row, ranks in words}
        )
