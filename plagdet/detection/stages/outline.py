"""A passage in outline: all that can be said of it without matching word by word."""

from typing import Any

import numpy as np

from plagdet.arrays import Floats, Ints, chunks, concatenated_ranges, running_totals
from plagdet.detection.analysis import Analysis
from plagdet.detection.search.exact_runs import LONG_RUN, longest_runs
from plagdet.detection.stages.matching import MOST_WORDS
from plagdet.features import boxes
from plagdet.features.base import Features, FeatureSet, owned_by, row_dots
from plagdet.features.boxes import SentenceBoxes, WordBoxes

_BACKGROUND = ("runner_up", "usual", "usual_window", "rival_window")
_AT_ONCE = 500


def outline_features(analysis: Analysis, found: WordBoxes) -> Features:
    collection = analysis.collection
    sentences = collection.sentences_around(found)
    lengths = boxes.sizes(found)
    shorter, longer = np.log(np.sort(lengths) / 64).T
    features = {
        "shape.shorter": shorter,
        "shape.longer": longer,
        # A long passage's pieces are averaged, so its length must say how much they add up to.
        "shape.beyond_matched": np.log(np.maximum(lengths.min(axis=1) / MOST_WORDS, 1)),
        "shape.class_size": np.full(len(found), np.log(collection.class_size / 2)),
        "shape.paragraph_edges": collection.opens_paragraph[sentences].sum(axis=1),
    }
    for own in analysis.spread(_outline_for_set, list(analysis.sets), found):
        features |= own
    return features


def _outline_for_set(analysis: Analysis, found: WordBoxes, name: str) -> Features:
    collection = analysis.collection
    sentences = collection.sentences_around(found)
    parts = [beside_the_rest(analysis.sets[name], some) for some in chunks(sentences, _AT_ONCE)]
    own = {what: np.concatenate([part[what] for part in parts]) for what in parts[0]}

    starts, stops = sentences[:, boxes.STARTS], sentences[:, boxes.STOPS]
    members = concatenated_ranges(starts.ravel(), stops.ravel())
    partners = np.repeat(starts[:, ::-1].ravel(), (stops - starts).ravel())
    sides = np.repeat(np.arange(starts.size), (stops - starts).ravel())
    shares = collection.lengths[members] / np.bincount(sides, collection.lengths[members])[sides]
    background = analysis.background(name, members, partners)
    for what in _BACKGROUND:
        means = np.bincount(sides, background[what] * shares).reshape(-1, 2)
        own[f"{what}_low"], own[f"{what}_high"] = np.sort(means).T
    own["rest_matched_low"], own["rest_matched_high"] = _rest_matched(analysis, name, sentences)
    # What a cosine means depends on how long the passage is, and on how many texts it was among.
    length, size = np.log(boxes.sizes(found).min(axis=1) / 64), np.log(collection.class_size / 2)
    for what in ("cosine", "rest", "usual_low"):
        own[f"{what}_by_length"], own[f"{what}_by_class_size"] = (
            own[what] * length,
            own[what] * size,
        )
    if analysis.sets[name].proposes_runs:
        longest = longest_runs(found, analysis.runs, analysis.origins.ignored)
        own["longest_run"] = np.log(np.maximum(longest / (LONG_RUN - 1), 1))
    return owned_by(name, own)


def beside_the_rest(feature_set: FeatureSet, sentences: SentenceBoxes) -> Features:
    """A likeness means little where either passage is as like the rest of the other text."""
    # The rest is its document less the passage. A book's vector is too long to form that each time.
    a, b = (
        feature_set.sums_without_repeats(*sentences.T[:2]),
        feature_set.sums_without_repeats(*sentences.T[2:]),
    )
    owners = feature_set.collection.document_of[sentences[:, boxes.STARTS]]
    pairs, places = np.unique(owners, axis=0, return_inverse=True)
    (ours, theirs), with_document = owners.T, feature_set.dots_with_documents
    by_length = np.argsort(np.diff(feature_set.collection.document_words)[pairs])
    shorter, longer = np.take_along_axis(pairs, by_length, 1).T
    squares = feature_set.document_squares

    def norms(part: Any, documents: Ints) -> tuple[Floats, Floats]:
        own = row_dots(part, part)
        rest = squares[documents] - 2 * with_document(part, documents) + own
        rest = np.maximum(rest, 1e-4 * squares[documents])  # less is rounding
        return np.sqrt(own) + 1e-6, np.sqrt(rest) + 1e-6

    (a_norm, a_rest), (b_norm, b_rest), both = norms(a, ours), norms(b, theirs), row_dots(a, b)
    a_across, b_across = with_document(a, theirs) - both, with_document(b, ours) - both
    rests = (
        with_document(feature_set.documents[shorter], longer)[places] - a_across - b_across - both
    )
    return {
        "cosine": both / (a_norm * b_norm),
        "rest": rests / (a_rest * b_rest),
        "rest_crosswise": a_across / (a_norm * b_rest) + b_across / (b_norm * a_rest),
    }


def _rest_matched(analysis: Analysis, name: str, sentences: SentenceBoxes) -> Floats:
    """How far each text's other sentences have one match that stands out: are they copied too?"""
    collection, known = analysis.collection, analysis.search.sentences
    leads = running_totals(known[f"{name}.best"] - known[f"{name}.runner_up"])
    owners = collection.document_of[sentences[:, boxes.STARTS]]
    documents = collection.document_sentences[np.dstack([owners, owners + 1]).reshape(-1, 4)]
    total = boxes.sizes(leads[documents]) - boxes.sizes(leads[sentences])
    return np.sort(total / (boxes.sizes(documents) - boxes.sizes(sentences) + 2)).T


def is_likeness(name: str) -> bool:
    """Whether a feature grows as the two passages grow alike, unlike the class's background."""
    return not name.partition(".")[2].startswith((*_BACKGROUND, "rest"))
