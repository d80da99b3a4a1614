"""Link-a-Pix jobs: saving one puzzle, making a folder of them, and building a gallery."""
