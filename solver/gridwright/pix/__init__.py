"""Link-a-Pix: preparing a picture, making a puzzle of it, and solving any puzzle."""
