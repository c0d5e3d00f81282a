"""Asking for an algorithm's values one at a time."""
