"""The REST routes, one module a feature. They decode, check access and delegate to the store."""
