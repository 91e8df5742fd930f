"""The live view: a restored page, streamed to a reviewer who can use it."""
