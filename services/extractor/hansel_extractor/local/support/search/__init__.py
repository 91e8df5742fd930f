"""Finds where the pages have a name or value, whatever they say it of."""
