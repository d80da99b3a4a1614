"""What people look at.

A layout (`newspaper`, `manuscript`, `pix.sheets`) puts a `diagram` and text on a `sheet`. That
gives pages of the shapes in `drawing`, which `pdf`, `svg` and `png` write.
"""
