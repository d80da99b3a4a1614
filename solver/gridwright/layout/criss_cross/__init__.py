"""Where the words of a criss-cross go. `beam` is Python's side of the `kernel`."""
