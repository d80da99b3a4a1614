"""Link-a-Pix puzzles and their pictures, for people to see."""
