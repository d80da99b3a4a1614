"""Reading a puzzle as an editor would: its entries, its clues and its grid."""
