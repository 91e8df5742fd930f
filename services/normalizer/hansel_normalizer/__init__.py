"""The normalizer service: any agent log in, trajectories out."""
