"""Documents become files. Nothing here knows an algorithm."""
