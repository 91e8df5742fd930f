"""Measures what a page says a name or value of, and whether it has a better one for the claim."""
