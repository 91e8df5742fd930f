"""Highlights a restored page, and makes its screenshot and its inert copy."""
