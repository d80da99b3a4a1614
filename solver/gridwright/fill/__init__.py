"""From a grid and a word list to a verified result.

Start with `solve`. A `request` is restated as a `problem`, whose words the `objective` ranks, and
one of the `engines` works on that: through `search` and the `kernel`, or through `cpsat`. A fill
passes `verify`; where there is none, `explain` says why and what would help. `analyse` and
`suggest` answer what a constructor asks while typing.
"""
