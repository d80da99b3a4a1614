"""The words round a puzzle, which paper and the web page share."""

from gridwright.model.grid import Direction
from gridwright.model.puzzle import Puzzle

_LABELS = {
    "cs": ("Vodorovně", "Svisle", "Řešení"),
    "da": ("Vandret", "Lodret", "Løsning"),
    "de": ("Waagerecht", "Senkrecht", "Lösung"),
    "el": ("ΟΡΙΖΟΝΤΙΑ", "ΚΑΘΕΤΑ", "Λύση"),  # Headings are set in capitals, which have no accents.
    "en": ("Across", "Down", "Solution"),
    "es": ("Horizontales", "Verticales", "Solución"),
    "fi": ("Vaakasuoraan", "Pystysuoraan", "Ratkaisu"),
    "fr": ("Horizontalement", "Verticalement", "Solution"),
    "no": ("Vannrett", "Loddrett", "Løsning"),
    "pl": ("Poziomo", "Pionowo", "Rozwiązanie"),
    "ru": ("По горизонтали", "По вертикали", "Решение"),
    "sv": ("Vågrätt", "Lodrätt", "Lösning"),
}


def credits_of(puzzle: Puzzle) -> list[str]:
    editor = puzzle.details.get("editor")
    return list(filter(None, [puzzle.author, editor and f"Edited by {editor}"]))


def notes_of(puzzle: Puzzle) -> list[str]:
    return list(filter(None, [puzzle.details.get("intro"), puzzle.notes]))


def headings_of(puzzle: Puzzle) -> dict[Direction, str]:
    across, down, _ = _labels(puzzle.details.get("language", ""))
    return {"h": across, "v": down}


def key_title(title: str, language: str = "") -> str:
    solution = _labels(language)[-1]
    return f"{title}: {solution}" if title else solution


def _labels(language: str) -> tuple[str, str, str]:
    code = language.lower().replace("_", "-").partition("-")[0]
    return _LABELS.get(code, _LABELS["en"])


def dotted(*parts: str | None) -> str:
    """Those that are not empty, on one line."""
    return "  ·  ".join(filter(None, parts))
