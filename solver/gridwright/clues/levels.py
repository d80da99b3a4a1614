"""How hard a puzzle's clues should be, and how hard each clue of the bank is."""

from typing import Literal

Difficulty = Literal["easy", "medium", "hard"]

Level = Literal["easy", "medium", "hard", "short"]
"""A short clue is an easy one that fits half an arrowword cell."""
