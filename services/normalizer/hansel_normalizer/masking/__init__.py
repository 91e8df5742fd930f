"""Finds secrets in a run and masks them in every field."""
