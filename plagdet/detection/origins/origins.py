"""Matches that do not count: cited quotations, reference lists and wording that was given."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from itertools import compress
from typing import get_args

import numpy as np

from plagdet.arrays import Bools, Ints, concatenated_ranges
from plagdet.detection.origins.boilerplate import class_wording, template_words
from plagdet.detection.search.exact_runs import runs_of_pair
from plagdet.features import boxes
from plagdet.features.boxes import WordBoxes
from plagdet.features.collection import Collection
from plagdet.results import SHORTEST_PASSAGE, Reason, Settings, Side
from plagdet.text.document import Document
from plagdet.text.quotations import cited_quotations
from plagdet.text.references import reference_lists
from plagdet.text.span import Span

_WORTH_LISTING = 8
_RUN = 4
_GAP = 8  # words between two runs of one excluded match
_BLOCK = 12  # a shorter piece of the template is a phrase, and does not part a passage


class Origins:
    """Marks a collection's words, and sets the ones that are evidence of nothing."""

    def __init__(
        self,
        collection: Collection,
        settings: Settings,
        template: Document | None = None,
        suspect_decides: bool = False,
    ) -> None:
        self._collection, self._suspect_decides = collection, suspect_decides
        nothing = np.zeros(len(collection.ids), bool)
        self._quoted = nothing if settings.count_quotes else self._marked(cited_quotations)
        self._references = nothing if settings.count_references else self._marked(reference_lists)
        self._template = template_words(collection, template) if template else nothing
        wording = class_wording(collection, self._template)
        self._common, self.common_texts = wording.blocks | wording.echoes, wording.texts

        self._given = wording.blocks.copy()
        for first, stop in collection.stretches(self._template, 2).tolist():
            self._given[first:stop] |= stop - first >= _BLOCK
        self._barred = self._given | self._references | (self._quoted & suspect_decides)
        self.ignored = self._barred | self._template | self._common
        self.documents = self._with_given_marked()

    def _marked(self, find: Callable[[Document], list[Span]]) -> Bools:
        return np.concatenate(
            [
                document.words.mask([] if number and self._suspect_decides else find(document))
                for number, document in enumerate(self._collection.documents)
            ]
        )

    def within(self, part: Collection) -> Origins:
        """The same for some of the documents. What is common was judged by the whole class."""
        whole, own = self._collection, copy(self)
        kept = np.isin(whole.languages, part.languages)[whole.language_of]
        words = kept[whole.document_of_word]
        for mask in ("_quoted", "_references", "_template", "_common", "_given", "_barred"):
            setattr(own, mask, getattr(self, mask)[words])
        own._collection, own.documents = part, list(compress(self.documents, kept))
        own.ignored = self.ignored[words]
        return own

    def _with_given_marked(self) -> list[Document]:
        """The documents, with the blocks of text that were not their authors' to write."""
        spans: dict[Document, list[Span]] = {}
        for first, stop in self._collection.stretches(self._given).tolist():
            document, span = self._collection.span(first, stop)
            spans.setdefault(document, []).append(span)
        documents = self._collection.documents
        return [replace(d, template=tuple(spans[d])) if d in spans else d for d in documents]

    def between(self, a: int, b: int) -> list[tuple[Ints, Reason]]:
        """The excluded matches of two documents, as boxes of words."""
        starts = self._collection.document_words
        marked = self.ignored, self._quoted
        if not any(mask[starts[d] : starts[d + 1]].any() for mask in marked for d in (a, b)):
            return []
        runs = runs_of_pair(self._collection, a, b, _RUN)
        i, j = (concatenated_ranges(*side) for side in np.split(runs.T, 2))
        reasons: dict[Reason, Bools] = {
            "template": self._template[i] & self._template[j],
            "quoted": self._quoted[i] & (self._quoted[j] | self._suspect_decides),
            "references": self._references[i] | self._references[j],
            "common": self._common[i] & self._common[j],
        }
        found, open_ = [], np.ones(len(i), bool)
        for reason, applies in reasons.items():
            pairs = np.transpose([i, i + 1, j, j + 1])[applies & open_]
            open_ &= ~applies
            apart = (np.abs(np.diff(pairs, axis=0, prepend=pairs[:1])) > _GAP).any(axis=1)
            groups = np.cumsum(apart.astype(np.int64))
            matches = boxes.around(pairs, groups)[np.bincount(groups) >= _WORTH_LISTING]
            found += [(box, reason) for box in matches]
        return sorted(found, key=lambda match: match[0][0])

    def cut_out(self, found: WordBoxes) -> WordBoxes:
        """What is left of these boxes of words beside the matches that do not count."""
        marked = np.cumsum(np.append(0, self._barred | self._quoted))
        touched = boxes.sizes(marked[found]).any(axis=1)
        pieces = [found[~touched]]
        pairs = self._collection.document_of_word[found[:, boxes.STARTS]]
        for pair in np.unique(pairs[touched], axis=0):
            cuts = [box for box, reason in self.between(*pair) if self._parts_passages(box, reason)]
            for box in found[touched & (pairs == pair).all(axis=1)]:
                pieces += [self._stripped(piece) for piece in _beside(box, cuts)]
        left = np.vstack(pieces)
        return WordBoxes(left[boxes.sizes(left).min(axis=1) >= SHORTEST_PASSAGE])

    def _parts_passages(self, box: Ints, reason: Reason) -> bool:
        return reason in ("quoted", "references") or bool(self._given[box[0] : box[1]].any())

    def _stripped(self, box: Ints) -> Ints:
        counted = [
            np.flatnonzero(~self._barred[slice(*side)]) + side[0] for side in np.split(box, 2)
        ]
        return np.ravel([(words[0], words[-1] + 1) if len(words) else (0, 0) for words in counted])

    def quoted_by(self, box: Ints) -> Side | None:
        """The side that gives most of this match as a cited quotation."""
        shares = [self._quoted[slice(*side)].mean() for side in np.split(box, 2)]
        return get_args(Side)[np.argmax(shares)] if max(shares) > 0.8 > min(shares) else None


def _beside(box: Ints, cuts: list[Ints]) -> list[Ints]:
    """The parts of a box before, between and after the cuts, which come in a's order."""
    pieces, rest = [], box.copy()
    for cut in cuts:
        if boxes.overlap(rest, cut):
            pieces.append(np.array([rest[0], cut[0], rest[2], cut[2]]))
            rest[boxes.STARTS] = cut[boxes.STOPS]
    return [*pieces, rest]
