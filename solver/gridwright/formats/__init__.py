"""A module for each file format, and what they share. `puzzle_file` has the table of formats."""
