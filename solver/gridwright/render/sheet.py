"""The words round a puzzle, and the sheet with a heading and a foot that all prints share."""

from dataclasses import dataclass

from gridwright.model.grid import Direction
from gridwright.model.puzzle import WORD_BANK, Puzzle
from gridwright.model.spelling import base_language
from gridwright.render import drawing
from gridwright.render.paper import PAPERS, Paper

_LABELS = {
    "cs": ("Vodorovně", "Svisle", "Řešení", "Jméno", "Datum"),
    "da": ("Vandret", "Lodret", "Løsning", "Navn", "Dato"),
    "de": ("Waagerecht", "Senkrecht", "Lösung", "Name", "Datum"),
    # Headings are set in capitals, which have no accents.
    "el": ("ΟΡΙΖΟΝΤΙΑ", "ΚΑΘΕΤΑ", "Λύση", "Όνομα", "Ημερομηνία"),
    "en": ("Across", "Down", "Solution", "Name", "Date"),
    "es": ("Horizontales", "Verticales", "Solución", "Nombre", "Fecha"),
    "fi": ("Vaakasuoraan", "Pystysuoraan", "Ratkaisu", "Nimi", "Päivämäärä"),
    "fr": ("Horizontalement", "Verticalement", "Solution", "Nom", "Date"),
    "no": ("Vannrett", "Loddrett", "Løsning", "Navn", "Dato"),
    "pl": ("Poziomo", "Pionowo", "Rozwiązanie", "Imię i nazwisko", "Data"),
    "ru": ("По горизонтали", "По вертикали", "Решение", "Имя", "Дата"),
    "sv": ("Vågrätt", "Lodrätt", "Lösning", "Namn", "Datum"),
    "tr": ("SOLDAN SAĞA", "YUKARIDAN AŞAĞIYA", "Çözüm", "Adı soyadı", "Tarih"),
}

MARGIN = 36.0
NOTE_SIZE = 9.5

_ENDLESS = 1e7
_FOOT_SIZE, _FOOT_LINES = 7.0, 2
_PAGE_NUMBER_ROOM = 40


def credits_of(puzzle: Puzzle) -> list[str]:
    editor = puzzle.details.get("editor")
    return list(filter(None, [puzzle.author, editor and f"Edited by {editor}"]))


def notes_of(puzzle: Puzzle) -> list[str]:
    return list(
        filter(None, [puzzle.details.get("intro"), puzzle.notes, puzzle.details.get(WORD_BANK)])
    )


def headings_of(puzzle: Puzzle) -> dict[Direction, str]:
    across, down, *_ = _labels(puzzle.details.get("language", ""))
    return {"h": across, "v": down}


def key_title(title: str, language: str = "") -> str:
    solution = _labels(language)[2]
    return f"{title}: {solution}" if title else solution


def blanks_of(puzzle: Puzzle) -> tuple[str, ...]:
    """What a pupil fills in: a name and a date."""
    return _labels(puzzle.details.get("language", ""))[3:]


def language_of(puzzle: Puzzle) -> str:
    """The one that its headings are in."""
    return _code(puzzle.details.get("language", ""))


def _code(language: str) -> str:
    code = base_language(language)
    return code if code in _LABELS else "en"


def _labels(language: str) -> tuple[str, ...]:
    return _LABELS[_code(language)]


def dotted(*parts: str | None) -> str:
    """Those that are not empty, on one line."""
    return "  ·  ".join(filter(None, parts))


@dataclass
class Sheets:
    """Pages of paper or, for a picture, one page that is as tall as its content."""

    paper: Paper
    faces: drawing.Typefaces
    is_picture: bool = False
    margin: float = MARGIN
    least_width: float = 0.0  # A picture widens to this, for a very large grid.

    def __post_init__(self) -> None:
        width, height = PAPERS[self.paper]
        self.width = max(width, self.least_width) if self.is_picture else width
        self.room = self.width - 2 * self.margin  # Between the margins.
        self.bottom = _ENDLESS if self.is_picture else height - self.margin - 4
        self.pages = [drawing.Page(self.width, height)]
        self.y = self.margin  # How far down the last page is filled.

    def turn(self) -> None:
        self.pages.append(drawing.Page(*PAPERS[self.paper]))
        self.y = self.margin

    def leave_room_for_grid(self, height_to_width: float = 0.5) -> None:
        """Very long notes may have taken it."""
        if self.bottom - self.y < self.room * height_to_width:
            self.turn()

    def write(
        self,
        text: str,
        size: float,
        weight: drawing.Weight = "Regular",
        colour: str = drawing.BLACK,
    ) -> None:
        """A paragraph of the full width, which may run on to another page."""
        for line in (
            drawing.wrapped(drawing.glyphs_of(text, self.faces, weight), self.room / size)
            if text
            else ()
        ):
            if self.y + size * drawing.LEADING > self.bottom:
                self.turn()
            self.pages[-1].shapes += drawing.paragraph([line], self.margin, self.y, size, colour)
            self.y += size * drawing.LEADING

    def heading(self, puzzle: Puzzle, title: str, with_notes: bool = True) -> None:
        self.write_title(title)
        self.write(
            dotted(*credits_of(puzzle), puzzle.details.get("date")), 10.5, colour=drawing.GREY
        )
        if with_notes:
            self.write_notes(puzzle, NOTE_SIZE)
        if self.y > self.margin:
            self.y += 10

    def write_title(self, title: str) -> None:
        self.write(title, 19, "Bold")

    def write_notes(self, puzzle: Puzzle, size: float) -> None:
        for text in notes_of(puzzle):
            self.y += 4
            self.write(text, size, "Italic")

    def finish(self, foot: str) -> list[drawing.Page]:
        if self.is_picture:
            self.pages[0].height = self.y + self.margin + 4 * bool(foot)
        glyphs = drawing.glyphs_of(foot.replace("\n", " "), self.faces)
        room = (self.room - _PAGE_NUMBER_ROOM) / _FOOT_SIZE
        # The foot lies in the margin, so a long one is made smaller.
        size = _FOOT_SIZE * min(1.0, _FOOT_LINES / len(drawing.wrapped(glyphs, room))) ** 0.5
        lines = drawing.wrapped(glyphs, room * _FOOT_SIZE / size)
        for page in self.pages:
            top = page.height - self.margin + 2
            page.shapes += drawing.paragraph(lines, self.margin, top, size, drawing.GREY)
        return self.pages


def number_pages(pages: list[drawing.Page], faces: drawing.Typefaces, margin: float) -> None:
    for number, page in enumerate(pages if len(pages) > 1 else (), 1):
        count = drawing.glyphs_of(f"{number} / {len(pages)}", faces)
        corner = page.width - margin, page.height - margin + 8
        page.shapes += drawing.labels(count, *corner, _FOOT_SIZE, drawing.GREY, drawing.FLUSH_RIGHT)
