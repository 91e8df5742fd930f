"""The api service: REST routes and the review app."""
