"""The machine: reading and saving files, the cache, the compiler, the solver and workers."""
