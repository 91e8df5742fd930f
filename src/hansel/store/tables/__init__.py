"""The schema, one module a migration. A test holds the two together."""
