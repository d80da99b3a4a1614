"""Which way a cell with several answers is read, where a file's spelling leaves that open."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from gridwright.model.cells import Accepted, every_answer, slashed
from gridwright.model.grid import Cell, Direction, Slot, reading_order
from gridwright.model.messages import cells_listed

_MOST_READINGS = 100  # Of the start of one answer.


def as_stated(
    accepted: Mapping[Cell, Accepted],
    letters: Mapping[Cell, str],
    stated: Iterable[tuple[Slot, Sequence[str]]],
) -> dict[Cell, Accepted]:
    """For the cells whose two entries both have their answers spelled out."""
    used = defaultdict[tuple[Cell, Direction], set[str]](set)
    for slot, answers in stated:
        choices = [
            every_answer(accepted[x]) if x in accepted else (letters[x],) for x in slot.cells
        ]
        for answer in answers:
            for cell, part in zip(slot.cells, parts_of(answer, choices), strict=False):
                used[cell, slot.direction].add(part)
    settled = {}
    for cell, own in accepted.items():
        across, down = (
            tuple(x for x in every_answer(own) if x in used[cell, way]) for way in ("h", "v")
        )
        is_as_written = set(across) <= set(own.across) and set(down) <= set(own.down)
        if across and down and own.across != own.down and is_as_written:
            settled[cell] = own
        elif across and down:
            is_directed = sorted(across + down) == sorted(every_answer(own))
            settled[cell] = (
                Accepted(across, down) if is_directed else Accepted(*[every_answer(own)] * 2)
            )
    return settled


def parts_of(answer: str, choices: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """The choice for each cell that spells the answer, or nothing."""
    readings: dict[str, tuple[str, ...]] = {answer.upper().replace(" ", "").replace("|", ""): ()}
    for own in choices:
        readings = {
            rest.removeprefix(part): (*parts, part)
            for rest, parts in list(readings.items())[:_MOST_READINGS]
            for part in own
            if rest.startswith(part)
        }
    return readings.get("", ())


def how_guessed(guessed: Mapping[Cell, Accepted]) -> list[str]:
    """A note for each kind, with its first cell as the example."""
    notes = []
    for is_directed in (False, True):
        cells = [x for x, own in guessed.items() if (own.across != own.down) == is_directed]
        if cells := sorted(cells, key=reading_order):
            own = guessed[cells[0]]
            either = f"{' or '.join(every_answer(own))}, both across and down"
            reading = f"{own.across[0]} across and {own.down[0]} down" if is_directed else either
            notes.append(f"two answers at {cells_listed(cells, 3)}: {slashed(own)} is {reading}")
    return notes
