"""The routes of the review app, one module a page or a family of parts."""
