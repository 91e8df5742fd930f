"""The engine that needs no model, key or network."""
