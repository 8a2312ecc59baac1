"""From an analysis to the boxes of words that may be passages. Each step has its own maxent."""

import numpy as np

from plagdet.arrays import Ints, chunks
from plagdet.detection import boxes
from plagdet.detection.analysis import Analysis
from plagdet.detection.edges import corners_of
from plagdet.detection.joins import (
    Fragments,
    best_joins,
    fragments_from,
    join_features,
    without_shadows,
)
from plagdet.detection.links import link_features, proposed
from plagdet.detection.maxent import Maxent
from plagdet.detection.trims import margin_features, margins_of

_LINKS_AT_ONCE, _CORNERS_AT_ONCE = 50_000, 200


def linked(analysis: Analysis, maxent: Maxent) -> Fragments:
    rows, links, probability = proposed(analysis), [], []
    for some in np.array_split(rows, len(rows) // _LINKS_AT_ONCE + 1):
        found, features = link_features(analysis, some)
        links.append(found)
        probability.append(maxent.probability(features, analysis.collection.classmates))
    return fragments_from(analysis, np.concatenate(links), np.concatenate(probability))


def joined(analysis: Analysis, maxent: Maxent, fragments: Fragments) -> Fragments:
    """Two at a time, so that one wrong join cannot pull in a chain of others."""
    while True:
        pairs, features = join_features(analysis, fragments)
        if len(pairs):
            pairs = best_joins(pairs, maxent.log_odds(features, analysis.collection.classmates))
        if not len(pairs):
            return without_shadows(analysis, fragments)
        fragments = fragments.joined(*pairs.T)


def with_edges(analysis: Analysis, maxent: Maxent, fragments: Fragments) -> Ints:
    """From fragments to boxes of words."""
    moved = analysis.spread(_best_edges, chunks(fragments.boxes, _CORNERS_AT_ONCE), maxent)
    found, strength = np.concatenate([fragments.boxes[:0], *moved]), fragments.strength
    # A stray link beside a passage grows into that passage, with worse edges.
    weak, strong = boxes.nearby(found, found)
    kept = boxes.has_area(found)
    kept[weak[kept[strong] & (strength[strong] > 3 * strength[weak] + 1)]] = False
    return analysis.collection.sentence_words[np.unique(found[kept], axis=0)]


def _best_edges(analysis: Analysis, maxent: Maxent, found: Ints) -> Ints:
    corners = corners_of(analysis, found)
    return corners.best(maxent.log_odds(corners.features, analysis.collection.classmates))


def trimmed(analysis: Analysis, maxent: Maxent, found: Ints) -> Ints:
    """The runs are added as they stand, so that no misplaced edge can dilute one."""
    margins = margins_of(found, analysis.all_runs)
    if len(margins.rows):
        features = margin_features(analysis, margins)
        found = margins.trimmed(maxent.log_odds(features, analysis.collection.classmates) > 0)
    return np.unique(np.concatenate([found, analysis.all_runs]), axis=0)
