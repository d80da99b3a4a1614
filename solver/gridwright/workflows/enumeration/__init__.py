"""Listing, counting or ranking every fill, on threads or a cluster, with a checkpoint."""
