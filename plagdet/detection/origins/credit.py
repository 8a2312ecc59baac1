"""How a submission credits a passage, and whether that is enough."""

from functools import cache

import numpy as np

from plagdet.arrays import Ints, ngram_hashes
from plagdet.detection.origins.origins import Origins
from plagdet.features.collection import Collection
from plagdet.results import Credit
from plagdet.text.credit import credited_stretches
from plagdet.text.document import Document
from plagdet.text.quotations import cited_quotations, marked_quotations
from plagdet.text.span import Span

_MOSTLY = 0.8
# A real paraphrase keeps at most this share of its words in the source's runs of five.
_KEPT_RUN, _MOST_KEPT, _LONGEST_KEPT = 5, 0.35, 15


class Credits:
    """Asked only about the passages that are reported, so few documents are read for it."""

    def __init__(self, collection: Collection, origins: Origins) -> None:
        self._collection, self._origins = collection, origins
        self._credited, self._marked = cache(credited_stretches), cache(marked_quotations)
        self._quoted = cache(cited_quotations)

    def is_cited_paraphrase(self, box: Ints) -> bool:
        """A citation excuses neither rewording a student, nor taking over another's citation."""
        (suspect, span), (source, origin) = self._sides(box)
        if not self._is_against_a_source(box) or source.name in self._origins.earlier_work:
            return False
        ours = [credit for credit in self._credited(suspect) if credit.span.overlaps(span)]
        if not ours or not self._is_paraphrase(box):
            return False
        theirs = {c.citation for c in self._credited(source) if c.span.overlaps(origin)}
        # A retelling repeats whom its source names: "Okoye says" may be the source's own news.
        named = set(source.words.keys[source.words.within(origin)])
        own = [c.span for c in ours if c.citation not in theirs | named]
        return _share(suspect, span, own) >= _MOSTLY

    def credit(self, box: Ints) -> Credit:
        """Between classmates, both must give it."""
        sides = self._sides(box)[: 1 if self._is_against_a_source(box) else 2]
        if all(_share(d, span, self._marked(d)) >= 0.5 for d, span in sides):
            return "quoted"
        credited = (_share(d, span, [c.span for c in self._credited(d)]) for d, span in sides)
        return "cited" if min(credited) >= 0.5 and not self._is_paraphrase(box) else "none"

    def is_quoted_by_source(self, box: Ints) -> bool:
        _, (source, span) = self._sides(box)
        return (
            self._is_against_a_source(box) and _share(source, span, self._quoted(source)) > _MOSTLY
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

    def _sides(self, box: Ints) -> list[tuple[Document, Span]]:
        return [self._collection.span(first, stop) for first, stop in box.reshape(2, 2).tolist()]

    def _is_against_a_source(self, box: Ints) -> bool:
        return bool(self._collection.is_source[self._collection.document_of_word[box[2]]])


def _share(document: Document, span: Span, spans: list[Span]) -> float:
    """Of the words in `span`, the share that lies in `spans`."""
    near = [other for other in spans if other.overlaps(span)]
    return float(document.words.mask(near)[document.words.within(span)].mean()) if near else 0
