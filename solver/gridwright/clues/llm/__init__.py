"""Clues and vocabulary from a language model on a server that the user names."""
