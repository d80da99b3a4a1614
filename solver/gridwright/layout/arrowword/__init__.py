"""Where an arrowword's question cells go."""
