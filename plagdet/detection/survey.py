"""One pass over all sentences: which are closest, and how close is usual in this class."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from plagdet.arrays import Bools, Floats, Ints
from plagdet.features.collection import WINDOW_REACH, Collection
from plagdet.features.view import Features, Resources, View
from plagdet.progress import tracked

NEAREST = 4  # sentences that each feature set looks up for each sentence
PROPOSED = 2  # and how many of those it proposes
CLASSMATES = 8  # the 2nd to 8th closest other documents show what is usual
_BLOCK_CELLS = 1 << 20


@dataclass(frozen=True)
class Survey:
    """Links between sentences, with a < b, and the background of every sentence."""

    a: Ints
    b: Ints
    proposers: dict[str, Bools]
    """For each feature set, the links that it proposed."""
    links: Features
    sentences: Features


def survey(collection: Collection, views: Mapping[str, View], resources: Resources) -> Survey:
    blocks = _blocks(collection)
    transposed = {name: _columns(view) for name, view in views.items()}
    with ThreadPoolExecutor(resources.jobs) as pool:
        parts = pool.map(lambda rows: _survey_rows(collection, views, transposed, rows), blocks)
        parts = list(tracked(parts, len(blocks), "Comparing", resources.progress))

    def joined(tables: list[Features], rows: Ints | slice = slice(None)) -> Features:
        return {name: np.concatenate([t[name] for t in tables])[rows] for name in tables[0]}

    a, b = np.concatenate([p.a for p in parts]), np.concatenate([p.b for p in parts])
    _, first, same = np.unique(a * len(collection.lengths) + b, True, True)
    proposers = joined([p.proposers for p in parts])
    return Survey(
        a[first],
        b[first],
        {name: np.bincount(same, proposed) > 0 for name, proposed in proposers.items()},
        joined([p.links for p in parts], first),
        joined([p.sentences for p in parts]),
    )


def _blocks(collection: Collection) -> list[slice]:
    """Rows to take at once. Those of a lone pair are kept apart: each needs only the other."""
    total = len(collection.lengths)
    size = max(64, _BLOCK_CELLS // total)
    cuts = collection.document_sentences if len(collection.documents) == 2 else []
    edges = sorted({*range(0, total, size), *map(int, cuts), total})
    return list(map(slice, edges, edges[1:]))


def _columns(view: View) -> Floats | sparse.csr_array:
    return view.sentences.T.tocsr() if sparse.issparse(view.sentences) else view.sentences.T


def _survey_rows(
    collection: Collection, views: Mapping[str, View], transposed: Features, rows: slice
) -> Survey:
    own = np.arange(rows.start, rows.stop)
    authors = collection.authors[collection.document_of]
    others = np.flatnonzero((authors != authors[rows.start]) | (np.ptp(authors[rows]) > 0))
    columns = slice(int(others[0]), int(others[-1]) + 1)
    around = slice(max(0, rows.start - WINDOW_REACH), min(len(authors), rows.stop + WINDOW_REACH))
    inner = slice(rows.start - around.start, rows.stop - around.start)
    same_author = authors[rows, None] == authors[columns]
    row_windows = collection.windows[rows, around].toarray()
    column_windows = collection.windows[columns, columns]
    documents = collection.document_of[columns]
    document_starts = np.flatnonzero(np.diff(documents, prepend=-1))

    grids, proposals, sentences = {}, {}, {}
    for name, view in views.items():
        if sparse.issparse(view.sentences):
            dots = (view.sentences[around] @ transposed[name]).toarray()[:, columns]
        else:
            dots = view.sentences[around] @ transposed[name][:, columns]
        window = np.ascontiguousarray((column_windows @ (row_windows @ dots).T).T)
        window /= view.window_norms[rows, None]
        window /= view.window_norms[columns]
        dots /= view.norms[around, None]
        dots /= view.norms[columns]
        cosine = dots[inner]
        np.putmask(cosine, same_author, 0)
        np.putmask(window, same_author, 0)
        nearest = _largest(cosine + window, NEAREST)
        closest = np.sort(np.take_along_axis(cosine, nearest, 1))
        # A copied sentence may stand alone, with nothing around it that matches.
        nearest[:, PROPOSED] = cosine.argmax(axis=1)
        usual = {"best": cosine.max(axis=1), "runner_up": closest[:, :-1].mean(axis=1)}
        usual |= _among_classmates(cosine, window, document_starts, documents[document_starts])
        sentences |= {f"{name}.{what}": values for what, values in usual.items()}
        grids[name] = dots, window
        proposals[name] = own[:, None] * len(authors) + nearest[:, : PROPOSED + 1] + columns.start

    cells = np.unique(list(proposals.values()))
    a, b = np.divmod(cells, len(authors))
    wanted = collection.comparable(collection.document_of[a], collection.document_of[b])
    cells, a, b = cells[wanted], a[wanted], b[wanted]
    (i, i_exists), (j, j_exists) = (
        collection.shifted(x[:, None], np.arange(-2, 3)) for x in (a, b)
    )
    exists = i_exists[:, :, None] & j_exists[:, None, :]
    links = {}
    for name, (cosine, window) in grids.items():
        patch = cosine[i[:, :, None] - around.start, j[:, None, :] - columns.start] * exists
        found = _in_context(patch) | {"window": window[a - rows.start, b - columns.start]}
        links |= {f"{name}.{what}": values for what, values in found.items()}
    proposers = {name: np.isin(cells, proposed) for name, proposed in proposals.items()}
    return Survey(np.minimum(a, b), np.maximum(a, b), proposers, links, sentences)


def _largest(scores: Floats, count: int) -> Ints:
    """The columns of each row's largest scores, largest first. The scores are spoilt."""
    rows, found = np.arange(len(scores)), []
    for _ in range(count):
        found.append(scores.argmax(axis=1))
        scores[rows, found[-1]] = -np.inf
    return np.transpose(found)


def _among_classmates(cosine: Floats, window: Floats, starts: Ints, documents: Ints) -> Features:
    """How close each sentence, and its window, comes to the other documents."""
    by_sentence, by_window = (np.maximum.reduceat(g, starts, axis=1) for g in (cosine, window))
    closest = documents[by_window.argmax(axis=1)]
    by_sentence, by_window = (
        np.sort(g)[:, : -CLASSMATES - 1 : -1] for g in (by_sentence, by_window)
    )
    others = max(1, by_window.shape[1] - 1)
    return {
        "usual": by_sentence[:, 1:].sum(axis=1) / others,
        "usual_window": by_window[:, 1:].sum(axis=1) / others,
        "closest_document": closest,
        "first_window": by_window[:, 0],
        "second_window": by_window[:, 1:2].sum(axis=1),
    }


def _in_context(patch: Floats) -> Features:
    """From the cosines of five sentences by five: the link's own, and its neighbours'."""
    found = {"cosine": patch[:, 2, 2].copy()}
    sides = patch, patch[:, ::-1, ::-1]
    for what, cells in {
        "next": ([3], [3]),
        "near": ([3, 2, 3], [3, 3, 2]),
        "far": ([4, 4, 3], [4, 3, 4]),
    }.items():
        after, before = (side[:, *cells].max(axis=1) for side in sides)
        found[f"{what}_high"] = np.maximum(after, before)
        found[f"{what}_low"] = np.minimum(after, before)
    return found
