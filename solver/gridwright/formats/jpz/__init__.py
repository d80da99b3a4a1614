"""Crossword Compiler's XML, the `rectangular-puzzle` schema of crossword.info."""

METADATA = {
    "title": "title",
    "created": "date",
    "creator": "author",
    "editor": "editor",
    "copyright": "copyright",
    "publisher": "publisher",
    "identifier": "uniqueid",
    "description": "notes",
}
"""Its elements, in the schema's order, and our names for them."""
