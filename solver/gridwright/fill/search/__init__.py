"""Python's side of the kernel.

A `searcher` runs one search of a `model`. The `portfolio` finds a first fill, `optimise` improves
and proves it, and `cores` bounds its weak entries. These are `tasks`, which share an `incumbent`
and run within a `budget`.
"""
