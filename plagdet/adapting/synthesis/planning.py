"""Which of the user's sentences serve as sources, as passages to copy, and as honest text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from random import Random
from typing import Literal

from plagdet.adapting.sentences import Sentence, distinct_sentences
from plagdet.errors import PlagdetError
from plagdet.text.document import Document

Text = Sequence[Sentence]
Kind = Literal["passage", "patchwork", "whole", "answer"]

EXCERPT_WORDS = 350
SHORTEST_EXCERPT = 60
PASSAGE_WORDS = 22, 26, 30, 35, 45, 60, 80, 130  # mostly short, since those are the close calls
WHOLE, PATCHWORK = 0.08, 0.15  # of the excerpts
PIECES = 4  # sentences in a patchwork
ANSWERS, LONGEST_ANSWER = 0.15, 45  # of the short passages and the honest texts; words
FEWEST_PAIRS = 30
COPIED = 2 / 3  # of the pairs
SAME_TOPIC = 1 / 3  # of the honest texts; more makes the detector miss, and none makes it accuse
SHARED_RUN = 8  # words; texts that share so many in a row may well be copies, so are not paired


@dataclass(frozen=True)
class Plan:
    source: Text
    honest: Text
    """What the suspect wrote by themselves."""
    is_same_topic: bool
    passage: Sequence[int] = ()
    """The source's sentences that are copied."""
    kind: Kind = "passage"


def planned(documents: Sequence[Document], pairs: int, rng: Random) -> list[Plan]:
    """Up to that many pairs, copies first. No sentence is copied twice, so folds share none."""
    texts = [list(_excerpts(sentences)) for sentences in distinct_sentences(documents)]
    excerpts = [excerpt for text in texts for excerpt in text]
    # Neighbours in one document are on one topic and in one voice: the hardest honest pairs.
    neighbours = [
        [*text[:n][-1:], *text[n + 1 : n + 2]] for text in texts for n in range(len(text))
    ]

    def plan(number: int, passage: Sequence[int], kind: Kind) -> Iterator[Plan]:
        source, near = excerpts[number], neighbours[number]
        wanted = rng.sample(near, len(near)) if rng.random() < SAME_TOPIC else []
        for honest in [*wanted, *rng.choices(excerpts, k=5)]:
            if _runs(source).isdisjoint(_runs(honest)):
                own = {"whole": [], "answer": [] if passage else _answer(honest)}.get(kind, honest)
                yield Plan(source, own, honest in near, passage, kind)
                return

    passages = [(n, *copy) for n, excerpt in enumerate(excerpts) for copy in _copies(excerpt, rng)]
    chosen = rng.sample(passages, min(len(passages), round(pairs * COPIED)))
    copies = [found for copy in chosen for found in plan(*copy)]
    count = min(pairs - len(copies), round(len(copies) * (1 - COPIED) / COPIED) + 1, len(excerpts))
    clean = [
        found
        for number in rng.sample(range(len(excerpts)), count)
        for found in plan(number, (), "answer" if rng.random() < ANSWERS else "passage")
    ]
    if len(copies) + len(clean) < min(pairs, FEWEST_PAIRS) * 0.9:
        words = sum(len(sentence.keys) for excerpt in excerpts for sentence in excerpt)
        raise PlagdetError(
            f"There is too little text: {words:,} words of English prose, without repeats. Give "
            f"at least 3,000, in texts of {SHORTEST_EXCERPT} words or more; 20,000 is better."
        )
    return [*copies, *clean]


def _excerpts(sentences: Text) -> Iterator[Text]:
    """A document in equal parts: at least two if they are long enough, so each has a neighbour."""
    words = sum(len(sentence.keys) for sentence in sentences)
    parts = min(max(2, round(words / EXCERPT_WORDS)), words // SHORTEST_EXCERPT, len(sentences))
    cuts = [len(sentences) * part // parts for part in range(parts)]
    return (sentences[first:stop] for first, stop in pairwise([*cuts, len(sentences)]))


def _copies(excerpt: Text, rng: Random) -> Iterator[tuple[Sequence[int], Kind]]:
    """The sentences of each copy that is made of an excerpt. No two copies share one."""
    draw, apart = rng.random(), range(0, len(excerpt), 3)
    if draw < WHOLE:
        yield range(len(excerpt)), "whole"
    elif draw < WHOLE + PATCHWORK and len(apart) > 1:
        yield sorted(rng.sample(apart, min(PIECES, len(apart)))), "patchwork"
    else:
        for passage in _passages(excerpt, rng):
            is_short = sum(len(excerpt[number].keys) for number in passage) <= LONGEST_ANSWER
            yield passage, "answer" if is_short and rng.random() < ANSWERS else "passage"


def _answer(text: Text) -> Text:
    """Its first sentences, as long as a short answer."""
    words = accumulate(len(sentence.keys) for sentence in text)
    return text[: 1 + sum(so_far < PASSAGE_WORDS[0] for so_far in words)]


def _passages(excerpt: Text, rng: Random) -> Iterator[range]:
    first, words, wanted = 0, 0, rng.choice(PASSAGE_WORDS)
    for stop, sentence in enumerate(excerpt, 1):
        words += len(sentence.keys)
        if words >= (wanted if stop < len(excerpt) else PASSAGE_WORDS[0]):
            yield range(first, stop)
            first, words, wanted = stop, 0, rng.choice(PASSAGE_WORDS)


def _runs(text: Text) -> set[tuple[str, ...]]:
    keys = [key for sentence in text for key in sentence.keys]
    return {tuple(keys[first : first + SHARED_RUN]) for first in range(len(keys) - SHARED_RUN + 1)}
