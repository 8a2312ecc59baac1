"""The features by which the maxent decides whether a whole passage counts."""

from typing import Any

import numpy as np

from plagdet.arrays import Floats, Ints, chunks, concatenated_ranges
from plagdet.detection import boxes
from plagdet.detection.analysis import Analysis
from plagdet.features.runs import SHORTEST_RUN
from plagdet.features.view import Features, View, owned_by, row_dots

_BACKGROUND = ("runner_up", "usual", "usual_window", "rival_window")
# So a run is flagged from 43 words in a lone pair, which may quote one prompt, and 25 in a class.
_EVEN_RUN, _ODDS_A_WORD = (40, 22), 0.3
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
    for own in analysis.spread(_outline_in_view, list(analysis.views), found):
        features |= own
    return features


def _outline_in_view(analysis: Analysis, found: Ints, name: str) -> Features:
    collection = analysis.collection
    sentences = collection.sentences_around(found)
    parts = [beside_the_rest(analysis.views[name], some) for some in chunks(sentences, _AT_ONCE)]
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
    if name in analysis.runs:
        longest = _longest_run(analysis, found, analysis.runs[name])
        own["longest_run"] = np.log(np.maximum(longest / (SHORTEST_RUN - 1), 1))
    return owned_by(name, own)


def beside_the_rest(view: View, sentences: Ints) -> Features:
    """A likeness means little where either passage is as like the rest of the other text."""
    # The rest is its document less the passage. A book's vector is too long to form that each time.
    a, b = view.sums_without_repeats(*sentences.T[:2]), view.sums_without_repeats(*sentences.T[2:])
    owners = view.collection.document_of[sentences[:, boxes.STARTS]]
    pairs, places = np.unique(owners, axis=0, return_inverse=True)
    (ours, theirs), with_document = owners.T, view.dots_with_documents
    by_length = np.argsort(np.diff(view.collection.document_words)[pairs])
    shorter, longer = np.take_along_axis(pairs, by_length, 1).T
    squares = view.document_squares

    def norms(part: Any, documents: Ints) -> tuple[Floats, Floats]:
        own = row_dots(part, part)
        rest = squares[documents] - 2 * with_document(part, documents) + own
        rest = np.maximum(rest, 1e-4 * squares[documents])  # less is rounding
        return np.sqrt(own) + 1e-6, np.sqrt(rest) + 1e-6

    (a_norm, a_rest), (b_norm, b_rest), both = norms(a, ours), norms(b, theirs), row_dots(a, b)
    a_across, b_across = with_document(a, theirs) - both, with_document(b, ours) - both
    rests = with_document(view.documents[shorter], longer)[places] - a_across - b_across - both
    return {
        "cosine": both / (a_norm * b_norm),
        "rest": rests / (a_rest * b_rest),
        "rest_crosswise": a_across / (a_norm * b_rest) + b_across / (b_norm * a_rest),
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
    even = np.interp(analysis.collection.classmates, (0, 1), _EVEN_RUN)
    return np.where(is_run, (longest - even) * _ODDS_A_WORD, -np.inf)


def _longest_run(analysis: Analysis, found: Ints, runs: Ints) -> Ints:
    """The most words that count in any one run inside each box."""
    holders, held = boxes.nearby(found, runs)
    counted = np.cumsum(np.append(0, ~analysis.collection.ignored))
    inside = boxes.sizes(counted[boxes.intersection(found[holders], runs[held])]).min(axis=1)
    longest = np.zeros(len(found), np.int64)
    np.maximum.at(longest, holders, inside)
    return longest
