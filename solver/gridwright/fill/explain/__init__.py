"""Why there is no fill, and what would give one, in the constructor's terms."""
