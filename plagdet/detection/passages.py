"""The features by which the maxent decides whether a whole passage counts."""

import numpy as np

from plagdet.arrays import Ints, concatenated_ranges
from plagdet.detection import boxes
from plagdet.detection.analysis import Analysis, owned_by
from plagdet.detection.matching import word_features
from plagdet.features.view import Features


def passage_features(analysis: Analysis, found: Ints) -> Features:
    """For boxes of words."""
    collection = analysis.collection
    sentences = collection.sentences_around(found)
    lengths = boxes.sizes(found)
    shorter, longer = np.log(np.sort(lengths) / 64).T
    features = word_features(analysis, found) | {
        "shape.shorter": shorter,
        "shape.longer": longer,
        "shape.class_size": np.full(len(found), np.log(collection.class_size / 2)),
        "shape.paragraph_edges": collection.opens_paragraph[sentences].sum(axis=1),
    }
    starts, stops = sentences[:, boxes.STARTS], sentences[:, boxes.STOPS]
    members = concatenated_ranges(starts.ravel(), stops.ravel())
    partners = np.repeat(starts[:, ::-1].ravel(), (stops - starts).ravel())
    sides = np.repeat(np.arange(starts.size), (stops - starts).ravel())
    shares = collection.lengths[members] / np.bincount(sides, collection.lengths[members])[sides]
    for name, view in analysis.views.items():
        own = {}
        for what, values in analysis.background(name, members, partners).items():
            own[f"{what}_low"], own[f"{what}_high"] = np.sort(
                np.bincount(sides, values * shares).reshape(-1, 2)
            ).T
        own["cosine"] = view.range_cosines(sentences)
        features |= owned_by(name, own)
    for name in analysis.views:
        if name == "ngrams":
            holders, held = boxes.nearby(found, runs := analysis.runs[name])
            counted = np.cumsum(np.append(0, ~collection.ignored))
            inside = boxes.sizes(counted[boxes.intersection(found[holders], runs[held])]).min(
                axis=1
            )
            longest = np.zeros(len(found))
            np.maximum.at(longest, holders, inside)
            features[f"{name}.longest_run"] = np.log(np.maximum(longest, 9) / 9)
    return features
