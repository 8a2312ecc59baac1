"""For every word of a collection, whose wording it is."""

from collections import defaultdict
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import compress
from typing import Literal

import numpy as np

from plagdet.arrays import Bools, Ints, running_totals
from plagdet.detection.origins.boilerplate import (
    FEWEST_AUTHORS,
    class_wording,
    template_paragraphs,
    template_words,
)
from plagdet.detection.origins.runs import BRIEF_RUN, RUN, Runs
from plagdet.detection.origins.sources import earlier_work, set_reading, sourced_runs
from plagdet.detection.texts import Texts
from plagdet.features.collection import FULL_CLASS, Collection
from plagdet.results import CommonText, Settings
from plagdet.text.document import Document
from plagdet.text.number_tables import number_tables
from plagdet.text.quotations import cited_quotations
from plagdet.text.references import reference_lists
from plagdet.text.standard_wording import citation_spans, standard_wording

_BLOCK = 12  # a shorter piece of the template is a phrase, and does not part a passage


@dataclass(frozen=True)
class WordMarks:
    """Each has a value for every word."""

    template: Bools
    common: Bools
    given: Bools
    """Whole blocks of the template, or of what the class has in common."""
    quoted: Bools
    """A submission's credited quotations."""
    references: Bools
    standard: Bools
    citations: Bools
    sourced: Bools
    """Wording that a source has."""


@dataclass(frozen=True)
class Origins:
    words: WordMarks
    documents: tuple[Document, ...]
    """With the blocks marked that were not their authors' to write."""
    earlier_work: frozenset[str]
    templates: tuple[Document, ...]
    common: tuple[CommonText, ...]
    set_reading: Literal["given", "missing"] | None

    @cached_property
    def barred(self) -> Bools:
        """The words that no passage may start or end with, or reach across."""
        return self.words.given | self.words.references | self.words.quoted | self.words.standard

    @cached_property
    def unbarred_so_far(self) -> Ints:
        """For each word, and the end, how many words before it are not barred."""
        return running_totals(~self.barred)

    @cached_property
    def ignored(self) -> Bools:
        """The words that are evidence of nothing."""
        return self.barred | self.words.template | self.words.common | self.words.citations

    def may_explain(self, collection: Collection) -> bool:
        """Whether there is any third text that two of these documents could draw on."""
        shown = (
            collection.is_source.any()
            or self.set_reading
            or (self.words.quoted | self.words.common).any()
        )
        return bool(self.templates or (shown and (~collection.is_source).sum() > 1))

    def within(self, part: Collection) -> Origins:
        """The same for the documents in some languages. What is common was judged by them all."""
        kept = [document.language in part.languages for document in self.documents]
        if all(kept):
            return self
        words = np.repeat(kept, [len(document.words) for document in self.documents])
        marks = WordMarks(*(getattr(self.words, field.name)[words] for field in fields(WordMarks)))
        return replace(self, words=marks, documents=tuple(compress(self.documents, kept)))


def find_origins(collection: Collection, texts: Texts, settings: Settings) -> Origins:
    submissions, everyone = ~collection.is_source, np.ones(len(collection.documents), bool)
    runs, brief = Runs.of(collection, RUN), Runs.of(collection, BRIEF_RUN)
    headings = template_paragraphs(collection, texts.templates)
    template = template_words(collection, texts.templates) | headings
    quoted = collection.marked(cited_quotations, submissions & (not settings.count_quotes))
    listed = collection.marked(reference_lists, everyone)
    references = listed & (not settings.count_references)
    citations = collection.marked(citation_spans, submissions & (not settings.count_references))
    standard = collection.marked(standard_wording, submissions) & ~listed
    # A table of readings matches only where its numbers do.
    holders = runs.holders(runs.firsts >= 0)
    in_another = runs.words(collection, holders > 1)
    standard |= collection.marked(number_tables, submissions) & ~in_another

    is_earlier = earlier_work(collection, texts.earlier_work)
    sourced = brief.words(collection, sourced_runs(collection, brief, is_earlier))
    # One or two late essays need past work to show what was given.
    authors = len(set(collection.authors[submissions]))
    is_late = authors < FEWEST_AUTHORS
    witnesses = submissions | (is_earlier & (is_late and collection.class_size >= FULL_CLASS))
    # A source always wins over "common": many who lift from it do not make it theirs.
    lifted = runs.words(collection, sourced_runs(collection, runs, is_earlier))
    explained = template | standard | references | lifted
    wording = class_wording(collection, runs, brief, witnesses, explained, settings.count_common)

    given = wording.blocks & ~lifted
    for first, stop in collection.stretches(template, 2).tolist():
        given[first:stop] |= stop - first >= _BLOCK
    given |= headings
    common = (wording.blocks | wording.echoes) & ~lifted
    # Everyone lists the set readings, so those entries are no part of anyone's own share.
    most = max(FEWEST_AUTHORS, authors / 2)
    set_list = references & runs.words(collection, holders >= most)
    return Origins(
        WordMarks(template, common, given, quoted, references, standard, citations, sourced),
        _with_template_marked(collection, given | set_list),
        frozenset(d.name for d in compress(collection.documents, is_earlier)),
        texts.templates,
        wording.texts,
        set_reading(collection, runs, is_earlier, template | given | standard | references, quoted),
    )


def _with_template_marked(collection: Collection, given: Bools) -> tuple[Document, ...]:
    spans = defaultdict(list)
    for first, stop in collection.stretches(given).tolist():
        document, span = collection.span(first, stop)
        spans[document].append(span)
    return tuple(
        d.with_template(tuple(spans[d])) if d in spans or d.template else d
        for d in collection.documents
    )
