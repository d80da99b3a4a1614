"""One function for each job that a user has."""
