"""The `hansel` command."""
