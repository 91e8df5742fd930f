"""From bytes to JSON records: archives, encodings and streaming."""
