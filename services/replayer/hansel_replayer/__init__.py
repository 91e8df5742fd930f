"""The replayer service: brings evidence pages back in a browser."""
