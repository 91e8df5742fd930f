"""Reads the table that a value stands in. There its row and column say what it is, and nearness says nothing."""
