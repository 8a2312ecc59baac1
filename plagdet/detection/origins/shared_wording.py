"""Of the wording that the two sides of a match share, how much a third text explains.

The origins are the assignment's wording, the sources, and what the class shows of a text that was
not given: its quotations and its echoes.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from plagdet.arrays import (
    Bools,
    Floats,
    Ints,
    concatenated_ranges,
    each_once,
    ngram_hashes,
    running_totals,
)
from plagdet.detection.origins.origins import Origins
from plagdet.features import boxes
from plagdet.features.base import Features
from plagdet.features.boxes import WordBoxes
from plagdet.features.collection import Collection
from plagdet.results import Reason
from plagdet.text.quotations import marked_quotations
from plagdet.text.stems import stem

TERMS = {"stems": 1, "pairs": 2, "fours": 4}
"""A term is so many stems in a row."""
_NAMED = 0.4  # the shares of stems and of pairs together, which an origin must have to be named
_LITTLE = 3  # is added to a total, so that a share of a few words stays modest
_PART = 1500  # words. A whole book would have every word, so a source explains part by part.


@dataclass(frozen=True)
class _Terms:
    at: Ints
    """The term that starts at each word."""
    weights: Floats
    """For each word: the mean rarity of its term, or 0 if any of it is evidence of nothing."""
    authors: Ints
    """For each term, how many students have it."""
    in_template: Bools
    in_class_reading: Bools
    in_parts: sparse.csr_array
    """(terms, parts of sources)"""
    is_lifted: Bools
    """Whether a student has it inside a run of a source's words. Then any part explains it."""


class _Parts(NamedTuple):
    """The sources, cut into parts."""

    words: Ints
    starts: Ints
    """Each part's first word."""
    numbers: Ints
    """Each word's part."""


class _Sums(NamedTuple):
    """For each box, of the terms that both sides have, weighted by their rarity."""

    total: Floats
    beyond: Floats
    """Those that no origin has."""
    theirs_alone: Floats
    """The same, but a term counts for less the more classmates have it too."""
    explained: Floats
    """This and the rest are shares of the total."""
    in_template: Floats
    in_source: Floats


