"""A second look at two texts as wholes, for an essay that was shuffled or rewritten throughout.

No passage of such an essay need stand out. But sentence after sentence is closer to that one text
than to any other, in whatever order.
"""

from dataclasses import replace

import numpy as np

from plagdet.arrays import Bools, Floats, Ints, concatenated_ranges, running_totals, unique_rows
from plagdet.detection.analysis import Analysis
from plagdet.detection.candidates import Judged
from plagdet.detection.maxent import sigmoid
from plagdet.detection.stages.base import SummingStage
from plagdet.detection.stages.sentence_groups import passages_from
from plagdet.features.base import Features, owned_by
from plagdet.features.boxes import WordBoxes

_FEWEST_VOTES = 0.2  # of one text's sentences, whose closest other text is the pair's
_FEWEST_SENTENCES, _MOST_CELLS = 6, 1 << 20
_LIKELY = 0.2
_COPIED = 0.7


class Rest(SummingStage[Judged]):
    """A row is a pair of documents and a sentence of either. A pair's rows follow each other."""

    name = "rest"
    is_optional = True

    def propose(self, analysis: Analysis, found: Judged) -> Ints:
        starts = analysis.collection.document_sentences
        pairs = _close_pairs(analysis, found)
        firsts, stops = starts[pairs].ravel(), starts[pairs + 1].ravel()
        lengths = (stops - firsts).reshape(-1, 2).sum(axis=1)
        return np.column_stack(
            [np.repeat(pairs, lengths, axis=0), concatenated_ranges(firsts, stops)]
        )

    def measure(self, analysis: Analysis, rows: Ints) -> Features:
        collection, pairs = analysis.collection, unique_rows(rows[:, :2])
        parts = [_pair_features(analysis, a, b) for a, b in pairs.tolist()]
        starts, sizes = collection.document_sentences, np.diff(collection.document_sentences)
        numbers = np.searchsorted(pairs @ [len(sizes), 1], rows[:, :2] @ [len(sizes), 1])
        owners = collection.document_of[rows[:, 2]]
        places = running_totals(sizes[pairs].sum(axis=1))[numbers] + rows[:, 2] - starts[owners]
        places += sizes[rows[:, 0]] * (owners == rows[:, 1])
        return {name: np.concatenate([part[name] for part in parts])[places] for name in parts[0]}

    def context(self, analysis: Analysis, found: Judged, rows: Ints) -> Features:
        collection = analysis.collection
        pairs, best = _numbered_pairs(rows), _best_around(analysis, found, rows)
        surest = np.full(pairs.max() + 1, -8.0)
        np.maximum.at(surest, pairs, best)
        sides = 2 * pairs + (collection.document_of[rows[:, 2]] == rows[:, 1])
        lengths = collection.lengths[rows[:, 2]]
        shares = (
            np.bincount(sides, lengths * sigmoid(best)) / np.bincount(sides, lengths)
        ).reshape(-1, 2)
        return {
            "shape.around": np.clip(best, -8, 4),
            "shape.surest": np.minimum(surest, 6)[pairs],
            "shape.found_low": shares.min(axis=1)[pairs],
            "shape.found_high": shares.max(axis=1)[pairs],
        }

    def decide(self, analysis: Analysis, found: Judged, rows: Ints, log_odds: Floats) -> Judged:
        if not len(rows):
            return found
        is_open = sigmoid(_best_around(analysis, found, rows)) < _COPIED
        is_open &= (sigmoid(log_odds) >= _LIKELY) & _counts(analysis, found, rows)
        if not is_open.any():
            return found
        added, odds = passages_from(analysis, rows[is_open], log_odds[is_open])
        new = {name: np.zeros(len(added)) for name in analysis.sets} | {"shape": odds}
        old = {name: np.zeros(len(found.boxes)) + found.shares.get(name, 0) for name in new}
        shares = {name: np.append(old[name], new[name]) for name in new}
        return replace(found, boxes=WordBoxes(np.vstack([found.boxes, added])), shares=shares)


def _close_pairs(analysis: Analysis, found: Judged) -> Ints:
    """Those in which much of one text is closest to the other, or is found there already."""
    collection, total = analysis.collection, len(analysis.collection.documents)
    sizes, owners = np.diff(collection.document_sentences), collection.document_of
    closest = analysis.search.sentences[f"{[*analysis.sets][-1]}.closest_document"]
    cells, votes = np.unique(owners * total + closest, return_counts=True)
    chosen = np.transpose(np.divmod(cells, total))
    # In a small class, any text is the closest for a fair share of sentences.
    chosen = chosen[
        votes >= max(_FEWEST_VOTES, 0.99 / (collection.class_size - 1) ** 0.5) * sizes[chosen[:, 0]]
    ]
    sure = collection.documents_in(found.boxes)[sigmoid(found.log_odds) >= _COPIED]
    pairs = unique_rows(np.vstack([np.sort(chosen), sure]))
    pairs = pairs[collection.comparable(*pairs.T)]
    whole = WordBoxes(collection.document_words[np.dstack([pairs, pairs + 1]).reshape(-1, 4)])
    fits = (sizes[pairs].min(axis=1) >= _FEWEST_SENTENCES) & (
        sizes[pairs].prod(axis=1) <= _MOST_CELLS
    )
    return pairs[fits & ~analysis.crowds.is_surplus(collection, whole)]


