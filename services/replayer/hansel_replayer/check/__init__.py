"""Compares a replayed page with the log. Everything here is a pure function of text."""
