"""LaTeX, and the PDF or bundle made from it."""
