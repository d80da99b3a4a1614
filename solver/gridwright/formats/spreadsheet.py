"""CSV for spreadsheets."""

import csv
import io
from collections.abc import Mapping, Sequence


def to_csv(rows: Sequence[Mapping[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerows(list(row) for row in rows[:1])
    writer.writerows(map(_as_data, row.values()) for row in rows)
    return text.getvalue()


def _as_data(value: object) -> object:
    """An apostrophe stops a spreadsheet from running text as a formula."""
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return round(value, 4) if isinstance(value, float) else value
