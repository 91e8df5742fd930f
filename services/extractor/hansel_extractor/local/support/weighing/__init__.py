"""Weighs a claimed name or value against the others that the pages have in its place, with a small fitted network."""
