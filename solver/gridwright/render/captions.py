"""The words round a puzzle, which paper and the web page share."""

from gridwright.model.puzzle import Puzzle


def credits_of(puzzle: Puzzle) -> list[str]:
    editor = puzzle.details.get("editor")
    return list(filter(None, [puzzle.author, editor and f"Edited by {editor}"]))


def notes_of(puzzle: Puzzle) -> list[str]:
    return list(filter(None, [puzzle.details.get("intro"), puzzle.notes]))


def key_title(title: str) -> str:
    return f"{title}: Solution" if title else "Solution"


def dotted(*parts: str | None) -> str:
    """Those that are not empty, on one line."""
    return "  ·  ".join(filter(None, parts))
