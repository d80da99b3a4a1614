"""Immutable puzzle data, with no input or output."""
