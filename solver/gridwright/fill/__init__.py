"""From a grid and a word list to a verified result.

Start with `solve`. A `request` is restated by `posing` as a `problem`, and `engines` runs `tasks`
on it that share a `board`: `hunt` for a first fill, and then `anneal`, `weak_bound` and `prove`.
These drive the `kernel`. A fill passes `verify`; where there is none, `conflict` says why and
`remedies` what would help.
"""
