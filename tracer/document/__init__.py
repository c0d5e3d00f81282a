"""What a page says, free of any format or language."""
