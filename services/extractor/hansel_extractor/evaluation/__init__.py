"""Scores an engine against labelled runs."""
