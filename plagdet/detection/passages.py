"""The features by which the maxent decides whether a whole passage counts."""

from typing import Any

import numpy as np

from plagdet.arrays import Floats, Ints, chunks, concatenated_ranges
from plagdet.detection import boxes
from plagdet.detection.analysis import Analysis
from plagdet.features.runs import SHORTEST_RUN
from plagdet.features.view import Features, View, owned_by, row_cosines, row_dots, row_norms

_BACKGROUND = ("runner_up", "usual", "usual_window", "rival_window")
_EVEN_RUN, _ODDS_A_WORD = 22, 0.3  # so a run of 25 words reaches the default threshold
_AT_ONCE = 500


def outline_features(analysis: Analysis, found: Ints) -> Features:
    """For boxes of words: all that can be said without matching word by word."""
    collection = analysis.collection
    sentences = collection.sentences_around(found)
    lengths = boxes.sizes(found)
    shorter, longer = np.log(np.sort(lengths) / 64).T
    features = {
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
        background = analysis.background(name, members, partners)
        parts = [beside_the_rest(view, some) for some in chunks(sentences, _AT_ONCE)]
        own = {what: np.concatenate([part[what] for part in parts]) for what in parts[0]}
        for what in _BACKGROUND:
            means = np.bincount(sides, background[what] * shares).reshape(-1, 2)
            own[f"{what}_low"], own[f"{what}_high"] = np.sort(means).T
        own["rest_matched_low"], own["rest_matched_high"] = _rest_matched(analysis, name, sentences)
        if name in analysis.runs:
            longest = _longest_run(analysis, found, analysis.runs[name])
            own["longest_run"] = np.log(np.maximum(longest / (SHORTEST_RUN - 1), 1))
        features |= owned_by(name, own)
    return features


def beside_the_rest(view: View, sentences: Ints) -> Features:
    """A likeness means little where either passage is as like the rest of the other text."""
    # The rest is its document less the passage. A book's vector is too long to form that each time.
    sides = sentences.T[:2], sentences.T[2:]
    a, b = (view.sums(*side) for side in sides)
    a_part, b_part = (view.sums_without_repeats(*side) for side in sides)
    owners = view.collection.document_of[sentences[:, boxes.STARTS]]
    pairs, places = np.unique(owners, axis=0, return_inverse=True)
    (ours, theirs), with_document = owners.T, view.dots_with_documents
    by_length = np.argsort(np.diff(view.collection.document_words)[pairs])
    shorter, longer = np.take_along_axis(pairs, by_length, 1).T
    squares = view.document_squares

    def norm_of_rest(part: Any, documents: Ints) -> Floats:
        rest = squares[documents] - 2 * with_document(part, documents) + row_dots(part, part)
        return np.sqrt(np.maximum(rest, 1e-4 * squares[documents])) + 1e-6  # less is rounding

    a_rest, b_rest = norm_of_rest(a_part, ours), norm_of_rest(b_part, theirs)
    rests = with_document(view.documents[shorter], longer)[places] + row_dots(a_part, b_part)
    rests = rests - with_document(a_part, theirs) - with_document(b_part, ours)
    return {
        "cosine": row_cosines(a, b),
        "rest": rests / (a_rest * b_rest),
        "rest_crosswise": (with_document(a, theirs) - row_dots(a, b_part)) / (row_norms(a) * b_rest)
        + (with_document(b, ours) - row_dots(b, a_part)) / (row_norms(b) * a_rest),
    }


def _rest_matched(analysis: Analysis, name: str, sentences: Ints) -> Floats:
    """How far each text's other sentences have one match that stands out: are they copied too?"""
    collection, known = analysis.collection, analysis.survey.sentences
    leads = np.cumsum(np.append(0, known[f"{name}.best"] - known[f"{name}.runner_up"]))
    owners = collection.document_of[sentences[:, boxes.STARTS]]
    documents = collection.document_sentences[np.dstack([owners, owners + 1]).reshape(-1, 4)]
    total = boxes.sizes(leads[documents]) - boxes.sizes(leads[sentences])
    return np.sort(total / (boxes.sizes(documents) - boxes.sizes(sentences) + 2)).T


def is_likeness(name: str) -> bool:
    """Whether a feature grows as the two passages grow alike, unlike the class's background."""
    return not name.partition(".")[2].startswith((*_BACKGROUND, "rest"))


def exact_run_floor(analysis: Analysis, found: Ints) -> Floats:
    """The least log-odds that a box has for being one exact run of words that count.

    Labelled classes hold whole copied paragraphs, so the maxent alone would pass over two copied
    sentences of plain words. Yet honest classmates share no such run beyond what they were given.
    """
    longest = _longest_run(analysis, found, analysis.all_runs)
    counted = np.cumsum(np.append(0, ~analysis.collection.ignored))
    is_run = longest >= 0.9 * boxes.sizes(counted[found]).max(axis=1)
    return np.where(is_run, (longest - _EVEN_RUN) * _ODDS_A_WORD, -np.inf)


def _longest_run(analysis: Analysis, found: Ints, runs: Ints) -> Ints:
    """The most words that count in any one run inside each box."""
    holders, held = boxes.nearby(found, runs)
    counted = np.cumsum(np.append(0, ~analysis.collection.ignored))
    inside = boxes.sizes(counted[boxes.intersection(found[holders], runs[held])]).min(axis=1)
    longest = np.zeros(len(found), np.int64)
    np.maximum.at(longest, holders, inside)
    return longest
