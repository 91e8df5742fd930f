"""Page readers: each finds the URL, title and text in one kind of observation, whatever log holds it."""
