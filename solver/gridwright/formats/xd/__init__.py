"""The xd format, version 3, with Puzzmo's Design and Start sections."""

BLOCK_MARK, VOID_MARK, OPEN_MARK = "#", "_", "."
STYLE_MARKS = {"i": "/", "b": "*", "sub": "~", "sup": "^"}