class SharedWording:
    def __init__(self, collection: Collection, origins: Origins) -> None:
        self._collection, self._origins = collection, origins

    @cached_property
    def _parts(self) -> _Parts:
        collection = self._collection
        # A student's own earlier draft is no origin of what a classmate shares with them.
        is_third = ~np.isin(collection.persons, collection.persons[~collection.is_source])
        words = np.flatnonzero(is_third[collection.document_of_word] & ~self._origins.ignored)
        places = words - collection.document_words[collection.document_of_word[words]]
        return _Parts(words, *np.unique(words - places % _PART, return_inverse=True))

    @cached_property
    def _terms(self) -> dict[str, _Terms]:
        return {name: self._terms_of(length) for name, length in TERMS.items()}

    def release(self) -> None:
        for table in ("_parts", "_terms"):
            vars(self).pop(table, None)

    def _terms_of(self, length: int) -> _Terms:
        collection, marks = self._collection, self._origins.words
        numbers = {key: number for number, key in enumerate(collection.stems)}
        given = [
            numbers.get(stem(key, template.language), len(numbers))
            for template in self._origins.templates
            for key in template.words.keys
        ]
        padded = np.concatenate([collection.stem_ids, np.full(length - 1, len(numbers) + 1)])
        distinct, at = np.unique(ngram_hashes(padded, length), return_inverse=True)

        def mean(values: Floats | Bools) -> Floats:
            return np.convolve(values, np.ones(length) / length)[length - 1 :]

        own = ~collection.is_source[collection.document_of_word]
        held = each_once(
            collection.authors[collection.document_of_word[own]] * len(distinct) + at[own]
        )
        cells = np.ones(len(self._parts.words), bool), (at[self._parts.words], self._parts.numbers)
        in_parts = sparse.csr_array(cells, (len(distinct), len(self._parts.starts) + 1))

        def occurs_in(words: Bools) -> Bools:
            return np.bincount(at[mean(words) > 0.99], minlength=len(distinct)) > 0

        return _Terms(
            at,
            mean(collection.rarity) * (mean(self._origins.ignored) == 0),
            np.bincount(held % len(distinct), minlength=len(distinct)),
            np.isin(distinct, ngram_hashes(np.array(given, np.int64), length)),
            occurs_in(marks.quoted | marks.common),
            in_parts,
            occurs_in(marks.sourced & own) & (np.diff(in_parts.indptr) > 0),
        )

    def _shared(self, terms: _Terms, length: int, found: WordBoxes) -> sparse.csr_array:
        """(boxes, terms), with the weights of those that both sides have."""
        sides = []
        for starts, stops in (found.T[:2], found.T[2:]):
            stops = np.maximum(starts, stops - length + 1)
            words, rows = (
                concatenated_ranges(starts, stops),
                np.repeat(range(len(found)), stops - starts),
            )
            _, once = np.unique(rows * len(terms.authors) + terms.at[words], return_index=True)
            cells = terms.weights[words[once]], (rows[once], terms.at[words[once]])
            sides.append(sparse.csr_array(cells, (len(found), len(terms.authors))))
        return sides[0].minimum(sides[1])

    def best_parts(self, found: WordBoxes) -> Ints:
        """For each box, the part of a source that has most of its shared wording."""
        if not (none := len(self._parts.starts)):
            return np.zeros(len(found), np.int64)
        held = sum(
            self._shared(terms, TERMS[name], found) @ terms.in_parts
            for name, terms in self._terms.items()
        )
        classmates = ~self._collection.is_source[self._collection.documents_in(found)[:, 1]]
        best = sparse.csr_array(held)
        return np.where(classmates & (best.sum(axis=1) > 0), best.argmax(axis=1), none)

    def origins(self, found: WordBoxes) -> list[tuple[Reason, str | None]]:
        """For matches that some origin explains: which kind it is, and the source's name."""
        parts, named = self.best_parts(found), list[tuple[Reason, str | None]]()
        stems, pairs = (self._sums(name, found, parts) for name in ("stems", "pairs"))
        shares = stems.in_template + pairs.in_template, stems.in_source + pairs.in_source
        for part, template, source in zip(parts, *shares, strict=True):
            if max(template, source) < _NAMED:
                named.append(("shared-source", None))
            elif template >= source:
                named.append(("template", None))
            else:
                first = self._parts.starts[part]
                named.append(("shared-source", self._collection.span(first, first + 1)[0].name))
        return named

    def explained(self, found: WordBoxes) -> Floats:
        """The share of the shared pairs of words that any origin has."""
        return self._sums("pairs", found, self.best_parts(found)).explained

    def theirs_alone(self, found: WordBoxes) -> Floats:
        """How much of the shared runs of four words neither an origin nor a classmate has."""
        return self._sums("fours", found, self.best_parts(found)).theirs_alone

    def features(self, found: WordBoxes) -> Features:
        parts, lengths = self.best_parts(found), boxes.sizes(found).min(axis=1)
        sums = {name: self._sums(name, found, parts) for name in TERMS}
        features = {"in_marks": self._in_marks(found), "length": np.log(lengths / 40)}
        lifted = sums["fours"].in_template + sums["fours"].in_source
        for name, own in sums.items():
            alone = np.log1p(own.theirs_alone / 3)
            features |= {
                f"{name}_explained": own.explained,
                f"{name}_given": own.in_template + own.in_source,
                f"{name}_beyond": np.log1p(own.beyond / 3),
                f"{name}_theirs_alone": alone,
                f"{name}_theirs_alone_share": own.theirs_alone / (own.total + _LITTLE),
                f"{name}_same_slips": alone * lifted,
                f"{name}_density": own.total / (lengths + 10),
            }
        return features | {"only_lifted": lifted * np.exp(-sums["pairs"].theirs_alone / 2)}

    def _sums(self, name: str, found: WordBoxes, parts: Ints) -> _Sums:
        terms = self._terms[name]
        shared = self._shared(terms, TERMS[name], found).tocoo()
        rows, own = shared.row, shared.col
        classmates = ~self._collection.is_source[self._collection.documents_in(found)[rows, 1]]
        in_template = terms.in_template[own]
        in_part = terms.in_parts[own, parts[rows]] if len(rows) else rows < 0
        in_source = (in_part | (terms.is_lifted[own] & classmates)) & ~in_template
        explained = in_template | in_source | (terms.in_class_reading[own] & classmates)
        others = np.maximum(terms.authors[own] - 1 - classmates, 0)

        def summed(shares: Floats | Bools | int) -> Floats:
            return np.bincount(rows, shared.data * shares, len(found)).astype(float)

        total, alone = summed(1), summed(~explained / (1 + others) ** 2)
        shares = (summed(x) / (total + _LITTLE) for x in (explained, in_template, in_source))
        return _Sums(total, summed(~explained), alone, *shares)

    def _in_marks(self, found: WordBoxes) -> Floats:
        """The larger of the two sides' shares in quotation marks."""
        collection = self._collection
        involved = np.bincount(
            collection.documents_in(found).ravel(), minlength=len(collection.documents)
        )
        marked = collection.marked(marked_quotations, (involved > 0) & ~collection.is_source)
        return (boxes.sizes(running_totals(marked)[found]) / boxes.sizes(found)).max(axis=1)
