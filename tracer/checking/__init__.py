"""Hand calculations, replayed through the engine and marked."""
