"""Clues made from Princeton University's WordNet."""
