"""Jobs that choose blocks and letters together: draft patterns, try them, keep the best."""
