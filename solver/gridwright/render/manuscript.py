"""A submission as editors ask for it: contact details, the filled grid, then clues by answers."""

from collections.abc import Sequence
from dataclasses import replace

from gridwright.model.grid import Slot
from gridwright.model.messages import counted
from gridwright.model.puzzle import Puzzle, spelled
from gridwright.render import drawing
from gridwright.render.diagram import Diagram
from gridwright.render.paper import Paper
from gridwright.render.sheet import Sheets, dotted, headings_of

MANUSCRIPT_MARGIN, _SIZE, _LARGEST_CELL = 64.0, 11.0, 44.0
_NUMBER_ROOM, _ANSWER_GAP = 30.0, 18.0
_STEP = _SIZE * drawing.LEADING
_ROWS_KEPT_TOGETHER = 4


def manuscript_pages(
    puzzle: Puzzle, faces: drawing.Typefaces, paper: Paper, is_picture: bool, contact: Sequence[str]
) -> list[drawing.Page]:
    sheets, grid = Sheets(paper, faces, is_picture, MANUSCRIPT_MARGIN), puzzle.grid
    for line in dict.fromkeys([puzzle.author, *contact]):
        sheets.write(line, _SIZE)
    sheets.y += 20
    sheets.write(puzzle.title, 17, "Bold")
    sheets.write(
        f"{grid.width}×{grid.height}, {counted(len(grid.slots), 'word')}", 10, colour=drawing.GREY
    )
    sheets.write_notes(puzzle, 10)
    sheets.y += 14
    sheets.leave_room_for_grid(0.7)
    side = min(_LARGEST_CELL, sheets.room / grid.width, (sheets.bottom - sheets.y) / grid.height)
    left = (sheets.width - side * grid.width) / 2
    plain = replace(puzzle, diagramless=False, questions={}, solution_cells=())
    diagram = Diagram(plain, faces, left, sheets.y, side)
    sheets.pages[-1].shapes += diagram.shapes(grid.white_cells)
    sheets.y += side * grid.height + 30
    if not is_picture:
        sheets.turn()
    _list_clues(puzzle, sheets)
    return sheets.finish(dotted(puzzle.author, puzzle.title, puzzle.copyright))


def _list_clues(puzzle: Puzzle, sheets: Sheets) -> None:
    def answer(slot: Slot) -> str:
        return " ".join(" / ".join(spelled(puzzle, part)) for part in puzzle.slots_of(slot))

    answers = {slot: drawing.glyphs_of(answer(slot), sheets.faces) for slot in puzzle.grid.slots}
    answer_room = min(
        _SIZE * max(map(drawing.width_of, answers.values()), default=0) + 1, sheets.room / 2
    )
    clue_room = sheets.room - answer_room - _NUMBER_ROOM - _ANSWER_GAP
    lefts = sheets.margin, sheets.margin + _NUMBER_ROOM, sheets.width - sheets.margin - answer_room
    for direction, heading in headings_of(puzzle).items():
        if sheets.y + 5 * _STEP > sheets.bottom:
            sheets.turn()
        sheets.write(heading.upper(), _SIZE, "Bold")
        for slot in puzzle.grid.slots_going(direction):
            parts: tuple[Sequence[drawing.Line], ...] = (
                [drawing.glyphs_of(str(slot.number), sheets.faces)],
                drawing.wrapped(
                    drawing.glyphs_of(puzzle.shown(slot), sheets.faces), clue_room / _SIZE
                ),
                drawing.wrapped(answers[slot], answer_room / _SIZE),
            )
            sheets.y += _STEP  # Double spacing leaves room for an editor's pen.
            _write_side_by_side(sheets, lefts, parts)
        sheets.y += 2 * _STEP


def _write_side_by_side(
    sheets: Sheets, lefts: Sequence[float], parts: Sequence[Sequence[drawing.Line]]
) -> None:
    rows = max(map(len, parts))
    for row in range(rows):
        needed = min(rows, _ROWS_KEPT_TOGETHER) if row == 0 else 1
        if sheets.y + _STEP * needed > sheets.bottom:
            sheets.turn()
        for left, lines in zip(lefts, parts, strict=True):
            sheets.pages[-1].shapes += drawing.paragraph(
                lines[row : row + 1], left, sheets.y, _SIZE
            )
        sheets.y += _STEP
