"""Immutable puzzle data, with no input or output."""

from collections.abc import Callable

png_of: Callable[[object], bytes]
"""A notebook asks an object itself for its picture. Drawing lies far above, so `gridwright` sets
this as it is imported."""
