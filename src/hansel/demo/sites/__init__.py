"""The made-up sites that the scripted agents browse."""
