"""Textbook examples, a folder each."""
