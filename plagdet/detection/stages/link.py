"""Links: pairs of sentences of which one may retell the other."""

import numpy as np

from plagdet.arrays import Floats, Ints
from plagdet.detection.analysis import Analysis
from plagdet.detection.candidates import Fragments
from plagdet.detection.maxent import sigmoid
from plagdet.detection.stages.base import SummingStage
from plagdet.features import boxes
from plagdet.features.base import Features, owned_by
from plagdet.features.boxes import SentenceBoxes

WEAKEST_LINK = 0.04, 0.01  # for a lone pair, and in a class, where every link is less likely
SURE_LINK = 0.5
_WORDS_A_LINK = 20  # so a run is as strong as the links of its sentences would be


class Link(SummingStage[None]):
    """A row is the number of one of the search's links."""

    name = "link"
    at_once = 50_000

    def propose(self, analysis: Analysis, found: None) -> Ints:
        proposers = [analysis.search.proposers[name] for name in analysis.sets]
        return np.argwhere(np.any(proposers, axis=0))

    def measure(self, analysis: Analysis, rows: Ints) -> Features:
        search, collection, rows = analysis.search, analysis.collection, rows[:, 0]
        a, b = search.a[rows], search.b[rows]
        shorter, longer = np.log(np.sort(collection.lengths[[a, b]], axis=0) / 16, dtype=np.float32)
        features = {
            "shape.shorter": shorter,
            "shape.longer": longer,
            "shape.class_size": np.full(len(a), np.log(collection.class_size / 2)),
        }
        for name in analysis.sets:
            features |= {k: v[rows] for k, v in search.links.items() if k.startswith(f"{name}.")}
            ours, theirs = analysis.background(name, a, b), analysis.background(name, b, a)
            own = {what: (ours[what] + theirs[what]) / 2 for what in ours}
            own["best_low"] = np.minimum(ours["best"], theirs["best"])
            own["runner_up_low"] = np.minimum(ours["runner_up"], theirs["runner_up"])
            own["cosine_by_length"] = features[f"{name}.cosine"] * shorter
            features |= owned_by(name, own)
        return features

    def decide(self, analysis: Analysis, found: None, rows: Ints, log_odds: Floats) -> Fragments:
        """Firm links that touch inside a paragraph are one fragment; others stand alone."""
        collection, runs, probability = analysis.collection, analysis.long_runs, sigmoid(log_odds)
        weakest = np.interp(collection.class_weight, (0, 1), WEAKEST_LINK)
        order = np.argsort(-probability, kind="stable")[: (probability >= weakest).sum()]
        links, probability = analysis.search.boxes(rows[order, 0]), probability[order]
        best = times_first(analysis, links)
        kept = (best == 2) | ((best == 1) & (probability >= SURE_LINK))
        single = Fragments(
            SentenceBoxes(np.concatenate([links[kept], collection.sentences_around(runs)])),
            np.append((probability * best / 2)[kept], boxes.sizes(runs)[:, 0] / _WORDS_A_LINK),
        )
        first, second = boxes.nearby(single.boxes, single.boxes, 1)
        touching = (paragraph_breaks(analysis, *single.boxes[[first, second]]) == 0).all(axis=1)
        return single.joined(first[touching], second[touching])


def times_first(analysis: Analysis, links: Ints) -> Ints:
    """For how many of its two sentences each link is the first one into the other document."""
    collection, (a, _, b, _) = analysis.collection, links.T
    times = np.zeros(len(links), np.int64)
    for own, other in ((a, b), (b, a)):
        places = own * len(collection.documents) + collection.document_of[other]
        times[np.unique(places, return_index=True)[1]] += 1
    return times


def paragraph_breaks(analysis: Analysis, one: Ints, other: Ints) -> Ints:
    """On each side, the paragraph breaks between two boxes. A document's end is one too."""
    between = boxes.intersection(one, other) - np.array([0, 1, 0, 1])
    return np.maximum(-boxes.sizes(analysis.collection.paragraph_of[between]), 0)
