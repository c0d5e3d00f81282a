"""Practice, one question at a time, in words."""
