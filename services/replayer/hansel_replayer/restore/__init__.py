"""Brings a page back to the state that the agent saw, without doing harm."""
