"""How a submission credits a passage, and whether that is enough."""

import numpy as np

from plagdet.arrays import Ints, ngram_hashes
from plagdet.detection.origins.origins import Origins
from plagdet.features.collection import Collection
from plagdet.results import Credit
from plagdet.text.credit import credited_stretches
from plagdet.text.document import Document
from plagdet.text.quotations import cited_quotations, marked_quotations
from plagdet.text.span import Span
from plagdet.text.stems import stem

Side = tuple[Document, Span]

_A_TEXT = frozenset(map(stem, ["author", "article", "passage", "paragraph", "paper"]))
_MOSTLY = 0.8
# A real paraphrase keeps at most this share of its words in the source's runs of five.
_KEPT_RUN, _MOST_KEPT, _LONGEST_KEPT = 5, 0.35, 15


class Credits:
    """Asked only about the passages that are reported, so few documents are read for it."""

    def __init__(self, collection: Collection, origins: Origins) -> None:
        self._collection, self._origins = collection, origins

    def is_cited_paraphrase(self, box: Ints) -> bool:
        """A citation never excuses rewording a student."""
        ours, theirs = self._sides(box)
        if not self._is_against_a_source(box) or theirs[0].name in self._origins.earlier_work:
            return False
        return self._own_credit(ours, theirs) >= _MOSTLY and self._is_paraphrase(box)

    def credit(self, box: Ints) -> Credit:
        """Between classmates, both must give it."""
        ours, theirs = self._sides(box)
        sides = [(ours, theirs), (theirs, ours)][: 1 if self._is_against_a_source(box) else 2]
        if all(share_inside(*own, own[0].once(marked_quotations)) >= 0.5 for own, _ in sides):
            return "quoted"
        is_cited = all(self._own_credit(*both) >= 0.5 for both in sides)
        return "cited" if is_cited and not self._is_paraphrase(box) else "none"

    def _own_credit(self, ours: Side, theirs: Side) -> float:
        """The share that is credited, other than by a citation which the other side has too."""
        (document, span), (other, origin) = ours, theirs
        if not (credits := [c for c in document.once(credited_stretches) if c.span.overlaps(span)]):
            return 0
        taken = {c.citation for c in other.once(credited_stretches) if c.span.overlaps(origin)}
        # A retelling repeats whom its source names: "Okoye says" may be the source's own news.
        named = {stem(key) for key in other.words.keys[other.words.within(origin)]}
        if taken or not named.isdisjoint(_A_TEXT):
            taken.add("")
        own = [
            c.span for c in credits if c.citation not in taken and not _is_among(c.citation, named)
        ]
        return share_inside(document, span, own)

    def is_quoted_by_source(self, box: Ints) -> bool:
        _, (source, span) = self._sides(box)
        return self._is_against_a_source(box) and all(
            share_inside(source, span, source.once(quotations)) > _MOSTLY
            for quotations in (marked_quotations, cited_quotations)  # the quicker to find first
        )

    def _is_paraphrase(self, box: Ints) -> bool:
        ours, theirs = (
            ngram_hashes(self._collection.ids[first:stop], _KEPT_RUN)
            for first, stop in box.reshape(2, 2).tolist()
        )
        counted = ~self._origins.ignored[box[0] : box[1]]
        kept = (np.convolve(np.isin(ours, theirs), np.ones(_KEPT_RUN)) > 0) & counted
        longest = np.diff(np.flatnonzero(~np.pad(kept, 1))).max() - 1
        return bool(kept.sum() <= _MOST_KEPT * counted.sum() and longest < _LONGEST_KEPT)

    def _sides(self, box: Ints) -> list[Side]:
        return [self._collection.span(first, stop) for first, stop in box.reshape(2, 2).tolist()]

    def _is_against_a_source(self, box: Ints) -> bool:
        return bool(self._collection.is_source[self._collection.document_of_word[box[2]]])


def _is_among(citation: str, stems: set[str]) -> bool:
    return bool(citation) and stems.issuperset(map(stem, citation.split()))


def share_inside(document: Document, span: Span, spans: list[Span]) -> float:
    """Of the words in `span`, the share that lies in `spans`."""
    near = [other for other in spans if other.overlaps(span)]
    return float(document.words.mask(near)[document.words.within(span)].mean()) if near else 0
