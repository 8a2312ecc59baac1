"""Copying that is spread out: scattered pieces, whole essays, and blocks with own text between."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

from plagdet.text.document import Document
from plagdet.text.span import Span
from plagdet.training.augmentation.planting import laid_out, planted, sentence_spans, sentences_of
from plagdet.training.augmentation.rings import edited
from plagdet.training.augmentation.sampling import long_runs
from plagdet.training.corpora.cases import Case, Copy

_SIZES = (2, 2, 2, 2, 3, 5, 8, 16)
_PIECES = (1, 1, 3, 6)
_PART_WORDS, _LONE_WORDS = (8, 14), {False: 17, True: 11}  # the latter by "is from a source"
_SENTENCE, _LONG_SENTENCE = (11, 30), (26, 45)
# The texts that make the manuscript, the texts beside it, and how many of those it takes from.
_MANUSCRIPTS = (6, 24, 10), (4, 12, 5), (6, 1, 1), (1, 1, 1), (1, 1, 1), (1, 10, 1), (3, 10, 1)
_LONE_RUNS = *[(2, 1)] * 4, (8, 2), (16, 8), (16, 15)  # texts, and how many of them take the run
_RUN_IN_A_PAIR, _RUN_FROM_A_SOURCE = (15, 24), (20, 36)


def is_scattered(case: Case) -> bool:
    return case.is_class and _median_copy(case, relative=False) < 200 and bool(case.copies)


def is_of_whole_essays(case: Case) -> bool:
    return (
        case.is_class
        and bool(case.copies)
        and _median_copy(case, relative=True) > 0.9
        and not case.sources
    )


def _median_copy(case: Case, relative: bool) -> float:
    """In characters, or as a share of its essay."""
    lengths = {document.name: len(document.text) if relative else 1 for document in case.documents}
    shares = [
        (c.suspect_span.end - c.suspect_span.start) / lengths.get(c.suspect, 1) for c in case.copies
    ]
    return median(shares or [0])


def smaller_scans(whole: Case) -> Iterator[Case]:
    """The class, and each copier alone with what was copied, and among a few others."""
    rng = random.Random(whole.documents[0].sha256)
    first_stage = "pool" if is_of_whole_essays(whole) else "link"
    yield (whole := replace(whole, first_stage=first_stage, made_for=("pool", "whole", "rest")))
    whole = replace(whole, first_stage="pool", weight=0.5)
    named = {document.name: document for document in (*whole.documents, *whole.sources)}
    for name in dict.fromkeys(copy.suspect for copy in whole.copies):
        copies = tuple(copy for copy in whole.copies if copy.suspect == name)
        givers = [named[source] for source in dict.fromkeys(copy.source for copy in copies)]
        if not whole.sources:
            for count in (0, rng.choice([2, 6, 14])):
                yield whole.among(
                    [
                        named[name],
                        *givers,
                        *rng.sample(whole.uninvolved, min(count, len(whole.uninvolved))),
                    ]
                )
        else:
            others = rng.sample(whole.sources, min(len(whole.sources), rng.choice([0, 2, 8])))
            yield replace(
                whole,
                documents=(named[name],),
                sources=(*dict.fromkeys([*givers, *others]),),
                copies=copies,
            )


def scattered_copies(whole: Case) -> Iterator[Case]:
    """A lone short piece is labelled honest, since chance gives as much. Several are a copy."""
    rng, honest = random.Random(whole.documents[1].sha256), whole.uninvolved
    for size, count in ((s, c) for s in _SIZES for c in _PIECES if s <= len(honest)):
        taker, *others = rng.sample(honest, size)
        from_sources = size == 2 or rng.random() < 0.4
        givers = others[: rng.choice([1, 2, count]) if from_sources else 1]
        most = _LONE_WORDS[from_sources] if count == 1 else 26
        taken = [(g, span) for g in givers for span in _pieces(g, most, rng)]
        taken = rng.sample(taken, min(count, len(taken)))
        if len(taken) < count:
            continue
        share = rng.choice([0, 0, 0.15]) * (count > 1)
        pieces = [" ".join(edited(share, taker.words.keys, rng, g[s].split())) for g, s in taken]
        taker, spans = planted(taker, pieces, rng)
        copies = [
            Copy(taker.name, g.name, own, s) for (g, s), own in zip(taken, spans, strict=True)
        ]
        sources = givers if from_sources and size > 2 else []
        yield replace(
            whole,
            documents=(taker, *(d for d in others if d not in sources)),
            sources=tuple(sources),
            copies=tuple(copies) if count > 1 else (),
            first_stage="screen" if count > 1 else "pool",
            made_for=("pool",),
            weight=0.5 if count > 1 else 2,
        )


def manuscripts(whole: Case) -> Iterator[Case]:
    """Exact sentences in a long text: one from each of several sources, or a single long one."""
    rng = random.Random(whole.documents[-1].sha256)
    for parts, size, count in _MANUSCRIPTS:
        lengths = _LONG_SENTENCE if count == 1 else _SENTENCE
        honest = [d for d in whole.uninvolved if sentences_of(d, *lengths)]
        if parts + size > len(honest):
            continue
        texts = rng.sample(honest, parts + size)
        host, _ = laid_out("manuscript", [d.text for d in texts[size:]])
        taken = [(d, rng.choice(sentences_of(d, *lengths))) for d in texts[:count]]
        host, spans = planted(host, [d[span] for d, span in taken], rng)
        copies = (Copy(host.name, d.name, own, s) for (d, s), own in zip(taken, spans, strict=True))
        sources = texts[:size] if count > 1 else []
        yield replace(
            whole,
            documents=(host, *texts[len(sources) : size]),
            sources=tuple(sources),
            copies=tuple(copies),
            first_stage="screen",
            made_for=("pool",),
            weight=0.5,
        )


def lone_runs(whole: Case) -> Iterator[Case]:
    """One exact run that is too long for chance: in a pair, or lifted from a source by several."""
    rng = random.Random(whole.documents[-2].text)
    for size, takers in ((s, t) for s, t in _LONE_RUNS if s <= len(whole.uninvolved)):
        giver, *others = rng.sample(whole.uninvolved, size)
        length = rng.randint(*(_RUN_IN_A_PAIR if size == 2 else _RUN_FROM_A_SOURCE))
        if length >= len(giver.words):
            continue
        first = rng.randrange(len(giver.words) - length)
        span, copies = giver.words.span(first, first + length), []
        for number, taker in enumerate(others[:takers]):
            others[number], (own,) = planted(taker, [giver[span]], rng, rng.choice([". ", " "]))
            copies.append(Copy(taker.name, giver.name, own, span))
        case = replace(whole, copies=tuple(copies), first_stage="screen", made_for=("pool",))
        if size == 2:
            yield replace(case, documents=(*others, giver))
        else:
            sample = replace(case, documents=tuple(others), sources=(giver,), on_a_reading=True)
            yield replace(sample, weight=1 / takers)


def _pieces(giver: Document, most: int, rng: random.Random) -> Iterator[Span]:
    """Whole sentences, and parts of longer ones."""
    for span in sentences_of(giver, _PART_WORDS[0], 45):
        words, length = giver.words.within(span), rng.randint(*_PART_WORDS)
        if words.stop - words.start <= most and rng.random() < 0.6:
            yield span
        elif length <= min(most, words.stop - words.start):
            first = rng.randint(words.start, words.stop - length)
            yield giver.words.span(first, first + length)


def shuffled_copies(whole: Case) -> Iterator[Case]:
    """Every sentence of an essay, in another order."""
    rng, honest = random.Random(whole.documents[2].sha256), whole.uninvolved
    for size, share in ((2, 0), (2, 0.25), (2, 0.4), (6, 0.1), (12, 0.3)):
        if size <= len(honest):
            giver, *others = rng.sample(honest, size - 1)
            spans = sentence_spans(giver)
            vocabulary = rng.choice(honest).words.keys
            sentences = (
                edited(share, vocabulary, rng, giver[s].split())
                for s in rng.sample(spans, len(spans))
            )
            copy = Document.from_text(". ".join(map(" ".join, sentences)), "shuffled")
            label = Copy(copy.name, giver.name, Span(0, len(copy.text)), Span(0, len(giver.text)))
            case = replace(whole, documents=(copy, giver, *others), copies=(label,))
            yield replace(case, first_stage="pool", made_for=("whole", "rest"), weight=0.5)


def gapped_copies(whole: Case) -> Iterator[Case]:
    """Two copied blocks, between which each text has words of its own."""
    rng, honest = random.Random(whole.documents[0].text), whole.uninvolved
    for share in (0, 0, 0, 0, 0.1, 0.1, 0.2, 0.2) if len(honest) >= 3 else ():
        giver, *others = rng.sample(honest, 3)
        words, gap = giver.text.split(), rng.choice(["\n\n", " "])
        blocks = words[: len(words) // 2][:150], words[len(words) // 2 :][:150]
        sides = []
        for other, changed in zip(others, (share, 0), strict=True):
            head, tail = (" ".join(edited(changed, other.words.keys, rng, b)) + "." for b in blocks)
            own = " ".join(other.text.split()[60:][: rng.randint(40, 130)]) + "."
            sides.append(laid_out(other.name, [head, own, tail], gap))
        (one, ours), (two, theirs) = sides
        copies = tuple(Copy(one.name, two.name, ours[n], theirs[n]) for n in (0, 2))
        yield replace(whole, documents=(one, two), copies=copies, weight=0.3)


def long_honest_pairs(whole: Case) -> Iterator[Case]:
    """Long texts on one subject share several stock phrases, which must not add up to a copy."""
    rng = random.Random(whole.documents[-1].text)
    texts = rng.sample(whole.uninvolved, min(12, len(whole.uninvolved)))
    halves: Sequence[list[Document]] = texts[::2], texts[1::2]
    pair = [laid_out(f"long {n}", [d.text for d in half])[0] for n, half in enumerate(halves)]
    if len(texts) == 12 and len(long_runs(pair[0]) & long_runs(pair[1])) < 10:
        yield replace(whole, documents=tuple(pair), copies=(), first_stage="pool", weight=2)
