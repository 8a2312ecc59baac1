"""Links: pairs of sentences of which one may retell the other."""

import numpy as np

from plagdet.arrays import Ints
from plagdet.detection.analysis import Analysis
from plagdet.features.view import Features, owned_by


def proposed(analysis: Analysis) -> Ints:
    """The survey's rows for the links that these feature sets propose."""
    return np.flatnonzero(np.any([analysis.survey.proposers[n] for n in analysis.views], axis=0))


def link_features(analysis: Analysis, rows: Ints) -> tuple[Ints, Features]:
    """Those links as boxes of one sentence, and their features."""
    survey, collection = analysis.survey, analysis.collection
    a, b = survey.a[rows], survey.b[rows]
    shorter, longer = np.log(np.sort(collection.lengths[[a, b]], axis=0) / 16, dtype=np.float32)
    features = {
        "shape.shorter": shorter,
        "shape.longer": longer,
        "shape.class_size": np.full(len(a), np.log(collection.class_size / 2)),
    }
    for name in analysis.views:
        features |= {k: v[rows] for k, v in survey.links.items() if k.startswith(f"{name}.")}
        ours, theirs = analysis.background(name, a, b), analysis.background(name, b, a)
        own = {what: (ours[what] + theirs[what]) / 2 for what in ours}
        own["best_low"] = np.minimum(ours["best"], theirs["best"])
        own["runner_up_low"] = np.minimum(ours["runner_up"], theirs["runner_up"])
        own["cosine_by_length"] = features[f"{name}.cosine"] * shorter
        features |= owned_by(name, own)
    return np.transpose([a, a + 1, b, b + 1]), features


def times_first(analysis: Analysis, links: Ints) -> Ints:
    """For how many of its two sentences each link is the first one into the other document."""
    collection, (a, _, b, _) = analysis.collection, links.T
    times = np.zeros(len(links), np.int64)
    for own, other in ((a, b), (b, a)):
        places = own * len(collection.documents) + collection.document_of[other]
        times[np.unique(places, return_index=True)[1]] += 1
    return times
