"""One page of a run: its address, its views, and whether it was an obstacle."""
