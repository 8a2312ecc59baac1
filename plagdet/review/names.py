"""The names of a class's people, from the course system, the file names and the headings."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import PurePosixPath

from plagdet.features.thesaurus import senses
from plagdet.reading.submissions.authors import has_known_author
from plagdet.reading.submissions.exports import as_handed_in
from plagdet.reading.submissions.names import members
from plagdet.review.headings import fields, heading_lines
from plagdet.review.name_words import ALSO_NAMES, NEVER_NAMES, PARTICLES
from plagdet.text.document import Document
from plagdet.text.lexicon import word_list
from plagdet.text.span import Span
from plagdet.text.stems import stem
from plagdet.text.words import is_unspaced, split_words

LONGEST_NAME = 5  # in words
_COMMON = 3e-6  # a word's frequency
_CAMEL_CASE = re.compile(r"(?<=[a-z]{3})(?=[A-Z][a-z])|(?<=[^\W\d_]{3})(?=\d)")
_SEGMENT = re.compile(r"\s[-–—]\s|[()\[\]]|\sby\s")
_NUMBER = re.compile(r"(?<!\d)\d{5,12}(?!\d)")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae"})


@dataclass
class Names:
    """All as `bare` keys."""

    whole: set[str] = field(default_factory=set)
    """Full names with their words run together, as Canvas writes them."""
    parts: set[str] = field(default_factory=set)
    guesses: set[str] = field(default_factory=set)
    """The ways in which a name that was run together may begin or end."""
    numbers: set[str] = field(default_factory=set)

    def add(self, parts: Sequence[str]) -> None:
        self.whole |= {"".join(parts), "".join([*parts[-1:], *parts[:-1]])} - {""}
        self.parts |= {p for p in parts if len(p) > 1 and not is_unspaced(p)} - PARTICLES

    def update(self, other: Names) -> None:
        for kind, known in vars(self).items():
            known |= getattr(other, kind)


@lru_cache(maxsize=1 << 16)
def bare(key: str) -> str:
    """Course systems and file names write Núñez as nunez, and O'Brien as obrien."""
    key = key.removesuffix("'s").replace("'", "")
    if key.isascii():
        return key
    letters = (c for c in unicodedata.normalize("NFD", key) if not "\u0300" <= c <= "\u036f")
    return unicodedata.normalize("NFC", "".join(letters)).translate(_PLAIN_LETTERS)


def name_parts(name: str) -> list[str]:
    return [bare(key) for key in split_words(name).keys if not any(map(str.isdigit, key))]


def in_thesaurus(key: str) -> bool:
    return bool(senses(stem(key)))


