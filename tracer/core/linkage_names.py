"""What the linkage methods are called in a sentence."""

from tracer.core.messages import msg

LINKAGE_NAMES = {
    "single": msg("Single linkage"),
    "complete": msg("Complete linkage"),
    "median": msg("Median method"),
    "centroid": msg("Centroid method"),
    "average": msg("Average linkage (UPGMA)"),
    "flexible-average": msg("Flexible average method"),
    "flexible": msg("Flexible method"),
    "ward": msg("Ward’s method"),
    "weighted": msg("Weighted average linkage (WPGMA)"),
}
