"""Making a vocabulary list on a topic, in a form that our own commands read back."""

from gridwright.clues.llm.topics import Vocabulary, vocabulary_on
from gridwright.formats.entry_list import to_csv

__all__ = ["Vocabulary", "as_text", "vocabulary_on"]


def as_text(vocabulary: Vocabulary, *, is_csv: bool) -> str:
    """Return the list as a table. Its header leaves a reader no doubt about the columns."""
    rows = vocabulary.clues.items()
    if is_csv:
        records = [{"word": x, "clue": clue, "source": vocabulary.credit} for x, clue in rows]
        return "\ufeff" + to_csv(records)  # The mark makes Excel read it as UTF-8.
    lines = [f"# Source: {vocabulary.credit}", "word: clue", *map(": ".join, rows)]
    return "".join(f"{line}\n" for line in lines)
