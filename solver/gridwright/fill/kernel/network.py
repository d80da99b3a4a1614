"""A problem in the kernel's terms."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np

from gridwright.fill.candidates import excluded_ranks
from gridwright.fill.kernel import records
from gridwright.fill.kernel.records import NONE, Integers, Network
from gridwright.fill.kernel.start import LEFT_OUT
from gridwright.fill.problem import Problem
from gridwright.model.grid import WILD, Cell
from gridwright.words.index import Ranks, WordIndex, blocks_for, padded
from gridwright.words.parse import MAX_WORD_LENGTH


@dataclass(frozen=True, eq=False)
class Model:
    """The network, and the domains from which a search starts."""

    problem: Problem
    net: Network
    positions: list[Cell]  # for each cell: where it is in the grid
    letters: Integers  # for each cell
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

    def limited(self, counts: Mapping[int, int]) -> "Model":
        """The model in which these slots have no more than their best so many words."""
        limited = [min(count, counts.get(at, count)) for at, count in enumerate(self.word_counts)]
        return replace(self, word_counts=limited)

    def good_in(self, slots: Collection[int]) -> "Model":
        """The model in which these slots cannot be weak."""
        return self.limited({slot: self.problem.good_counts[slot] for slot in slots})

    def without(self, ranks: Mapping[int, Ranks]) -> "Model":
        return replace(self, excluded=np.concatenate([self.excluded, _pairs(ranks)]))

    def choosing(self, ranks: Mapping[int, int]) -> "Model":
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
    return mask - (mask >> 63 << 64)


def build_model(problem: Problem) -> Model:
    index = problem.index
    starts = index.starts.tolist()
    slots, patterns, positions = [], [], []
    cells: list[tuple[int, bool]] = []
    places: list[list[int]] = []
    for number, slot in enumerate(problem.slots):
        # No word is longer, so a slot that is gets the empty domain of length 0.
        length = slot.length if slot.length <= MAX_WORD_LENGTH else 0
        letters, words, _, bitsets = starts[length]
        row = blocks_for(index.counts[length])
        slots.append(
            (length, len(places), letters, words, bitsets, padded(length), row, slot.is_partial)
        )
        own = [[number, position, NONE, NONE] for position in range(padded(length))]
        for crossing in problem.crossings[number] if length else ():
            if crossing.other < number and slots[crossing.other][0]:
                other = slots[crossing.other][1] + crossing.other_position
                own[crossing.position][2:] = places[other][2], other
                places[other][3] = len(places) + crossing.position
        for position in range(length):
            if own[position][2] == NONE:
                own[position][2] = len(cells)
                cells.append((len(places) + position, problem.grid[slot.cells[position]] == WILD))
                patterns.append(slot.pattern[position])
                positions.append(slot.cells[position])
        places += own
    rules = (
        len(index.alphabet),
        problem.good_score,
        problem.weak_penalty,
        problem.avoid_near_duplicates,
        letter_mask(index, problem.required_letters),
    )
    required = [(len(word), index.rank(word)) for word in problem.required]
    letters_wanted = set(problem.required_letters)
    if len(letters_wanted) > len(cells) or not letters_wanted <= index.codes.keys():
        required.append((NONE, 0))  # A wish that no slot can meet, so the search fails at once.
    net = Network(
        *index.tables,
        slots=np.array(slots, records.SLOT),
        places=np.array(places, np.int64).ravel().view(records.PLACE),
        cells=np.array(cells, records.CELL),
        required=np.array(required, records.REQUIRED),
        rules=np.array([rules], records.RULES),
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
