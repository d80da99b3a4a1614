"""A notebook asks an object itself for its picture, though drawing lies far above the model."""

from collections.abc import Callable

png_of: Callable[[object], bytes]
"""Set as the package is imported."""
