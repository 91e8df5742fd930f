"""Evidence bundles: one run's report, trajectory, snapshots and reviews in a zip that can be checked offline."""
