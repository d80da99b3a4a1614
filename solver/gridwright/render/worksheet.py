"""A criss-cross for a class: a name line, the grid in the middle, a word bank, and the clues."""

from dataclasses import replace

from gridwright.model.puzzle import WORD_BANK, Puzzle, word_bank_of
from gridwright.render import drawing
from gridwright.render.diagram import Diagram
from gridwright.render.newspaper import Column, Flow, Spot, items_of, sheets_for
from gridwright.render.paper import Paper
from gridwright.render.sheet import Sheets, blanks_of

_LARGEST_CELL = 32.0
_TRIES = ((24, 12), (22, 11), (20, 10.5), (18, 10), (17, 9))
"""The least side of a cell, and the size of type, with which it may all fit one page."""
_SIZE_ON_SEVERAL_PAGES = 11
_GAP, _PADDING, _RULE = 18.0, 8.0, 0.6
_BANK_TINT = "#EEEEEE"
_BLANK_SHARES = 0.6, 0.4


def worksheet_pages(
    puzzle: Puzzle, faces: drawing.Typefaces, paper: Paper, is_picture: bool
) -> list[drawing.Page]:
    sheets, grid = sheets_for(puzzle, faces, paper, is_picture), puzzle.grid
    _write_blanks(sheets, blanks_of(puzzle))
    sheets.heading(replace(puzzle, details={**puzzle.details, WORD_BANK: ""}), puzzle.title)
    sheets.leave_room_for_grid()
    items = items_of(puzzle, faces, puzzle.shown) if puzzle.clues else []
    bank = [drawing.glyphs_of(word, faces) for word in word_bank_of(puzzle)]
    widest = min(_LARGEST_CELL, sheets.room / grid.width)
    room, width = sheets.bottom - sheets.y, (sheets.room - _GAP) / 2
    for least_side, size in _TRIES:
        spots = _spots(Flow(items, width, size), _columns(sheets, 0, 1, room))
        below = max((spot.bottom for spot in spots or ()), default=0) + 2 * size
        below += _GAP + _bank_height(bank, sheets, size)
        side = min(widest, (room - below) / grid.height)
        if spots is not None and side >= min(least_side, widest):
            break
    else:
        side, size = min(widest, room / grid.height), _SIZE_ON_SEVERAL_PAGES
    diagram = Diagram(puzzle, faces, (sheets.width - side * grid.width) / 2, sheets.y, side)
    sheets.pages[-1].shapes += diagram.shapes(puzzle.revealed)
    sheets.y += side * grid.height + _GAP
    _write_bank(sheets, bank, size)
    _write_clues(sheets, Flow(items, width, size))
    return sheets.finish(puzzle.copyright)


def _write_blanks(sheets: Sheets, labels: tuple[str, ...]) -> None:
    x, baseline, shapes = sheets.margin, sheets.y + 14, sheets.pages[-1].shapes
    for label, share in zip(labels, _BLANK_SHARES, strict=True):
        glyphs = drawing.glyphs_of(label, sheets.faces)
        shapes += drawing.labels(glyphs, x, baseline, 11, drawing.GREY)
        start, x = x + 11 * drawing.width_of(glyphs) + 6, x + share * (sheets.room + _GAP)
        shapes.append(drawing.Box(start, baseline + 2, x - _GAP - start, _RULE, drawing.GREY))
    sheets.y = baseline + _GAP


def _bank_columns(bank: list[list[drawing.Glyph]], sheets: Sheets, size: float) -> int:
    widest = size * (max(map(drawing.width_of, bank), default=0) + 1.2)
    return max(int((sheets.room - 2 * _PADDING) / widest), 1)


def _bank_height(bank: list[list[drawing.Glyph]], sheets: Sheets, size: float) -> float:
    rows = -(-len(bank) // _bank_columns(bank, sheets, size))
    return rows * size * 1.35 + 2 * _PADDING + _GAP if bank else 0


def _write_bank(sheets: Sheets, bank: list[list[drawing.Glyph]], size: float) -> None:
    """In a box, down its columns. A long one goes on in another on the next page."""
    columns, step = _bank_columns(bank, sheets, size), size * 1.35
    if bank and sheets.y + _bank_height(bank, sheets, size) - _GAP > sheets.bottom:
        sheets.turn()
    while bank:
        rows = min(-(-len(bank) // columns), int((sheets.bottom - sheets.y - 2 * _PADDING) / step))
        shapes, height = sheets.pages[-1].shapes, rows * step + 2 * _PADDING
        shapes.append(drawing.Box(sheets.margin, sheets.y, sheets.room, height, _BANK_TINT))
        used = min(-(-len(bank) // rows), columns)
        for at, word in enumerate(bank[: rows * columns]):
            x = sheets.margin + _PADDING + at // rows * (sheets.room - 2 * _PADDING) / used
            shapes += drawing.paragraph([word], x, sheets.y + _PADDING + at % rows * step, size)
        sheets.y += height + _GAP
        if bank := bank[rows * columns :]:
            sheets.turn()


def _columns(sheets: Sheets, top: float, pages: int, bottom: float) -> list[Column]:
    lefts = sheets.margin, sheets.margin + (sheets.room + _GAP) / 2
    return [Column(n, x, sheets.margin if n else top, bottom) for n in range(pages) for x in lefts]


def _spots(flow: Flow, columns: list[Column]) -> list[Spot] | None:
    """Each direction has a column of its own, if it fits there."""
    down = max((at for at, item in enumerate(flow.items) if item.number is None), default=0)
    halves = zip((flow.items[:down], flow.items[down:]), columns, strict=False)
    left, right = (replace(flow, items=items).through([column]) for items, column in halves)
    return left + right if left and right else flow.levelled(columns)


def _write_clues(sheets: Sheets, flow: Flow) -> None:
    enough_pages = 2 + sum(1 + len(item.text) // 8 for item in flow.items) // 50
    spots = _spots(flow, _columns(sheets, sheets.y, enough_pages, sheets.bottom)) or []
    flow.write(spots, sheets)
    sheets.y = max([sheets.y, *(spot.bottom for spot in spots)])
