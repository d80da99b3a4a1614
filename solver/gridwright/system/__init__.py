"""The machine: files, the cache folder, and running the compiler and the solver."""
