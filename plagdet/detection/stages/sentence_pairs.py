"""The sentences of two whole texts: how close each comes to the other text, and what covers it.

A row is a pair of documents and a sentence of either. A pair's rows follow each other.
"""

import numpy as np

from plagdet.arrays import Floats, Ints, concatenated_ranges, running_totals, unique_rows
from plagdet.detection.analysis import Analysis
from plagdet.features.base import Features, FeatureSet, owned_by
from plagdet.features.boxes import SentenceBoxes, WordBoxes
from plagdet.features.grids import Grids

UNCOVERED = -8.0
_CELLS_AT_ONCE = 1 << 17


def rows_of(analysis: Analysis, pairs: Ints) -> Ints:
    starts = analysis.collection.document_sentences
    firsts, stops = starts[pairs].ravel(), starts[pairs + 1].ravel()
    lengths = (stops - firsts).reshape(-1, 2).sum(axis=1)
    return np.column_stack([np.repeat(pairs, lengths, axis=0), concatenated_ranges(firsts, stops)])


def sentence_features(analysis: Analysis, rows: Ints) -> Features:
    collection, pairs = analysis.collection, unique_rows(rows[:, :2])
    starts, sizes = collection.document_sentences, np.diff(collection.document_sentences)
    batches = np.cumsum(sizes[pairs].prod(axis=1)) // _CELLS_AT_ONCE
    parts = analysis.spread(_pair_features, np.split(pairs, np.flatnonzero(np.diff(batches)) + 1))
    numbers = np.searchsorted(pairs @ [len(sizes), 1], rows[:, :2] @ [len(sizes), 1])
    owners = collection.document_of[rows[:, 2]]
    places = running_totals(sizes[pairs].sum(axis=1))[numbers] + rows[:, 2] - starts[owners]
    places += sizes[rows[:, 0]] * (owners == rows[:, 1])
    return {name: np.concatenate([part[name] for part in parts])[places] for name in parts[0]}


def _pair_features(analysis: Analysis, pairs: Ints) -> Features:
    """For each pair, the sentences of a, and then those of b. Those are its two sides."""
    collection, starts = analysis.collection, analysis.collection.document_sentences
    sizes, sentences = np.diff(starts)[pairs], rows_of(analysis, pairs)[:, 2]
    side = np.repeat(np.arange(sizes.size), sizes.ravel())
    pair, other, edges = side // 2, pairs.ravel()[side ^ 1], running_totals(sizes.sum(axis=1))
    words = concatenated_ranges(*collection.sentence_words[[sentences, sentences + 1]])
    firsts = running_totals(collection.lengths[sentences])[:-1]
    amounts = np.add.reduceat(analysis.weights[words], firsts)
    shares = amounts / (np.bincount(side, amounts)[side] + 1e-9)
    shorter, longer = np.log(np.sort(sizes) / 20)[pair].T
    length = np.log(collection.lengths[sentences] / 16)
    features: Features = {
        "shape.length": length,
        "shape.shorter": shorter,
        "shape.longer": longer,
        "shape.class_size": np.full(len(side), np.log(collection.class_size / 2)),
        "shape.from_source": collection.is_source[pairs[pair, 1]] & (len(collection.documents) > 2),
        "shape.on_a_reading": np.full(len(side), analysis.origins.set_reading is not None),
    }
    grids = Grids(SentenceBoxes(starts[np.dstack([pairs, pairs + 1]).reshape(-1, 4)]))
    steps = np.arange(len(side))
    before, after = np.maximum(steps - 1, edges[pair]), np.minimum(steps + 1, edges[pair + 1] - 1)
    for name, feature_set in analysis.sets.items():
        best, partners, wholes = _closest(feature_set, grids, sentences, edges)
        background = analysis.background(name, sentences, starts[other])
        closest = analysis.search.sentences[f"{name}.closest_document"][sentences]
        is_best, lead = best >= background["best"] - 1e-4, best - background["usual"]
        own = {
            "best": best,
            "usual": background["usual"],
            "is_best": is_best,
            "is_closest": closest == other,
            "is_mutual": best >= best[partners],
        }
        own |= {f"mean_{k}": np.bincount(pair, shares * v)[pair] / 2 for k, v in own.items()}
        means, ordered = np.bincount(side, shares * lead), lead[np.lexsort((lead, pair))]
        middles = (edges[:-1] + edges[1:] - [[0], [1]]) // 2
        sizes_of_wholes = np.sqrt(feature_set.document_squares[pairs].prod(axis=1))
        own |= {
            "best_by_length": best * np.minimum(length, 0.5),
            "lead_if_best": lead * is_best,
            "lead_on_this_side": (means[side] - means[side ^ 1]) / 2,
            "lead_around": (lead[before] + lead[after]) / 2,
            "median_lead": ordered[middles].mean(axis=0)[pair],
            "wholes": (wholes / (sizes_of_wholes + 1e-6))[pair],
        }
        features |= owned_by(name, own)
    return {name: values.astype(np.float32) for name, values in features.items()}


def _closest(
    feature_set: FeatureSet, grids: Grids, sentences: Ints, edges: Ints
) -> tuple[Floats, Ints, Floats]:
    """Each sentence's highest cosine with the other text, and the place of the one that gives it.

    Last, for each pair, the dot product of its whole texts.
    """
    norms = feature_set.norms[sentences] * feature_set.collection.is_first_occurrence[sentences]
    best, partners, wholes = [], [], []
    for grid, first, stop in zip(
        grids.split(grids.cosines(feature_set)), edges[:-1], edges[1:], strict=True
    ):
        middle = first + len(grid)
        best += [grid.max(axis=1), grid.max(axis=0)]
        partners += [middle + grid.argmax(axis=1), first + grid.argmax(axis=0)]
        wholes.append(norms[first:middle] @ grid @ norms[middle:stop])
    return np.concatenate(best), np.concatenate(partners), np.array(wholes)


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
