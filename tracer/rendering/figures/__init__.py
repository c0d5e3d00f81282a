"""Drawings, laid out as a Scene and painted by matplotlib."""
