"""Wording that a class was given: a template, a cover sheet, echoes of the prompt.

How many essays hold a text cannot tell a prompt from a ring of copiers. Its shape can: a prompt
shows as short, ragged echoes or as a block that most essays have, a ring as a whole paragraph
that a few have and nobody else echoes.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from plagdet.arrays import Bools, each_once, ngram_hashes
from plagdet.detection.origins.runs import BRIEF_RUN, LONGEST_ECHO, RAGGED, Runs, short_stretches
from plagdet.features.collection import FULL_CLASS, Collection
from plagdet.results import CommonText
from plagdet.text.document import Document
from plagdet.text.sentences import split_sentences
from plagdet.text.span import Span

FEWEST_AUTHORS = 3
OWN_WORDS, OWN_SHARE = 20, 0.1  # files with less beside what they share are copies of one file
MARGIN = 25  # words between a cover sheet and the start or end of its file
ASKED_SHARE = 1 / 3  # of the class, from which a shared paragraph may have been given out


def template_words(collection: Collection, templates: Sequence[Document]) -> Bools:
    if not templates:
        return np.zeros(len(collection.ids), bool)
    numbers = {key: number for number, key in enumerate(collection.vocabulary)}
    ids = [numbers.get(key, len(numbers)) for t in templates for key in (*t.words.keys, "")]
    firsts, hashes = collection.ngrams(BRIEF_RUN)
    held = np.isin(hashes, ngram_hashes(np.array(ids, np.int64), BRIEF_RUN))
    return collection.covered(firsts[held], BRIEF_RUN)


def template_paragraphs(collection: Collection, templates: Sequence[Document]) -> Bools:
    """Paragraphs that are a template's as they stand, however short: a worksheet's questions."""
    given = {keys for template in templates for keys, _ in _paragraphs(template)}
    given = {keys for keys in given if any(key.isalpha() for key in keys)}  # not a table's cells

    def find(document: Document) -> list[Span]:
        return [span for keys, span in _paragraphs(document) if keys in given] if given else []

    return np.concatenate([d.words.mask(find(d)) for d in collection.documents])


def _paragraphs(document: Document) -> Iterator[tuple[tuple[str, ...], Span]]:
    sentences, words = document.once(split_sentences), document.words
    for first, stop in pairwise(
        [*sentences.firsts[sentences.opens_paragraph].tolist(), len(words)]
    ):
        yield tuple(words.keys[first:stop]), words.span(first, stop)


@dataclass(frozen=True)
class ClassWording:
    blocks: Bools
    echoes: Bools
    texts: tuple[CommonText, ...]


def class_wording(
    collection: Collection,
    runs: Runs,
    brief: Runs,
    witnesses: Bools,
    explained: Bools,
    count_blocks: bool,
) -> ClassWording:
    """`witnesses` are the documents that show it, and `explained` the words of known origin."""
    words = witnesses[collection.document_of_word]
    seen, seen_briefly = (r.inside(words) & ~r.inside(explained) for r in (runs, brief))
    # Shorter runs show how far shared wording goes on, even where each copier changed some words.
    shared = brief.words(collection, seen_briefly & (brief.holders(seen_briefly) >= FEWEST_AUTHORS))

    voters = witnesses & ~_copies_of_one_file(collection, shared, explained)
    spread = runs.holders(seen & runs.inside(voters[collection.document_of_word])) * seen
    authors = len(set(collection.authors[voters]))
    in_most = spread >= max(FEWEST_AUTHORS, authors // 2 + 1)
    blocks = runs.words(collection, in_most)
    is_many = spread.max(initial=0) >= FULL_CLASS and not (witnesses & collection.is_source).any()
    blocks &= is_many or _stands_like_a_cover_sheet(collection, blocks)
    long = _bridged(collection, shared) & ~short_stretches(collection, shared)
    if count_blocks:
        blocks &= ~long

    short = short_stretches(collection, shared & ~blocks)
    echoed = seen & (runs.holders(seen & runs.inside(short)) >= FEWEST_AUTHORS)
    in_many = spread >= max(FEWEST_AUTHORS + 1, ASKED_SHARE * authors)
    given, asked = echoed | (in_most & runs.inside(blocks)), (in_many | in_most) & runs.inside(long)
    texts = _listed(collection, runs, given, asked & ~echoed)
    return ClassWording(blocks, runs.words(collection, echoed), tuple(texts))


def _bridged(collection: Collection, words: Bools) -> Bools:
    bridged = words.copy()
    for first, stop in collection.stretches(words, RAGGED).tolist():
        bridged[first:stop] = True
    return bridged


def _copies_of_one_file(collection: Collection, shared: Bools, explained: Bools) -> Bools:
    """The documents with next to nothing of their own. They are no sign that a text was given."""
    starts = collection.document_words[:-1]
    bridged = _bridged(collection, shared)
    held, own = (np.add.reduceat(w & ~explained, starts) for w in (bridged, ~bridged))
    return (held > 0) & (own < np.maximum(OWN_WORDS, OWN_SHARE * held))


def _stands_like_a_cover_sheet(collection: Collection, in_most: Bools) -> bool:
    """Most of a handful, or of the sources, may well share a copy, but not at the files' edges."""
    if not in_most.any():
        return False
    starts, lengths = collection.document_words[:-1], np.diff(collection.document_words)
    held = np.add.reduceat(in_most, starts)
    firsts, stops = collection.stretches(in_most, RAGGED).T
    numbers = collection.document_of_word[firsts]
    at_edge = np.minimum(firsts - starts[numbers], (starts + lengths)[numbers] - stops) <= MARGIN
    is_minor = np.median((held / lengths)[held > 0]) < 0.5
    return bool(is_minor and np.average(at_edge, weights=stops - firsts) > 0.8)


def _listed(collection: Collection, runs: Runs, given: Bools, asked: Bools) -> Iterator[CommonText]:
    """One example of each common text, the most widely held first."""
    chosen = given | asked
    firsts, numbers = runs.firsts[chosen], runs.numbers[chosen]
    given, asked = given[chosen], asked[chosen]
    documents, counts = collection.document_of_word[firsts], np.bincount(numbers)
    apart = (np.diff(firsts) > runs.length + RAGGED) | (np.diff(documents) > 0)
    apart |= (np.diff(firsts) > 1) & ~(asked[1:] & asked[:-1])
    places = np.split(np.arange(len(firsts)), np.flatnonzero(apart) + 1) if len(firsts) else []
    listed = np.zeros(len(counts), bool)
    for place in sorted(places, key=lambda place: -counts[numbers[place]].sum()):
        if not listed[numbers[place]].any():
            listed[numbers[place]] = True
            first, stop = firsts[place[0]], firsts[place[-1]] + runs.length
            document, span = collection.span(first, stop)
            holders = each_once(documents[np.isin(numbers, numbers[place])]).tolist()
            files = tuple(collection.documents[number].name for number in holders)
            in_doubt = bool(asked[place].any() and stop - first > LONGEST_ECHO)
            if in_doubt or given[place].any():
                yield CommonText(document[span], files, in_doubt, not given[place].any())
