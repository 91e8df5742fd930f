"""The guarded browser: Chromium, the proxy that all its traffic passes, and one context for each try at a page."""
