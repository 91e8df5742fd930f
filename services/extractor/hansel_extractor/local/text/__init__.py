"""Page text made searchable: folded, split into words, and indexed, with the way back to the log's own offsets."""
