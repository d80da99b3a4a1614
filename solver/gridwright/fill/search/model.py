"""A problem in the kernel's terms."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from gridwright.fill.kernel import records
from gridwright.fill.kernel.records import NONE, Integers, Network, Records
from gridwright.fill.kernel.search import LEFT_OUT
from gridwright.fill.problem import OpenSlot, Problem
from gridwright.model.grid import WILD, Cell
from gridwright.words.index import Ranks, WordIndex, blocks_for, padded, stem_key
from gridwright.words.parse import MAX_WORD_LENGTH
from gridwright.words.stems import SHARED_RUN, runs


@dataclass(frozen=True, eq=False)
class Model:
    """The network, and the domains from which a search starts."""

    problem: Problem
    net: Network
    positions: list[Cell]  # for each cell: where it is in the grid
    letters: Integers  # for each cell: the set that it may hold
    word_counts: list[int]  # for each slot: how many words pass its floor
    excluded: Integers  # pairs of a slot and a rank
    chosen: Mapping[int, int]  # ranks that slots must have

    def only(self, slots: Collection[int]) -> "Model":
        """A relaxation: the other slots are ignored, and so are wishes that they might fulfil."""
        counts = [count if at in slots else LEFT_OUT for at, count in enumerate(self.word_counts)]
        rules = self.net.rules.copy()
        rules["required_letters"] = 0
        net = self.net._replace(required=self.net.required[:0], rules=rules)
        return replace(self, net=net, word_counts=counts)

    def good_in(self, slots: Collection[int]) -> "Model":
        """The model in which these slots cannot be weak."""
        counts = list(self.word_counts)
        for slot in slots:
            counts[slot] = min(counts[slot], self.problem.good_counts[slot])
        return replace(self, word_counts=counts)

    def without(self, ranks: Mapping[int, Ranks]) -> "Model":
        """The model in which each of these slots lacks these words."""
        return replace(self, excluded=np.concatenate([self.excluded, _pairs(ranks)]))

    def choosing(self, ranks: Mapping[int, int]) -> "Model":
        """The model in which each of these slots has this word."""
        return replace(self, chosen={**self.chosen, **ranks})


def _pairs(ranks: Mapping[int, Ranks]) -> Integers:
    slots = np.repeat(np.array(list(ranks), np.int64), [len(own) for own in ranks.values()])
    return np.column_stack([slots, np.concatenate([slots[:0], *ranks.values()])])


def letter_mask(index: WordIndex, letters: str | None) -> int:
    """A set of letters as the signed 64-bit integer that the kernel holds."""
    if letters is None:
        mask = (1 << len(index.alphabet)) - 1
    else:
        mask = sum(1 << index.codes[letter] for letter in set(letters) if letter in index.codes)
    return int(np.uint64(mask).view(np.int64))


def build_model(problem: Problem) -> Model:
    index, slots = problem.index, _slot_records(problem)
    places, origins = _places_and_cells(problem, slots)
    positions = [problem.slots[slot].cells[position] for slot, position in origins]
    patterns = [problem.slots[slot].pattern[position] for slot, position in origins]
    cells = np.zeros(len(origins), records.CELL)
    first_places = slots["first_place"].tolist()
    cells["place"] = [first_places[slot] + position for slot, position in origins]
    cells["wild"] = [problem.grid[cell] == WILD for cell in positions]
    net = Network(
        *index.tables,
        slots=slots,
        places=places,
        cells=cells,
        required=_required_records(problem, len(cells)),
        rules=_rules_record(problem),
    )
    masks = {pattern: letter_mask(index, pattern) for pattern in set(patterns)}
    floors = [(slot.length, slot.min_score) for slot in problem.slots]
    counts = {floor: index.count_from(*floor) for floor in set(floors)}
    return Model(
        problem,
        net,
        positions=positions,
        letters=np.array([masks[pattern] for pattern in patterns], np.int64),
        word_counts=[counts[floor] for floor in floors],
        excluded=_pairs(dict(enumerate(excluded_ranks(problem)))),
        chosen={},
    )


def _slot_records(problem: Problem) -> Records:
    index, starts = problem.index, problem.index.starts.tolist()
    slots, first_place = [], 0
    for slot in problem.slots:
        # No word is longer, so a slot that is gets the empty domain of length 0.
        length = slot.length if slot.length <= MAX_WORD_LENGTH else 0
        letters, words, _, bitsets = starts[length]
        stride, row_blocks = padded(length), blocks_for(index.counts[length])
        slots.append(
            (length, first_place, letters, words, bitsets, stride, row_blocks, slot.is_partial)
        )
        first_place += stride  # Places are padded as words are.
    return np.array(slots, records.SLOT)


def _places_and_cells(problem: Problem, slots: Records) -> tuple[Records, list[tuple[int, int]]]:
    """The places, and for each cell the slot and the position of its first place."""
    lengths, firsts, strides = (slots[x].tolist() for x in ("length", "first_place", "stride"))
    cell_of, crossing_of = [NONE] * sum(strides), [NONE] * sum(strides)
    origins: list[tuple[int, int]] = []
    for slot, (length, first) in enumerate(zip(lengths, firsts, strict=True)):
        for crossing in problem.crossings[slot] if length else ():
            if crossing.other < slot and lengths[crossing.other]:
                place = first + crossing.position
                earlier = firsts[crossing.other] + crossing.other_position
                cell_of[place] = cell_of[earlier]
                crossing_of[place], crossing_of[earlier] = earlier, place
        for position in range(length):
            if cell_of[first + position] == NONE:
                cell_of[first + position] = len(origins)
                origins.append((slot, position))
    places = np.zeros(len(cell_of), records.PLACE)
    places["slot"] = np.repeat(np.arange(len(slots)), slots["stride"])
    places["position"] = np.arange(len(places)) - slots["first_place"][places["slot"]]
    places["cell"], places["crossing"] = cell_of, crossing_of
    return places, origins


def _required_records(problem: Problem, cells: int) -> Records:
    index, letters = problem.index, set(problem.required_letters)
    required = [(len(word), index.rank(word)) for word in problem.required]
    if len(letters) > cells or not letters <= index.codes.keys():
        required.append((NONE, 0))  # A wish that no slot can meet, so the search fails at once.
    return np.array(required, records.REQUIRED)


def _rules_record(problem: Problem) -> Records:
    rules = np.zeros(1, records.RULES)
    rules["alphabet_size"] = len(problem.index.alphabet)
    rules["good_score"], rules["weak_penalty"] = problem.good_score, problem.weak_penalty
    rules["avoid_near_duplicates"] = problem.avoid_near_duplicates
    rules["required_letters"] = letter_mask(problem.index, problem.required_letters)
    return rules


def excluded_ranks(problem: Problem) -> list[Ranks]:
    """For each slot: banned words, typed entries and, if they are avoided, their relatives."""
    index = problem.index

    @cache
    def everywhere(length: int, is_partial: bool) -> Ranks:
        taken = () if is_partial else problem.typed
        ranks = _ranks_of(index, [*problem.banned, *taken], length)
        if problem.avoid_near_duplicates and taken:
            return np.concatenate([ranks, *_relatives(index, taken, length)])
        return ranks

    def for_slot(slot: OpenSlot) -> Ranks:
        ranks = everywhere(slot.length, slot.is_partial)
        return (
            np.append(ranks, _ranks_of(index, slot.banned, slot.length)) if slot.banned else ranks
        )

    return list(map(for_slot, problem.slots))


def _ranks_of(index: WordIndex, words: Collection[str], length: int) -> Ranks:
    ranks = [index.rank(word) for word in words if len(word) == length]
    return np.array([rank for rank in ranks if rank is not None], np.intp)


def _relatives(index: WordIndex, words: Collection[str], length: int) -> list[Ranks]:
    stems = [stem_key(index, word) for word in words]
    found = [np.isin(index.shelf(length).stems, stems).nonzero()[0]]
    for run in {run for word in words for run in runs(word)}:
        for start in range(length - SHARED_RUN + 1):
            pattern: list[str | None] = [None] * length
            pattern[start : start + SHARED_RUN] = run
            found.append(index.matching(pattern))
    return found
