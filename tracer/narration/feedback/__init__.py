"""What the checker says, to one person or about a class."""
