"""The texts of one job, laid end to end so that every step can work on whole arrays.

Words and sentences are numbered through the whole collection. A lone pair is a collection of two.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, compress, pairwise

import numpy as np
from scipy import sparse

from plagdet.arrays import Bools, Floats, Ints, chunks, ngram_hashes, summing
from plagdet.features.boxes import STARTS, SentenceBoxes, WordBoxes
from plagdet.features.topic_neighbours import LARGEST_CLASS, topic_neighbours
from plagdet.features.versions import main_versions
from plagdet.text.document import Document
from plagdet.text.languages import frequencies
from plagdet.text.sentences import split_sentences
from plagdet.text.span import Span
from plagdet.text.stems import stem

WINDOW_WORDS = 70
WINDOW_REACH = 3  # sentences on each side of a window's middle, at most
FULL_CLASS = 8  # from this many authors on, classmates show what is usual
PRIOR_WORDS = 4000  # the language at large counts as this much text beside the collection's own

_VERSION_RUN = 5

LanguagePair = tuple[str, str]


class Collection:
    def __init__(
        self,
        documents: Sequence[Document],
        submissions: int | None = None,
        pairs: frozenset[LanguagePair] | None = None,
    ) -> None:
        """Documents after the first `submissions` are sources: not compared with each other.

        With `pairs`, two documents are compared only if their languages are one of those.
        """
        self.documents = documents
        self.is_source = np.arange(len(documents)) >= (submissions or len(documents))
        self.language_of, self.languages = _numbered([d.language for d in documents])
        self.compared_languages: Bools = np.array(
            [
                [
                    pairs is None or (one, other) in pairs or (other, one) in pairs
                    for one in self.languages
                ]
                for other in self.languages
            ]
        )

        self.ids, self.vocabulary = _numbered([*chain(*(d.words.keys for d in documents))])
        # One word must not get two stems, so mixed languages share the commonest one's stemmer.
        language = self.languages[np.bincount(self.language_of).argmax()]
        self.stem_of, self.stems = _numbered([stem(key, language) for key in self.vocabulary])
        self.stem_ids = self.stem_of[self.ids]
        self.document_words = np.cumsum([0, *(len(d.words) for d in documents)])

        sentences = [document.once(split_sentences) for document in documents]
        firsts = [s.firsts + at for s, at in zip(sentences, self.document_words, strict=False)]
        self.sentence_words = np.concatenate([*firsts, [len(self.ids)]])
        self.opens_paragraph = np.concatenate([*(s.opens_paragraph for s in sentences), [True]])
        self.document_sentences = np.cumsum([0, *map(len, firsts)])
        self.document_of = np.repeat(np.arange(len(documents)), np.diff(self.document_sentences))
        self.lengths = np.diff(self.sentence_words)
        self.sentence_of = np.repeat(np.arange(len(self.lengths)), self.lengths)
        self.document_of_word = self.document_of[self.sentence_of]
        self.paragraph_of = np.cumsum(self.opens_paragraph)

        self.work_of = self._works()
        """For each document, itself or, for a source, the main version of its work."""
        # A source is compared with everyone, its own author too.
        writers = [
            work if self.is_source[work] or not d.author else (d.author, d.work)
            for work, d in zip(self.work_of.tolist(), documents, strict=True)
        ]
        self.authors, names = _numbered(writers)
        self.class_size = min(len(names), LARGEST_CLASS)  # no model has seen a larger one
        self.persons, _ = _numbered([d.author or n for n, d in enumerate(documents)])
        """As `authors`, but someone's archived work, and what may be theirs, goes with them."""

    def _works(self) -> Ints:
        works, first = np.arange(len(self.documents)), int((~self.is_source).sum())
        if len(works) - first > 1:
            firsts, hashes = self.ngrams(_VERSION_RUN)
            holders = self.document_of_word[firsts] - first
            own = holders >= 0
            works[first:] = first + main_versions(self.documents[first:], holders[own], hashes[own])
        return works

    @cached_property
    def is_other_version(self) -> Bools:
        """The sources that only repeat another, and so must not make its wording look usual."""
        return self.work_of != np.arange(len(self.work_of))

    @cached_property
    def class_weight(self) -> float:
        """How much of a class this is: 0 for a lone pair, up to 1."""
        return float(np.clip(np.log(self.class_size / 2) / np.log(FULL_CLASS / 2), 0, 1))

    def comparable(self, a: Ints, b: Ints) -> Bools:
        """Whether the documents with these numbers are to be compared."""
        apart = (self.authors[a] != self.authors[b]) & ~(self.is_source[a] & self.is_source[b])
        return apart & self.compared_languages[self.language_of[a], self.language_of[b]]

    def has_pair_in(self, pair: LanguagePair) -> bool:
        """Whether any two documents in these languages are to be compared."""
        ours, theirs = (np.flatnonzero(self.language_of == self.languages.index(x)) for x in pair)
        return any(self.comparable(np.array([one]), theirs).any() for one in ours)

    def restricted(self, pairs: frozenset[LanguagePair]) -> Collection:
        """The collection in which only these pairs of languages are compared."""
        wanted = set(chain.from_iterable(pairs))
        if wanted == set(self.languages) and (len(wanted) == 1 or len(self.documents) == 2):
            return self
        kept = [document.language in wanted for document in self.documents]
        submissions = int((~self.is_source[kept]).sum())
        return Collection([*compress(self.documents, kept)], submissions, pairs)

    def shifted(self, sentences: Ints, steps: Ints | int) -> tuple[Ints, Bools]:
        """The sentences that many steps on, and whether the document reaches that far."""
        documents, wanted = self.document_of[sentences], sentences + steps
        first, stop = self.document_sentences[documents], self.document_sentences[documents + 1]
        reached = np.minimum(np.maximum(wanted, first), stop - 1)
        return reached, reached == wanted

    def span(self, first: int, stop: int) -> tuple[Document, Span]:
        """Where a range of words stands."""
        number = int(self.document_of_word[first])
        document, offset = self.documents[number], self.document_words[number]
        return document, document.words.span(first - offset, stop - offset)

    def ngrams(self, n: int) -> tuple[Ints, Ints]:
        """The first word of each run of n words within one document, and the run's hash."""
        hashes, documents = ngram_hashes(self.ids, n), self.document_of_word
        firsts = np.flatnonzero(documents[: len(hashes)] == documents[n - 1 :])
        return firsts, hashes[firsts]

    def covered(self, firsts: Ints, length: int) -> Bools:
        """The words of the runs of that length which start at these words."""
        covered = np.zeros(len(self.ids), bool)
        covered[firsts[:, None] + np.arange(length)] = True
        return covered

    def marked(self, find: Callable[[Document], Iterable[Span]], among: Bools) -> Bools:
        """The words inside the spans that `find` gives for those documents."""
        asked = zip(self.documents, among.tolist(), strict=True)
        return np.concatenate([d.words.mask(d.once(find) if wanted else []) for d, wanted in asked])

    def stretches(self, marked: Bools, gap: int = 0) -> Ints:
        """The ranges of marked words within one document, bridging that many unmarked ones."""
        words = np.flatnonzero(marked)
        apart = (np.diff(words) > gap + 1) | (np.diff(self.document_of_word[words]) > 0)
        firsts, lasts = (
            np.append(words[:1], words[1:][apart]),
            np.append(words[:-1][apart], words[-1:]),
        )
        return np.transpose([firsts, lasts + 1])

    def sentences_around(self, found: WordBoxes) -> SentenceBoxes:
        last = [0, 1, 0, 1]
        return SentenceBoxes(self.sentence_of[found - last] + last)

    def words_in(self, found: SentenceBoxes) -> WordBoxes:
        return WordBoxes(self.sentence_words[found])

    def documents_in(self, found: WordBoxes) -> Ints:
        """The two documents of each box: (boxes, 2)."""
        return self.document_of_word[found[:, STARTS]]

    @cached_property
    def rarity(self) -> Floats:
        """For each word, the surprise of finding its stem in a paragraph of these texts."""
        documents, (topic_of, members) = self.document_of_word, self.topic_neighbours
        # A word that one author keeps using is not thereby common; a match needs two uses anyway.
        damped, words = self._counts.power(0.75), members @ self._counts.sum(axis=1)
        uses = np.zeros(len(self.ids))
        for numbers in chunks(np.arange(len(self.documents)), 256):
            inside = slice(*self.document_words[[numbers[0], numbers[-1] + 1]])
            wanted, rows = np.unique(topic_of[documents[inside]], return_inverse=True)
            uses[inside] = (members[wanted] @ damped).toarray()[rows, self.stem_ids[inside]]
        expected = PRIOR_WORDS * self.stem_frequencies[self.language_of[documents], self.stem_ids]
        rate = (np.maximum(uses - 2, 0) + expected) / (words[topic_of[documents]] + PRIOR_WORDS)
        surprise = -np.log(-np.expm1(-WINDOW_WORDS * (rate + 2e-5)))
        return (surprise + 0.15).astype(np.float32)

    @cached_property
    def stem_frequencies(self) -> Floats:
        """In each language at large: (languages, stems)."""
        tables = map(frequencies, self.languages)
        return np.array(
            [np.bincount(self.stem_of, [t.get(k, 0) for k in self.vocabulary]) for t in tables]
        )

    @cached_property
    def topic_neighbours(self) -> tuple[Ints, sparse.csr_array]:
        """Each document's topic, and the matrix (topics, documents) of each topic's members."""
        return topic_neighbours(self._counts, self.language_of)

    @cached_property
    def _counts(self) -> sparse.csr_array:
        counted = self.is_usual_text[self.sentence_of]
        cells = self.document_of_word[counted], self.stem_ids[counted]
        shape = len(self.documents), len(self.stems)
        return sparse.csr_array((np.ones(counted.sum()), cells), shape)

    @cached_property
    def windows(self) -> sparse.csr_array:
        """A row for each sentence, which marks the sentences of the window around it."""
        return self.windows_among(slice(None), np.arange(len(self.lengths)))

    def windows_among(self, middles: slice | Ints, sentences: Ints) -> sparse.csr_array:
        """Some rows and columns of `windows`, at a cost that does not grow with the others."""
        firsts, stops = np.searchsorted(sentences, self._window_ends[:, middles])
        return summing(firsts, stops, len(sentences))

    @cached_property
    def _window_ends(self) -> Ints:
        sentences = np.arange(len(self.lengths))
        middles = self.sentence_words[:-1] + self.lengths / 2
        firsts = np.searchsorted(middles, middles - WINDOW_WORDS / 2)
        lasts = np.searchsorted(middles, middles + WINDOW_WORDS / 2, "right") - 1
        firsts = np.maximum(firsts, self.shifted(sentences, -WINDOW_REACH)[0])
        lasts = np.minimum(lasts, self.shifted(sentences, WINDOW_REACH)[0])
        return np.array([firsts, lasts + 1])

    def bags(self, columns: Ints, weights: Floats, width: int) -> sparse.csr_array:
        """A row for each sentence, to which each of its words adds a weight in one column."""
        shape = len(self.lengths), width
        cells = np.array([self.sentence_of[: len(columns)], columns], np.int32)  # half the memory
        return sparse.csr_array((weights, tuple(cells)), shape)

    @property
    def sentence_keys(self) -> list[tuple[str, ...]]:
        keys = [*chain(*(document.words.keys for document in self.documents))]
        return [tuple(keys[first:stop]) for first, stop in pairwise(self.sentence_words.tolist())]

    @cached_property
    def first_occurrence(self) -> Ints:
        """For each sentence, the first one like it in its document."""
        wordings, _ = _numbered(self.sentence_keys)
        return _first_alike(self.document_of * len(wordings) + wordings)

    @cached_property
    def document_sums(self) -> sparse.csr_array:
        """The matrix that adds up each document's sentences, counting a repeated one once."""
        edges = self.document_sentences
        members = summing(edges[:-1], edges[1:], len(self.lengths))
        members.data *= self.is_first_occurrence
        return members

    @cached_property
    def is_usual_text(self) -> Bools:
        """The sentences that show what is usual: no repeats, and no other versions of a source."""
        return self.is_first_occurrence & ~self.is_other_version[self.document_of]

    @cached_property
    def is_first_occurrence(self) -> Bools:
        """The sentences that are no repeats. Saying a thing again must not make it look usual."""
        return self.first_occurrence == np.arange(len(self.first_occurrence))


def _first_alike(values: Ints) -> Ints:
    _, firsts, groups = np.unique(values, return_index=True, return_inverse=True)
    return firsts[groups]


def _numbered(items: list) -> tuple[Ints, list]:
    """Each item's number among the distinct items, and those items."""
    numbers = {item: number for number, item in enumerate(dict.fromkeys(items))}
    return np.fromiter(map(numbers.__getitem__, items), np.int64, len(items)), list(numbers)
