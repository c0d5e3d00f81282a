"""Data files, problem files and work files, as people type and save them."""
