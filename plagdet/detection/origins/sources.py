"""What the given sources explain, and whether the class writes from a text."""

from collections.abc import Collection as Names
from typing import Literal

import numpy as np

from plagdet.arrays import Bools, each_once
from plagdet.detection.origins.runs import Runs, short_stretches
from plagdet.features.collection import FULL_CLASS, Collection

_ON_ONE_SUBJECT = 0.7  # of the texts use each of a prompt's words
_SUBJECT_WORDS = 2
_READERS = 0.12  # of a class, who repeat or quote a text if it is their reading
_FEWEST = 3
_ECHOES_A_WORD = 0.003


def earlier_work(collection: Collection, known: Names[str]) -> Bools:
    """The sources that are other students' work: known as such, or very like a class.

    No citation excuses rewording them, and what they too were given is no copy.
    """
    is_known = collection.is_source & [d.name in known for d in collection.documents]
    others = collection.is_source & ~is_known
    if len(set(collection.authors[others])) < FULL_CLASS:
        return is_known
    lengths = np.diff(collection.document_words)
    ratio = np.median(lengths[others]) / np.median(lengths[~collection.is_source])
    return is_known | (others & (0.5 <= ratio <= 2 and _has_one_subject(collection, others)))


def _has_one_subject(collection: Collection, documents: Bools) -> bool:
    """Whether nearly all use some words that a text of their length would seldom have."""
    words = documents[collection.document_of_word]
    width = len(collection.stems)
    held = each_once(collection.document_of_word[words] * width + collection.stem_ids[words])
    shares = np.bincount(held % width, minlength=width) / documents.sum()
    language = np.bincount(collection.language_of[documents]).argmax()
    by_chance = -np.expm1(-collection.stem_frequencies[language] * words.sum() / documents.sum())
    return bool(((shares >= _ON_ONE_SUBJECT) & (by_chance < 0.3)).sum() >= _SUBJECT_WORDS)


def sourced_runs(collection: Collection, runs: Runs, is_earlier: Bools) -> Bools:
    """The runs that a source has. What several earlier students have may be their prompt."""
    earlier = is_earlier[collection.document_of_word[runs.firsts]]
    in_source = collection.is_source[collection.document_of_word[runs.firsts]]
    return (runs.holders(in_source & ~earlier) > 0) | (runs.holders(earlier) == 1)


def set_reading(
    collection: Collection, runs: Runs, is_earlier: Bools, explained: Bools, quoted: Bools
) -> Literal["given", "missing"] | None:
    """A reading shows as many short echoes, each among other students, or as shared quotations."""
    documents = collection.document_of_word[runs.firsts]
    own = ~collection.is_source[documents] & ~runs.inside(explained)
    enough = max(_FEWEST, _READERS * len(set(collection.authors[~collection.is_source])))
    in_source = runs.holders((collection.is_source & ~is_earlier)[documents]) > 0
    if len(set(runs.authors[own & in_source].tolist())) >= enough:
        return "given"
    own &= ~in_source
    shared = own & (runs.holders(own) > 1)
    echoed = shared & runs.inside(short_stretches(collection, runs.words(collection, shared)))
    words = (~collection.is_source[collection.document_of_word]).sum()
    is_echoed = _sets_of_authors(runs, echoed) >= max(2 * _FEWEST, _ECHOES_A_WORD * words)
    is_quoted = len(set(runs.authors[shared & runs.inside(quoted)].tolist())) >= enough
    return "missing" if is_echoed or is_quoted else None


def _sets_of_authors(runs: Runs, chosen: Bools) -> int:
    """How many different sets of authors share these runs. Two who copy much are one set."""
    total = runs.authors.max(initial=0) + 1
    numbers, authors = np.divmod(
        each_once(runs.numbers[chosen] * total + runs.authors[chosen]), total
    )
    marks = np.random.default_rng(0).integers(1 << 30, size=total)
    sums = np.bincount(numbers, marks[authors])
    return len(set(sums[np.bincount(numbers) > 1].tolist()))
