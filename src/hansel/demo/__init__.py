"""`hansel demo`: sample sites, and scripted agents that browse them."""
