"""The one reader of word lists, vocabulary lists, theme files and clue sheets."""
