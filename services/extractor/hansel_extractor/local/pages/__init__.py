"""Chooses the evidence pages, and says why each other page is none."""
