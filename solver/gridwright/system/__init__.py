"""The file system: decoding text, atomic writes and the cache folder."""
