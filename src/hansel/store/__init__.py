"""Postgres, the record of everything. One module a feature; each function takes the transaction to work in."""
