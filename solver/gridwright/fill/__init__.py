"""From a grid and a word list to a verified result."""
