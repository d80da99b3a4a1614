"""Replaying a placement file."""

from gridwright.formats.placement_file import parse_placements
from gridwright.rules.placing import Placed, replay


def place(text: str, *, language: str = "en") -> Placed:
    """Put down the words of a placement file's text, up to the first that cannot go in."""
    return replay(parse_placements(text, language))
