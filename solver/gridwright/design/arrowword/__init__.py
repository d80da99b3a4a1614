"""From placements, or from nothing, to a filled and clued arrowword."""