class NameFinder:
    """It tells names from titles by how the class uses their words."""

    def __init__(self, documents: Sequence[Document]) -> None:
        writers = Counter(key for document in documents for key in _lower_case_words(document))
        # One writer's "thanks to priya" does not make an ordinary word of it.
        languages = {document.language for document in documents}
        lists = [word_list(language, "small") for language in languages]
        self.lower_case = {
            key
            for key, n in writers.items()
            if n > 1 or in_thesaurus(key) or any(known.get(key, 0) > _COMMON for known in lists)
        }
        holders = Counter(key for document in documents for key in set(document.words.keys))
        self._subjects = {key for key, n in holders.items() if n > max(3, len(documents) / 2)}

    def of_author(self, author: str) -> Names:
        """From what a course system or a folder calls someone."""
        names = Names(numbers=set(_NUMBER.findall(author)))
        for member in members(author):
            names.update(self.of_author(member))
        parts = name_parts(author.partition(" (")[0].partition("@")[0])
        names.add([part for part in parts if part in ALSO_NAMES or not NEVER_NAMES.fullmatch(part)])
        if len(parts) == 1 and author.islower():
            for cut in range(2, len(joined := parts[0]) - 1):
                names.guesses |= {half for half in (joined[:cut], joined[cut:]) if len(half) > 1}
        return names

    def of_document(self, document: Document) -> tuple[Names, list[Span]]:
        """The people that its file's name and its heading name, and where the heading does so."""
        known = has_known_author(document)
        names = self.of_author(document.author or "") if known else Names()
        names.numbers |= set(_NUMBER.findall(document.name))
        from_file = self._in_file_name(document.name)
        # Where the author is known, a file's name is often a title.
        if not known or not (names.parts | names.guesses).isdisjoint(from_file):
            names.add(from_file)
        spans = []
        for words, labelled in _heading_fields(document):
            keys = [bare(key) for key in document.words.keys[words]]
            is_known = "".join(keys) in names.whole or any(
                key in names.parts or (key in names.guesses and len(key) > 3) for key in keys
            )
            if self._is_name(keys, labelled, is_known):
                spans.append(document.words.span(words.start, words.stop))
                # A title such as "Jane Eyre" looks the same, but the essay goes on about it.
                is_passing = max(map(document.words.keys.count, keys)) < 3
                if labelled or is_known or (is_passing and self._subjects.isdisjoint(keys)):
                    names.add(keys)
        return names, spans

    def _in_file_name(self, path: str) -> list[str]:
        name = _CAMEL_CASE.sub(" ", PurePosixPath(as_handed_in(path)).stem)
        segments = [parts for part in _SEGMENT.split(name) if (parts := name_parts(part))]

        def kept(parts: Iterable[str]) -> list[str]:
            return [
                part
                for part in parts
                if not self._is_title_word(part)
                and (part in ALSO_NAMES or part not in self._subjects)
            ]

        def likelihood(parts: list[str]) -> tuple[float, bool]:
            return len(kept(parts)) / len(parts), 2 <= len(parts) <= 3

        return kept(max(segments, key=likelihood, default=[]))

    def _is_title_word(self, key: str) -> bool:
        is_plain = key in self.lower_case and key not in ALSO_NAMES | PARTICLES and len(key) > 1
        return bool(NEVER_NAMES.fullmatch(key)) or (is_plain and not is_unspaced(key))

    def _is_name(self, keys: list[str], labelled: bool, is_known: bool) -> bool:
        if len(keys) > LONGEST_NAME or any(map(NEVER_NAMES.fullmatch, keys)):
            return False
        if labelled:
            return True
        title_words = sum(map(self._is_title_word, keys))
        if is_known:
            return not title_words or (
                title_words < len(keys) and ALSO_NAMES.isdisjoint(keys) and len(keys) < 3
            )
        has_name = any(key in ALSO_NAMES or not in_thesaurus(key) for key in keys)
        return len(keys) > 1 and has_name and not title_words and not is_unspaced(keys[0])


def _heading_fields(document: Document) -> Iterator[tuple[slice, bool]]:
    """The fields that are all capitalised words, without a page number after them."""
    text, words = document.text, document.words
    for line in heading_lines(text):
        for span, labelled in fields(text, line):
            inside = words.within(span)
            first, stop = inside.start, inside.stop
            while stop > first and any(map(str.isdigit, words.keys[stop - 1])):
                stop -= 1
            initials = [text[words.starts[i]] for i in range(first, stop)]
            is_name = (
                letter.isalpha() and (not letter.islower() or key in PARTICLES)
                for letter, key in zip(initials, words.keys[first:stop], strict=True)
            )
            if initials and all(is_name):
                yield slice(first, stop), labelled


def _lower_case_words(document: Document) -> set[str]:
    """Not those of an address, where a name is in lower case too."""
    text, words = document.text, document.words
    places = zip(words.keys, words.starts.tolist(), strict=True)
    addresses = " ".join(re.findall(r"(?<!\S)\S+@\S+", text)) if "@" in text else ""
    found = {key for key, start in places if text[start].islower()}
    return set(map(bare, found)) - set(name_parts(addresses))
