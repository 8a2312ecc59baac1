"""How well the words of two stretches of text match, and whether in the same order."""

from collections.abc import Container

import numpy as np

from plagdet.arrays import Floats, Ints, concatenated_ranges, running_totals
from plagdet.detection.analysis import Analysis
from plagdet.features import boxes
from plagdet.features.base import Features, WordGrids
from plagdet.features.boxes import WordBoxes

MOST_WORDS = 240  # in one piece, since matching grows with the square of its length
_MOST_PIECES = 12  # spread evenly over a passage that has more
GAP = 0.12  # what skipping a word costs an alignment, in units of rarity
_BATCH_CELLS = 1 << 17


def word_features(analysis: Analysis, found: WordBoxes) -> Features:
    """A box with an empty side matches nothing."""
    lengths = np.maximum(boxes.sizes(found), 0)
    # A long passage is matched piece by piece, and each feature is the mean of its pieces'.
    needed = lengths.max(axis=1) // MOST_WORDS + 1
    counts = np.minimum(needed, _MOST_PIECES)
    owners, numbers = (
        np.repeat(np.arange(len(found)), counts),
        concatenated_ranges(0 * counts, counts),
    )
    kept = -(-lengths[owners] // needed[owners, None])
    along = (numbers / np.maximum(counts[owners] - 1, 1))[:, None]
    starts = found[owners][:, boxes.STARTS] + ((lengths[owners] - kept) * along).astype(np.int64)
    order = np.argsort(kept.max(axis=1), kind="stable")
    cells = np.cumsum((kept.max(axis=1)[order] + 8) ** 2) // _BATCH_CELLS
    batches = np.split(order, np.flatnonzero(np.diff(cells)) + 1)
    tasks = [(starts[rows], kept[rows]) for rows in batches]
    parts = analysis.spread(_batch, tasks)
    place = np.argsort(order)
    pieces = np.array([np.concatenate([part[name] for part in parts]) for name in parts[0]])
    means = np.add.reduceat(pieces[:, place], running_totals(counts)[:-1], axis=1) / counts
    return dict(zip(parts[0], means.astype(np.float32), strict=True))


def is_measured(feature: str, sets: Container[str]) -> bool:
    """Which words are not the same is for `words` to know. Across languages, none are."""
    return "words" in sets or "_other_" not in feature


def _batch(analysis: Analysis, task: tuple[Ints, Ints]) -> Features:
    (starts, lengths), collection, sets = task, analysis.collection, analysis.sets
    rarity = analysis.weights
    words, weights = [], []
    for start, length in zip(starts.T, lengths.T, strict=True):
        steps = np.arange(max(2, length.max()))
        words.append(np.minimum(start[:, None] + steps, len(rarity) - 1))
        weights.append(rarity[words[-1]] * (steps < length[:, None]))
    ours, theirs = weights
    worth = np.sqrt(ours[:, :, None] * theirs[:, None, :])
    (a, b), stems, counted = words, collection.stem_ids, worth > 0
    grids = WordGrids(a, b, counted, (stems[a][:, :, None] == stems[b][:, None, :]) & counted)
    named = {
        f"{name}.{way}": matches
        for name, feature_set in sets.items()
        for way, matches in feature_set.word_matches(grids).items()
        if is_measured(f"{name}.{way}_", sets)
    }
    # With the grids' own axes first, every step below runs along the batch, in one sweep.
    matches = np.empty((a.shape[1], b.shape[1], len(named), len(a)), np.float32)
    for way, grid in enumerate(named.values()):
        matches[:, :, way] = (grid * counted).transpose(1, 2, 0)
    # A little weight is added, so that a share of a few words stays modest.
    totals = np.array([ours.sum(axis=1), theirs.sum(axis=1)])[:, None] + 10
    found = [np.einsum("iwk,ki->wk", matches.max(axis=1 - n), weights[n]) for n in (0, 1)]
    matches *= np.ascontiguousarray(worth.transpose(1, 2, 0))[:, :, None]
    aligned = _local_alignment(matches)
    measures = {
        "share_low": (found / totals).min(axis=0),
        "share_high": (found / totals).max(axis=0),
        "in_order": aligned / totals.mean(axis=0),
        # Nearly all words matched in order is no chance, even where not one is the same word.
        "in_order_squared": (aligned / totals.mean(axis=0)) ** 2,
        "in_order_amount": np.log1p(aligned / 5),
    }
    return {
        f"{name}_{what}": values[row]
        for row, name in enumerate(named)
        for what, values in measures.items()
    }


def _local_alignment(scores: Floats) -> Floats:
    """Smith-Waterman's best score for each grid in the first two axes.

    The cells of an anti-diagonal do not depend on each other, so each is filled at once.
    """
    rows, columns, *batch = scores.shape
    cells = scores.reshape(rows * columns, -1)
    # Three diagonals and the best so far, by row. Row 0 is the border.
    older, old, new, best = np.zeros((4, rows + 1, cells.shape[1]), np.float32)
    for diagonal in range(rows + columns - 1):
        first, stop = max(0, diagonal - columns + 1), min(rows, diagonal + 1)
        above, level = slice(first, stop), slice(first + 1, stop + 1)
        gains = cells[diagonal + first * (columns - 1) :: columns - 1][: stop - first]
        own = np.add(older[above], gains, out=new[level])
        np.maximum(own, old[above], out=own)
        np.maximum(own, old[level], out=own)
        own -= GAP
        np.maximum(own, 0, out=own)
        np.maximum(best[level], own, out=best[level])
        older, old, new = old, new, older
    return best.max(axis=0).reshape(batch)
