"""What people look at.

A layout (`newspaper`, `manuscript`, `arrowword`, `pix.sheets`) puts a `board` and text from
`typesetting` on a `sheet`. That gives pages of the shapes in `drawing`, which `pdf`, `svg` and
`png` write. `player` makes the page to play on.
"""
