"""Step-by-step cluster analysis."""