def _pair_features(analysis: Analysis, a: int, b: int) -> Features:
    """For the sentences of a, and then those of b."""
    collection, starts = analysis.collection, analysis.collection.document_sentences
    ours, theirs = (np.arange(starts[d], starts[d + 1]) for d in (a, b))
    sentences, is_theirs = np.append(ours, theirs), np.repeat([0, 1], [len(ours), len(theirs)])
    amounts = np.add.reduceat(
        analysis.weights[
            concatenated_ranges(
                *collection.sentence_words[[starts[[a, b]], starts[[a + 1, b + 1]]]]
            )
        ],
        running_totals(collection.lengths[sentences])[:-1],
    )
    shares = amounts / (np.bincount(is_theirs, amounts)[is_theirs] + 1e-9)
    sizes = np.log(np.sort([len(ours), len(theirs)]) / 20)
    features: Features = {
        "shape.length": np.log(collection.lengths[sentences] / 16),
        "shape.shorter": sizes[0],
        "shape.longer": sizes[1],
        "shape.class_size": np.log(collection.class_size / 2),
        "shape.from_source": collection.is_source[b] and len(collection.documents) > 2,
        "shape.on_a_reading": analysis.origins.set_reading is not None,
    }
    for name, feature_set in analysis.sets.items():
        grid = feature_set.grid(ours, theirs)
        best = np.append(grid.max(axis=1), grid.max(axis=0))
        background = analysis.background(name, sentences, np.where(is_theirs, ours[0], theirs[0]))
        is_closest = analysis.search.sentences[f"{name}.closest_document"][sentences] == np.where(
            is_theirs, a, b
        )
        is_best = best >= background["best"] - 1e-4
        own = {
            "best": best,
            "usual": background["usual"],
            "is_best": is_best,
            "is_closest": is_closest,
        }
        for what, values in list(own.items()):
            means = np.bincount(is_theirs, shares * values)
            own[f"mean_{what}"] = means.mean()
        means = np.bincount(is_theirs, shares * (best - background["usual"]))
        own["lead_on_this_side"] = means[is_theirs] - means.mean()
        own["median_lead"] = np.median(best - background["usual"])
        around = np.pad(best - background["usual"], 1, "edge")
        own["lead_around"] = (around[:-2] + around[2:]) / 2
        own["wholes"] = feature_set.range_cosines(
            np.array([[ours[0], ours[-1] + 1, theirs[0], theirs[-1] + 1]])
        )[0]
        features |= owned_by(name, own)
    return {
        name: np.broadcast_to(np.float32(values), len(sentences))
        for name, values in features.items()
    }


def _numbered_pairs(rows: Ints) -> Ints:
    return running_totals(np.diff(rows[:, :2], axis=0).any(axis=1))


def _best_around(
    analysis: Analysis,
    found: Judged,
    rows: Ints,
) -> Floats:
    """The log-odds of the pair's best passage that has most of each row's sentence."""
    return covering(analysis, found.boxes, found.log_odds, rows)


def covering(analysis: Analysis, found: WordBoxes, values: Floats, rows: Ints) -> Floats:
    collection, total = analysis.collection, len(analysis.collection.documents)
    middles, width = (
        collection.sentence_words[:-1] + collection.lengths // 2,
        len(collection.lengths),
    )
    firsts, stops = np.searchsorted(middles, found.reshape(-1, 2)).T
    pairs = np.repeat(collection.documents_in(found) @ [total, 1], 2)
    keys = np.repeat(pairs * width, stops - firsts) + concatenated_ranges(firsts, stops)
    wanted = rows @ [total * width, width, 1]
    order = np.argsort(wanted)
    places = order[np.searchsorted(wanted[order[:-1]], keys)]
    hit, best = wanted[places] == keys, np.full(len(rows), -8.0)
    np.maximum.at(best, places[hit], np.repeat(np.repeat(values, 2), stops - firsts)[hit])
    return best


def _counts(analysis: Analysis, found: Judged, rows: Ints) -> Bools:
    """Whether each row's sentence is mostly the writer's own, and no origin explains it."""
    collection, words = analysis.collection, analysis.origins.words
    ends = collection.sentence_words[[rows[:, 2], rows[:, 2] + 1]]
    ignored, lifted = (
        np.diff(running_totals(mask)[ends], axis=0)[0]
        for mask in (analysis.origins.ignored, analysis.origins.ignored | words.sourced)
    )
    others = np.where(collection.is_source[rows[:, 1]], ignored, lifted)
    is_explained = covering(analysis, found.explained, np.zeros(len(found.explained)), rows) == 0
    return (2 * others < collection.lengths[rows[:, 2]]) & ~is_explained
