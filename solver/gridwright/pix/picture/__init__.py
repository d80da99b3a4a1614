"""From an image file to a small picture in few colours."""
