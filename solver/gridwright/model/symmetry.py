"""The symmetries of a block pattern."""

from typing import Literal, get_args

from gridwright.model.grid import Cell

Symmetry = Literal["180", "90", "left-right", "top-bottom", "diagonal", "antidiagonal", "none"]
SYMMETRIES: tuple[Symmetry, ...] = get_args(Symmetry)
NEEDS_A_SQUARE: tuple[Symmetry, ...] = ("90", "diagonal", "antidiagonal")


def name_of(symmetry: Symmetry) -> str:
    return f"{symmetry}{'°' * symmetry.isdigit()} symmetry"


def partners(symmetry: Symmetry, cell: Cell, width: int, height: int) -> set[Cell]:
    """The cells that must be blocks whenever this one is, itself included."""
    return {cell, *images(symmetry, cell, width, height)}


def images(symmetry: Symmetry, cell: Cell, width: int, height: int) -> list[Cell]:
    """Where each turn or reflection takes the cell."""
    x, y = cell
    far_x, far_y = width - 1 - x, height - 1 - y
    found: dict[Symmetry, list[Cell]] = {
        "180": [(far_x, far_y)],
        "90": [(far_y, x), (far_x, far_y), (y, far_x)],
        "left-right": [(far_x, y)],
        "top-bottom": [(x, far_y)],
        "diagonal": [(y, x)],
        "antidiagonal": [(far_y, far_x)],
        "none": [],
    }
    return found[symmetry]
