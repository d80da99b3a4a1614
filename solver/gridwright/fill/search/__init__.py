"""Python's side of the kernel.

A `searcher` runs one search of a `model`. The `portfolio` finds a first fill, and `optimise`
improves it, bounds it and proves it. These share an `incumbent`, and run within a `budget`.
"""
