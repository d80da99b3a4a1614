"""Where the blocks go: drafted by annealing, and settled exactly by CP-SAT."""
