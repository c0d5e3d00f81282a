"""A person's hand calculations, as typed or pasted."""
