"""The sentences of two whole texts: how close each comes to the other text, and what covers it.

A row is a pair of documents and a sentence of either. A pair's rows follow each other.
"""

from sys import intern

import numpy as np

from plagdet.arrays import Floats, Ints, concatenated_ranges, running_totals, unique_rows
from plagdet.detection.analysis import Analysis
from plagdet.detection.maxent import Names
from plagdet.features.base import Features, FeatureSet, owned_by
from plagdet.features.boxes import WordBoxes

UNCOVERED = -8.0


def rows_of(analysis: Analysis, pairs: Ints) -> Ints:
    starts = analysis.collection.document_sentences
    firsts, stops = starts[pairs].ravel(), starts[pairs + 1].ravel()
    lengths = (stops - firsts).reshape(-1, 2).sum(axis=1)
    return np.column_stack([np.repeat(pairs, lengths, axis=0), concatenated_ranges(firsts, stops)])


def sentence_features(analysis: Analysis, rows: Ints) -> Features:
    collection, pairs = analysis.collection, unique_rows(rows[:, :2])
    for a, b in pairs.tolist():
        if (a, b) not in analysis.sentence_pairs:
            analysis.sentence_pairs[a, b] = _pair_features(analysis, a, b)
    parts = [analysis.sentence_pairs[a, b] for a, b in pairs.tolist()]
    starts, sizes = collection.document_sentences, np.diff(collection.document_sentences)
    numbers = np.searchsorted(pairs @ [len(sizes), 1], rows[:, :2] @ [len(sizes), 1])
    owners = collection.document_of[rows[:, 2]]
    places = running_totals(sizes[pairs].sum(axis=1))[numbers] + rows[:, 2] - starts[owners]
    places += sizes[rows[:, 0]] * (owners == rows[:, 1])
    table = np.hstack([table for _, table in parts])
    return dict(zip(parts[0][0], table[:, places], strict=True))


def _pair_features(analysis: Analysis, a: int, b: int) -> tuple[Names, Floats]:
    """(features, sentences), for the sentences of a, and then those of b."""
    collection, starts = analysis.collection, analysis.collection.document_sentences
    ours, theirs = (np.arange(starts[d], starts[d + 1]) for d in (a, b))
    sentences, side = np.append(ours, theirs), np.repeat([0, 1], [len(ours), len(theirs)])
    words = concatenated_ranges(*collection.document_words[[[a, b], [a + 1, b + 1]]])
    firsts = running_totals(collection.lengths[sentences])[:-1]
    amounts = np.add.reduceat(analysis.weights[words], firsts)
    shares = amounts / (np.bincount(side, amounts)[side] + 1e-9)
    shorter, longer = np.log(np.sort([len(ours), len(theirs)]) / 20)
    length = np.log(collection.lengths[sentences] / 16)
    features: Features = {
        "shape.length": length,
        "shape.shorter": shorter,
        "shape.longer": longer,
        "shape.class_size": np.log(collection.class_size / 2),
        "shape.from_source": collection.is_source[b] and len(collection.documents) > 2,
        "shape.on_a_reading": analysis.origins.set_reading is not None,
    }
    for name, feature_set in analysis.sets.items():
        grid = feature_set.grid(ours, theirs)
        best = np.append(grid.max(axis=1), grid.max(axis=0))
        partners = np.append(len(ours) + grid.argmax(axis=1), grid.argmax(axis=0))
        background = analysis.background(name, sentences, np.where(side, ours[0], theirs[0]))
        closest = analysis.search.sentences[f"{name}.closest_document"][sentences]
        is_best, lead = best >= background["best"] - 1e-4, best - background["usual"]
        own = {
            "best": best,
            "usual": background["usual"],
            "is_best": is_best,
            "is_closest": closest == np.where(side, a, b),
            "is_mutual": best >= best[partners],
        }
        own |= {f"mean_{what}": shares @ values / 2 for what, values in own.items()}
        means, around = np.bincount(side, shares * lead), np.pad(lead, 1, "edge")
        own |= {
            "best_by_length": best * np.minimum(length, 0.5),
            "lead_if_best": lead * is_best,
            "lead_on_this_side": means[side] - means.mean(),
            "lead_around": (around[:-2] + around[2:]) / 2,
            "median_lead": np.median(lead),
            "wholes": _cosine_of_wholes(feature_set, grid, sentences, np.array([a, b])),
        }
        features |= owned_by(name, own)
    table = np.empty((len(features), len(sentences)), np.float32)
    for row, values in zip(table, features.values(), strict=True):
        row[:] = values
    return tuple(map(intern, features)), table


def _cosine_of_wholes(feature_set: FeatureSet, grid: Floats, sentences: Ints, pair: Ints) -> float:
    """From the sentences' cosines, which is quicker than from the documents' vectors."""
    norms = feature_set.norms[sentences] * feature_set.collection.is_first_occurrence[sentences]
    product = norms[: len(grid)] @ grid @ norms[len(grid) :]
    return float(product / (np.sqrt(feature_set.document_squares[pair].prod()) + 1e-6))


def covering(analysis: Analysis, found: WordBoxes, values: Floats, rows: Ints) -> Floats:
    """For each row, the highest value among its pair's boxes that have most of its sentence."""
    collection, total = analysis.collection, len(analysis.collection.documents)
    width = len(collection.lengths)
    middles = collection.sentence_words[:-1] + collection.lengths // 2
    firsts, stops = np.searchsorted(middles, found.reshape(-1, 2)).T
    pairs = np.repeat(collection.documents_in(found) @ [total, 1], 2)
    keys = np.repeat(pairs * width, stops - firsts) + concatenated_ranges(firsts, stops)
    wanted = rows @ [total * width, width, 1]
    order = np.argsort(wanted)
    places = order[np.searchsorted(wanted[order[:-1]], keys)]
    hit, best = wanted[places] == keys, np.full(len(rows), UNCOVERED)
    np.maximum.at(best, places[hit], np.repeat(np.repeat(values, 2), stops - firsts)[hit])
    return best
