"""Local pages that are hard to replay, the agents that browsed them, and what a faithful replay must show."""
