"""Rules on each fact of a claim."""
