"""Honest texts that stand out from a folder together, beside copies that do.

Where everyone has a subject of their own, two texts on neighbouring ones share names and facts that
no classmate has. Fitted on essays to one prompt alone, a model would take that for copying.
"""

import random
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle, islice

from plagdet.text.document import Document
from plagdet.training.augmentation.sampling import long_runs
from plagdet.training.corpora.cases import Case

# Honest texts, labelled pairs beside them, and folders of that size.
SIZES = ((24, 4, 1), (6, 3, 3), (3, 1, 6))
WEIGHT = 0.15  # they are the hardest pairs of their folders, and so rarer than they are here
_LONGEST_GUEST = 2000  # words


def is_honest_class(case: Case) -> bool:
    return case.is_class and not case.copies


def among_neighbours(cases: Sequence[Case]) -> Iterator[Case]:
    """Classes without copies, and their closest pairs: alone, and in folders with labelled pairs.

    Their sentences are as alike as reworded ones, so they would teach the aligner to miss copies.
    """
    honest = [
        replace(case, weight=WEIGHT, first_stage="screen")
        for case in cases
        if is_honest_class(case)
    ]
    close = [whole.among(pair) for whole in honest for pair in closest_pairs(whole)]
    yield from honest + close
    texts = [document for whole in honest for document in whole.documents]
    for guests in _labelled_pairs(cases) if close else ():
        rng = random.Random(guests[0].documents[0].sha256)
        waiting = cycle(rng.sample(guests, len(guests)))
        for size, labelled, count in SIZES:
            for _ in range(count):
                pairs = rng.choices(close, k=size // 3)
                hosts = [*chain(*(p.documents for p in pairs)), *rng.choices(texts, k=size // 3)]
                yield _folder(hosts, list(islice(waiting, min(labelled, len(guests)))))


def closest_pairs(whole: Case) -> list[tuple[Document, Document]]:
    """Each text with the one that is nearest to it in vocabulary, unless they share a long run."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    texts = whole.documents
    vectors = TfidfVectorizer(analyzer=list, sublinear_tf=True).fit_transform(
        document.words.keys for document in texts
    )
    cosines = (vectors @ vectors.T).toarray()
    cosines.flat[:: len(texts) + 1] = -1
    pairs = {tuple(sorted(pair)) for pair in enumerate(cosines.argmax(axis=1).tolist())}
    closest = ((texts[a], texts[b]) for a, b in sorted(pairs))
    return [(a, b) for a, b in closest if long_runs(a).isdisjoint(long_runs(b))]


def _labelled_pairs(cases: Sequence[Case]) -> list[list[Case]]:
    """Grouped by class or by fold, so that leaving one out changes no other group's folders."""
    groups: dict[Hashable, list[Case]] = defaultdict(list)
    for case in cases:
        named = {document.name: document for document in case.documents}
        copied = dict.fromkeys((named[c.suspect], named[c.source]) for c in case.copies)
        for pair in map(case.among, copied) if case.is_class else [case]:
            if max(len(document.words) for document in pair.documents) <= _LONGEST_GUEST:
                groups[case if case.is_class else (case.corpus, case.fold)].append(pair)
    return list(groups.values())


def _folder(hosts: list[Document], guests: list[Case]) -> Case:
    documents, copies = [*dict.fromkeys(hosts)], []
    for number, guest in enumerate(guests):
        new = {d.name: replace(d, name=f"{number}/{d.name}", author=None) for d in guest.documents}
        documents += new.values()
        copies += [
            replace(copy, suspect=new[copy.suspect].name, source=new[copy.source].name)
            for copy in guest.copies
        ]
    return Case(
        guests[0].corpus, tuple(documents), tuple(copies), weight=WEIGHT, first_stage="screen"
    )
