"""A class that writes from a text, as teachers hand it in: with that text, and without it."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

from plagdet.text.document import Document
from plagdet.text.sentences import split_sentences
from plagdet.text.span import Span
from plagdet.training.augmentation.rings import edited, ring
from plagdet.training.augmentation.sampling import long_runs
from plagdet.training.corpora.cases import Case, Copy

_RETOLD_ONE_IN = 4
_SMALL_CLASSES = (20, 20, 8, 8)
_RINGS = (16, 6, 0), (12, 4, 0.1)  # essays, how many share a paragraph, and the share they change
_OWN_RUNS = 30
_LIFT_WORDS = 25, 110
_CHANGED = (0, 0.05, 0.1, 0.2, 0.35)  # of a lifted passage's words


def reading_samples(whole: Case) -> Iterator[Case]:
    yield (whole := _without_unlabelled_copies(whole))
    rng = random.Random(whole.documents[0].sha256)
    whole = replace(whole, first_stage="origin", made_for=("origin",))
    yield replace(whole, sources=(), made_for=())
    named = {document.name: document for document in whole.documents}
    copied = [(named[copy.suspect], named[copy.source]) for copy in whole.copies]
    for size in _SMALL_CLASSES:
        involved = dict.fromkeys(
            d for pair in rng.sample(copied, min(len(copied), size // 7)) for d in pair
        )
        honest = rng.sample(whole.uninvolved, min(len(whole.uninvolved), size - len(involved)))
        small = replace(
            whole.among([*involved, *honest]), weight=0.5, first_stage="screen", made_for=()
        )
        yield from (small, replace(small, sources=()), _as_template(small))
    for pair in copied:
        yield _as_template(replace(whole.among(pair), weight=0.5))
    for size in (2, 2, 4, 8, 14) if len(whole.uninvolved) >= 14 else ():
        for share in _CHANGED:
            case = replace(whole.among(rng.sample(whole.uninvolved, size)), weight=0.5)
            passage = _passage(rng.choice(whole.sources), rng)
            lifts = _lifted(case, passage, share, share > 0 and rng.random() < 0.5, rng)
            yield lifts if lifts.copies or rng.random() < 0.6 else _as_template(lifts)
    for size, members, share in (row for row in _RINGS if row[0] <= len(whole.uninvolved)):
        case = replace(whole.among(rng.sample(whole.uninvolved, size)), weight=1 / members)
        case = ring(case, members, partial(edited, share, case.documents[-1].words.keys, rng))
        yield from (case, replace(case, sources=()))


def retellings(cases: Sequence[Case]) -> Iterator[Case]:
    """From labelled pairs: two short answers beside a source, of which one retells it.

    They are a pair if the other has the same retelling, and not if it lifts the original.
    """
    for case in (c for c in cases if len(c.copies) == 1 and not (c.is_class or c.from_class)):
        (copy,), (suspect, source) = case.copies, case.documents
        rng = random.Random(suspect.sha256)
        retold, original = suspect[copy.suspect_span], source[copy.source_span]
        is_reworded = long_runs(Document.from_text(retold)).isdisjoint(long_runs(source))
        is_short = len(retold.split()) <= 2 * _LIFT_WORDS[1]
        if rng.randrange(_RETOLD_ONE_IN) or not (is_reworded and is_short):
            continue
        for text in (retold, original):
            other = " ".join(edited(rng.choice(_CHANGED), source.words.keys, rng, text.split()))
            answers = Document.from_text(retold, "one"), Document.from_text(other, "other")
            copies = (Copy("other", "one", Span(0, len(other)), Span(0, len(retold))),)
            sample = Case(
                case.corpus,
                answers,
                copies if text is retold else (),
                weight=0.5,
                first_stage="origin",
                made_for=("origin",),
                sources=(source,),
                on_a_reading=True,
            )
            yield sample if sample.copies or rng.random() < 0.6 else _as_template(sample)


def _without_unlabelled_copies(whole: Case) -> Case:
    """Real classes hold real copies. As honest pairs, they would teach that anything is excused."""
    reading = set().union(*map(long_runs, whole.sources))
    runs = {document: long_runs(document) - reading for document in whole.documents}
    labelled = {frozenset((copy.suspect, copy.source)) for copy in whole.copies}
    unsure = {
        b
        for a, b in combinations(whole.documents, 2)
        if len(runs[a] & runs[b]) >= _OWN_RUNS and {a.name, b.name} not in labelled
    }
    return whole.among([document for document in whole.documents if document not in unsure])


def _as_template(case: Case) -> Case:
    return replace(case, sources=(), templates=case.sources)


def _passage(source: Document, rng: random.Random) -> list[str]:
    edges = [*split_sentences(source).firsts.tolist(), len(source.words)]
    first, length = rng.choice(edges[: len(edges) * 3 // 4 + 1]), rng.randint(*_LIFT_WORDS)
    stop = next((edge for edge in edges if edge >= first + length), edges[-1])
    return source[source.words.span(first, stop)].split()


def _lifted(
    case: Case, passage: list[str], share: float, together: bool, rng: random.Random
) -> Case:
    """Some lift one passage. Only if they make the same changes did they share work."""
    vocabulary = case.documents[-1].words.keys
    members = case.documents[: rng.randint(2, 3 if together else len(case.documents))]
    shared, documents, spans = edited(share, vocabulary, rng, passage), [], {}
    for document in members:
        lift = " ".join(shared if together else edited(share, vocabulary, rng, passage))
        documents.append(replace(document, text=f"{document.text}\n\n{lift}"))
        spans[document.name] = Span(len(document.text) + 2, len(document.text) + 2 + len(lift))
    copies = tuple(Copy(a, b, spans[a], spans[b], "ring") for a, b in combinations(spans, 2))
    documents += case.documents[len(members) :]
    return replace(case, documents=tuple(documents), copies=copies if together else ())
