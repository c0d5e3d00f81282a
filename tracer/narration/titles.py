"""The methods' names, and each one in a sentence."""

from tracer.core.linkage_names import LINKAGE_NAMES
from tracer.core.messages import Message, msg
from tracer.core.method import HierarchicalMethod, KMeansMethod, Method

LINKAGE_IDEAS = {
    "single": msg("Two clusters are as close as their nearest members."),
    "complete": msg("Two clusters are as far apart as their farthest members."),
    "median": msg("A merged cluster stands midway between its two parts, whatever their sizes."),
    "centroid": msg("Two clusters are as far apart as their means."),
    "average": msg("The distance between two clusters is the mean over all pairs of their members."),
    "flexible-average": msg("The new distance is a mean weighted by size, adjusted by the height of the merge."),
    "flexible": msg("The new distance is the plain mean of the two old ones, adjusted by the height of the merge."),
    "ward": msg("Ward’s method looks for the merge that adds least to the sum of squared deviations within clusters."),
    "weighted": msg("The new distance is the plain mean of the two old ones, whatever the clusters’ sizes."),
}
UPDATE_NAMES = {
    "macqueen": msg("MacQueen’s rule"),
    "lloyd": msg("Lloyd’s rule"),
    "hartigan": msg("Hartigan’s rule"),
}
ALGORITHM_NAMES = {
    "hierarchical": msg("Hierarchical clustering"),
    "kmeans": msg("k-means clustering"),
    "fisher": msg("Fisher’s optimal partition"),
}


def method_title(method: Method) -> Message:
    if isinstance(method, HierarchicalMethod):
        algorithm, variant = ALGORITHM_NAMES["hierarchical"], LINKAGE_NAMES[method.method]
    elif isinstance(method, KMeansMethod):
        algorithm, variant = ALGORITHM_NAMES["kmeans"], UPDATE_NAMES[method.update]
    else:
        return ALGORITHM_NAMES["fisher"]
    return msg("{algorithm}: {variant}", algorithm=algorithm, variant=variant)
