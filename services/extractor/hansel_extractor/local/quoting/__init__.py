"""Chooses what to read on each evidence page, and captions it."""
