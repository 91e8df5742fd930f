"""The extractor service: a trajectory in, a verified report out."""
