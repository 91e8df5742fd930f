"""One module for each format of log. Each defines `FORMAT`."""
