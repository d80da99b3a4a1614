"""Every fill of a grid: a search in parts that any thread or machine can take."""
