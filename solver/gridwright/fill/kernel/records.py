"""The kernel's data: a `Network` that never changes and a `State` for each thread."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Records = NDArray[Any]
Integers = NDArray[np.int64]


def record(names: str, floats: str = "") -> np.dtype[Any]:
    fields = [(name, "i8") for name in names.split()] + [(name, "f8") for name in floats.split()]
    return np.dtype(fields, align=True)


NONE = -1

# A *place* is one position of one slot. A slot's places are consecutive from `first_place`.
# `letters`, `words` and `bitsets` are where its length begins in the index's tables, and `stride`
# and `row` are the padded sizes of one word and of one bitset there.
# A `partial` slot has `wild` cells, which it shares with no other slot.
SLOT = record("length first_place letters words bitsets stride row partial")
PLACE = record("slot position cell crossing")
CELL = record("place wild")
RULES = record("alphabet good_score weak_penalty avoid_near_duplicates required_letters")
REQUIRED = record("length rank")


class Network(NamedTuple):
    letters: NDArray[np.uint8]
    scores: NDArray[np.int32]
    stems: Integers
    bitsets: Integers
    slots: Records  # SLOT
    places: Records  # PLACE
    cells: Records  # CELL
    required: Records  # REQUIRED
    rules: Records  # one RULES


# A domain is the words that a slot may still hold. While it is large it is `blocks` 64-bit blocks
# at `start` in the bitset arena; once small, `blocks` is 0 and it is `size` rising ranks at `start`
# in the rank arena. `reason` is the set of decision levels that explain what it has lost.
DOMAIN = record("start blocks size best worth reason level slot")
CHOICES = record("letters reason level cell")

# What is still to be done for a slot, and what the search has learnt about it.
AGENDA = record("queued changed_positions shrunk active failures")

# A slot that is down to one word, with the keys that find its duplicates quickly.
PLACED = record("slot key runs")

# A decision (`cell` = `value`, or `slot` = `value`), and the stack heights to return to.
LEVEL = record("cell slot value bitset_top rank_top domain_trail choices_trail placed")

RUN = record(
    # The stacks. Levels up to `base_depth` are assumptions, which the search never undoes.
    "depth base_depth bitset_top rank_top domain_trail choices_trail placed queued"
    # The most that one level can add to each arena.
    " bitset_room rank_room"
    # Whether the last node failed, the levels to blame, and the least worth that is wanted.
    " failed conflict target"
    # Counters, and when they call for a pause or a restart.
    " decisions failures work random failure_limit restart_at restart_gap",
    # How strongly letter choice favours high scores, and the settings of window search.
    floats="greed temperature window_size",
)


class State(NamedTuple):
    run: Records  # one RUN
    domains: Records  # DOMAIN for each slot
    choices: Records  # CHOICES for each cell
    agenda: Records  # AGENDA for each slot
    lost: Integers  # for each place: the letters gone since its slot was revised
    queue: Integers
    placed: Records  # PLACED
    levels: Records  # LEVEL
    domain_trail: Records  # DOMAIN
    choices_trail: Records  # CHOICES
    bitset_arena: Integers
    rank_arena: NDArray[np.uint32]
    fill: Integers  # for each slot: its rank in the last fill found
    remembered: Integers  # for each cell: its letter in an area solved before a restart, as a set
    beliefs: NDArray[np.float32]  # [place, letter]: how well the letter suits the place's slot
    per_position: Integers  # scratch
    per_slot: NDArray[np.float64]  # scratch
    per_letter: NDArray[np.float32]  # scratch: [incoming or outgoing, position, letter]
