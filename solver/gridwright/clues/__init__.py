"""The clue store, what goes into it, and how a clue is chosen."""
