"""Data that comes with Gridwright."""

from pathlib import Path


def shipped(name: str) -> Path:
    """`name` is the path in the repository. A wheel has a copy inside the package."""
    package = Path(__file__).parents[1]
    installed = package / "shipped" / name
    return installed if installed.exists() else package.parents[1] / name
