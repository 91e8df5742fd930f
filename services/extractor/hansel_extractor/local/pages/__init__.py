"""Chooses the evidence pages, and what to read on each."""
