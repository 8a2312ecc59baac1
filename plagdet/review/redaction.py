"""Crossing out names, e-mail addresses and student numbers, without moving any offset."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from plagdet.review import name_words as english
from plagdet.review.headings import heading_lines
from plagdet.review.names import LONGEST_NAME, NameFinder, Names, bare, in_thesaurus, name_parts
from plagdet.text.document import Document
from plagdet.text.span import Span
from plagdet.text.words import Words, is_unspaced, split_words

LONGEST_UNSPACED_NAME = 12  # in characters

_ADDRESS = re.compile(r"(?<![\w.+'-])[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_LABELLED_NUMBER = re.compile(
    r"(?i)(?:\b(?:(?:student|candidate|matric\w*|registration|enrol\w*|exam|roll)[ -]?"
    r"(?:id|number|no|nr)|s?id|matrikel\w*)\b|student ?[#:]|学号|学籍番号)"
    r"(?:[\s.:：#]|is\b|number)*(?P<number>[a-z]{0,4}[-/]?\d[\d/ -]{2,14}\d[a-z]?)"
)
_LETTERED_NUMBER = re.compile(r"(?<![\w/.])(?P<number>[A-Za-z]{1,3}\d{6,10}[A-Za-z]?)\b")
_HEADING_NUMBER = re.compile(r"\b(?P<number>[A-Za-z]{0,4}\d{6,12}[A-Za-z]?)\b")
_SENTENCE_END = re.compile(r"[.!?:\n\r“\"]")
_INSIDE_A_NAME = re.compile(r"\.?[ \xa0_-]?|,? |\r?\n")


class Redactor:
    def __init__(
        self,
        people: Sequence[Document],
        others: Sequence[Document] = (),
        authors: Iterable[str] = (),
        added: Sequence[str] = (),
    ) -> None:
        """The names in `people` go from every text; those in `others`, only from their own."""
        finder = NameFinder([*people, *others])
        self._ordinary = finder.lower_case | english.ALSO_NAMES
        self._found = {document: finder.of_document(document) for document in (*people, *others)}
        self._names, self._people = Names(), set(people)
        for document in people:
            own = self._found[document][0]
            own.numbers |= {document[span].lower() for span in _numbers(document.text)}
            self._names.update(own)
        for author in authors:
            self._names.update(finder.of_author(author))
        self._added = [keys for text in added if (keys := list(map(bare, split_words(text).keys)))]
        for text in added:
            self._names.add([part for part in name_parts(text) if part not in finder.lower_case])

    def text(self, text: str) -> str:
        return self._crossed_out(text, split_words(text), self._names, ())[0]

    def document(self, document: Document, keep_own: bool = False) -> tuple[str, Counter[str]]:
        """Its text, and how many of each kind were hidden. `keep_own` hides only other people."""
        own, heading = self._found[document]
        names = self._names
        if keep_own:
            kept = {kind: known - getattr(own, kind) for kind, known in vars(names).items()}
            names = Names(**kept)
            return self._crossed_out(document.text, document.words, names, (), details=False)
        if document not in self._people:
            names = Names()
            for known in (self._names, own):
                names.update(known)
        return self._crossed_out(document.text, document.words, names, heading)

    def _crossed_out(
        self, text: str, words: Words, names: Names, heading: Iterable[Span], details: bool = True
    ) -> tuple[str, Counter[str]]:
        reading = _Reading(text, words, names, self._ordinary)

        def inside(spans: Iterable[Span]) -> set[int]:
            return {i for span in spans for i in range(len(words))[words.within(span)]}

        addresses = (Span(*m.span()) for m in _ADDRESS.finditer(text)) if "@" in text else ()
        found: Mapping[str, set[int]] = {
            "addresses": inside(addresses if details else ()),
            "numbers": inside(_numbers(text) if details else ()) | reading.known_numbers(),
            "added": {i for keys in self._added for i in reading.phrase(keys)},
            "names": reading.names() | inside(heading),
        }
        letters, counts, done = list(text), Counter[str](), set[int]()
        for kind, numbers in found.items():
            new = numbers - done
            counts[kind] = sum(i - 1 not in new or "\n" in reading.gap(i) for i in new)
            done |= new
        # X or 〇 for each letter keeps every offset and every count of words.
        for start, end in (words.span(i, i + 1) for i in done):
            letters[start:end] = ("〇" if is_unspaced(text[start]) else "X") * (end - start)
        return "".join(letters), +counts


def _numbers(text: str) -> Iterator[Span]:
    if re.search(r"\d\d\d", text):
        found = [*_LABELLED_NUMBER.finditer(text), *_LETTERED_NUMBER.finditer(text)]
        found += [m for line in heading_lines(text) for m in _HEADING_NUMBER.finditer(text, *line)]
        yield from (Span(*match.span("number")) for match in found)


class _Reading:
    """One text, read for the places where a known name is used as a name."""

    def __init__(self, text: str, words: Words, names: Names, ordinary: set[str]) -> None:
        self._text, self._names, self._ordinary = text, names, ordinary
        self._written, self._keys = words.keys, list(map(bare, words.keys))
        self._starts, self._ends = words.starts.tolist(), words.ends.tolist()

    def gap(self, i: int) -> str:
        """What stands before word `i`."""
        return self._text[self._ends[i - 1] : self._starts[i]] if 0 < i < len(self._keys) else "\n"

    def known_numbers(self) -> set[int]:
        return {i for i, key in enumerate(self._keys) if key in self._names.numbers}

    def phrase(self, keys: list[str]) -> Iterator[int]:
        for i, key in enumerate(self._keys):
            is_here = key == keys[0] and self._keys[i : i + len(keys)] == keys
            # Adding "Will" must not take every "will".
            if is_here and (len(keys) > 1 or key not in english.ALSO_NAMES or self._is_capital(i)):
                yield from range(i, i + len(keys))

    def names(self) -> set[int]:
        parts, guesses, found = self._names.parts, self._names.guesses, set[int]()
        for i, key in enumerate(self._keys):
            if key in parts or key in guesses or (not key.isascii() and self._may_begin(key)):
                found.update(self._full_name(i))
                if (key in parts or key in guesses) and self._is_used_as_a_name(i):
                    found.add(i)
        return found | {j for i in found for j in self._initials_beside(i, found)}

    @cached_property
    def _spelled(self) -> str:
        return " ".join(name for name in self._names.whole if not name.isascii())

    def _may_begin(self, key: str) -> bool:
        return is_unspaced(key) and key in self._spelled

    def _full_name(self, first: int) -> range:
        """In either order, with or without middle names."""
        unspaced = is_unspaced(self._keys[first])
        longest = LONGEST_UNSPACED_NAME if unspaced else LONGEST_NAME
        found = range(0)
        for stop in range(first + 2, min(first + longest, len(self._keys)) + 1):
            is_joined = unspaced or _INSIDE_A_NAME.fullmatch(self.gap(stop - 1))
            if not is_joined or self._keys[stop - 1].isdigit():
                break
            *given, family = keys = self._keys[first:stop]
            forms = {"".join(keys), "".join([family, *given])}
            capitals = all(
                self._is_capital(i) or self._keys[i] in english.PARTICLES
                for i in range(first, stop)
            )
            if capitals and not unspaced:
                forms |= {given[0] + family, family + given[0]}
            if forms & self._names.whole and (capitals or not self._ordinary_phrase(keys)):
                found = range(first, stop)
        return found

    @staticmethod
    def _ordinary_phrase(keys: list[str]) -> bool:
        return all(key in english.ALSO_NAMES for key in keys) or len(keys) > 3

    def _is_used_as_a_name(self, i: int) -> bool:
        key, sure = self._keys[i], self._keys[i] in self._names.parts
        if not self._is_capital(i):
            return sure and len(key) > 3 and key not in self._ordinary
        if sure and key not in self._ordinary:
            return True
        before, after = self._key(i - 1), self._key(i + 1)
        if before in english.TITLES or self._is_page_header(i):
            return sure or not english.NEVER_NAMES.fullmatch(key)
        if not sure and (len(key) < 3 or (key in self._ordinary and key not in english.ALSO_NAMES)):
            return False
        if key in english.MONTHS and (
            before in english.BEFORE_A_MONTH or before[:1].isdigit() or after[:1].isdigit()
        ):
            return False
        if _SENTENCE_END.search(self.gap(i)) and len(before) != 1:
            if key not in self._ordinary and not in_thesaurus(key):
                return True
            is_owner = self._written[i].endswith("'s")
            with_me = (after, self._key(i + 2)) == ("and", "i")
            return is_owner or with_me or after in english.SAID_OF_PEOPLE
        # "the Stone Age", "Hyde Park"
        return not any(map(self._is_other_proper_word, self._joined_to(i)))

    def _is_other_proper_word(self, i: int) -> bool:
        key = self._keys[i]
        starts_sentence = bool(_SENTENCE_END.search(self.gap(i))) and key in self._ordinary
        is_other = len(key) > 1 and key not in self._names.parts
        return self._is_capital(i) and is_other and not starts_sentence

    def _is_page_header(self, i: int) -> bool:
        """A line such as "Stone 2"."""
        return "\n" in self.gap(i) and self._key(i + 1).isdigit() and "\n" in self.gap(i + 2)

    def _initials_beside(self, i: int, found: set[int]) -> Iterator[int]:
        for j in (i - 1, i + 1):
            is_initial = len(self._key(j)) == 1 and self._keys[j].isalpha() and self._is_capital(j)
            if is_initial and self.gap(max(i, j)) in (" ", ". "):
                is_between = 2 * j - i in found and self._keys[j] != "i"
                if is_between or self.gap(j + 1).startswith("."):
                    yield j

    def _joined_to(self, i: int) -> list[int]:
        return [j for j in (i - 1, i + 1) if self.gap(max(i, j)) == " "]

    def _key(self, i: int) -> str:
        return self._keys[i] if 0 <= i < len(self._keys) else ""

    def _is_capital(self, i: int) -> bool:
        """Scripts without case count as capitals."""
        return not self._text[self._starts[i]].islower()
