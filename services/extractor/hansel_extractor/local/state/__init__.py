"""Reads the query, sort, filters, place and dates in force on a page."""
