"""Reading, merging, indexing and querying word lists."""
