"""What every service process is made of: a backend, workers, chores, probes and a life cycle."""
