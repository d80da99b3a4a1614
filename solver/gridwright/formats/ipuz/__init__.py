"""The crossword kinds of ipuz, version 2 (ipuz.org)."""

CROSSWORD = "http://ipuz.org/crossword"
HTML_FIELDS = "title author notes editor publisher publication intro explanation difficulty"
TEXT_FIELDS = "copyright url uniqueid annotation date"
SOURCES = "gridwright:sources"
"""Our extension: where each drafted clue came from, by entry name."""
LANGUAGE = "gridwright:language"
"""Our extension: the language of the printed headings."""
