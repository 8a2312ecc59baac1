"""Word-for-word matches that do not count, and what is left of a passage beside them."""

import numpy as np

from plagdet.arrays import Bools, Ints, concatenated_ranges
from plagdet.detection.origins.credit import share_inside
from plagdet.detection.origins.origins import Origins
from plagdet.detection.search.exact_runs import runs_of_pair
from plagdet.features import boxes
from plagdet.features.boxes import WordBoxes
from plagdet.features.collection import Collection
from plagdet.results import SHORTEST_PASSAGE, Reason
from plagdet.text.quotations import marked_quotations

_WORTH_LISTING = 8
_RUN = 4
_GAP = 8  # words between two runs of one excluded match


class ExcludedMatches:
    def __init__(self, collection: Collection, origins: Origins) -> None:
        self._collection, self._origins = collection, origins
        self._known: dict[tuple[int, int], list[tuple[Ints, Reason]]] = {}

    def between(self, a: int, b: int) -> list[tuple[Ints, Reason]]:
        """Boxes of words in two documents, in the first one's order."""
        if (a, b) not in self._known:
            self._known[a, b] = self._found_between(a, b)
        return self._known[a, b]

    def _found_between(self, a: int, b: int) -> list[tuple[Ints, Reason]]:
        starts, words = self._collection.document_words, self._origins.words
        classmates = not self._collection.is_source[b]
        masks = self._origins.ignored, *[words.sourced] * classmates
        if not any(mask[starts[d] : starts[d + 1]].any() for mask in masks for d in (a, b)):
            return []
        runs = runs_of_pair(self._collection, a, b, _RUN)
        i, j = (concatenated_ranges(*side) for side in np.split(runs.T, 2))
        reasons: dict[Reason, Bools] = {
            "template": words.template[i] & words.template[j],
            "quoted": words.quoted[i] & (words.quoted[j] | (not classmates)),
            "references": words.references[i] | words.references[j],
            "standard": words.standard[i] | words.standard[j],
            # What one classmate quotes from a source is that source's, for the other too.
            "shared-source": classmates
            & ((words.sourced[i] & words.sourced[j]) | words.quoted[i] | words.quoted[j]),
            "common": words.common[i] & words.common[j],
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
        """What is left of these boxes beside the words that are barred."""
        barred, counted = self._origins.barred, self._origins.unbarred_so_far
        touched = (boxes.sizes(counted[found]) < boxes.sizes(found)).any(axis=1)
        pieces = [found[~touched]]
        pairs = self._collection.documents_in(found)[touched].tolist()
        for box, pair in zip(found[touched], pairs, strict=True):
            cuts = [
                cut
                for cut, reason in self.between(*pair)
                if _is_barred(cut, barred) and not (reason == "quoted" and self._is_taken_over(cut))
            ]
            pieces += [_stripped(piece, barred) for piece in _beside(box, cuts)]
        left = np.vstack(pieces)
        return WordBoxes(left[boxes.sizes(counted[left]).min(axis=1) >= SHORTEST_PASSAGE])

    def _is_taken_over(self, quotation: Ints) -> bool:
        """Whether the source quotes these words too. They came with the text around them."""
        if not self._collection.is_source[self._collection.document_of_word[quotation[2]]]:
            return False
        source, span = self._collection.span(*quotation[2:])
        return share_inside(source, span, source.once(marked_quotations)) > 0.5


def _is_barred(box: Ints, barred: Bools) -> bool:
    return bool(barred[box[0] : box[1]].any() or barred[box[2] : box[3]].any())


def _stripped(box: Ints, barred: Bools) -> Ints:
    edges: list[int] = []
    for first, stop in box.reshape(2, 2).tolist():
        words = (first + np.flatnonzero(~barred[first:stop])).tolist()
        edges += [words[0], words[-1] + 1] if len(words) else [0, 0]
    return np.array(edges)


def _beside(box: Ints, cuts: list[Ints]) -> list[Ints]:
    """The parts of a box before, between and after the cuts, which come in a's order."""
    pieces, rest = [], box.copy()
    for cut in cuts:
        if boxes.overlap(rest, cut):
            pieces.append(np.array([rest[0], cut[0], rest[2], cut[2]]))
            rest[boxes.STARTS] = cut[boxes.STOPS]
    return [*pieces, rest]
