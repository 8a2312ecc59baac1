"""Labelled pairs from unlabelled texts: plan them, rewrite the passages, and plant those."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from random import Random
from typing import NamedTuple

from plagdet.adapting.pretrained import judging_encoder
from plagdet.adapting.synthesis.judging import KEPT, outcome_of
from plagdet.adapting.synthesis.planning import Plan, Text, planned
from plagdet.adapting.synthesis.rewriters import (
    REWRITERS,
    VERBATIM,
    Rewriter,
    chosen_rewriters,
    fetched,
)
from plagdet.arrays import chunks
from plagdet.errors import PlagdetError
from plagdet.progress import Progress, silent
from plagdet.results import SHORTEST_PASSAGE
from plagdet.text.document import Document
from plagdet.text.span import Span
from plagdet.training.augmentation.planting import planted

BATCH = 16
TRIES = 2
SHORTEST_COPY = 15
CUT_WORDS = 6  # a verbatim copy may start and end this far inside its sentences


class Rewrite(NamedTuple):
    rewriter: str
    outcome: str
    original: str
    rewritten: str


@dataclass(frozen=True)
class Pair:
    suspect: str
    source: str
    is_same_topic: bool
    rewriter: str = ""
    spans: tuple[tuple[Span, Span], ...] = ()
    """Where each copy stands in the suspect and in the source."""


@dataclass(frozen=True)
class Synthesized:
    pairs: list[Pair]
    rewrites: list[Rewrite]
    """Every sentence that a rewriter wrote, kept or not."""
    models: Mapping[str, str]
    seed: int


def synthesize(
    documents: Sequence[Document],
    *,
    pairs: int,
    rewriters: Sequence[str] = tuple(REWRITERS),
    seed: int = 0,
    progress: Progress = silent,
) -> Synthesized:
    models, rng = chosen_rewriters(rewriters), Random(seed)
    plans = planned([document for document in documents if document.is_english], pairs, rng)
    loaders = fetched(models)
    judging_encoder(progress)

    turns = cycle(name for name in models for _ in range(REWRITERS[name].share))
    work = defaultdict(list)
    for plan in plans:
        work[next(turns) if plan.passage else ""].append(plan)

    made = [Pair(_laid_out(p.honest), _laid_out(p.source), p.is_same_topic) for p in work[""]]
    rewrites: list[Rewrite] = []
    for name, load in loaders.items():
        originals = [plan.source[n].text for plan in work[name] for n in plan.passage]
        written = list(_rewritten(name, load(), originals, rng, progress))
        kept = {r.original: r.rewritten for r in written if r.outcome == KEPT}
        made += [pair for plan in work[name] for pair in _planted(plan, name, kept, rng)]
        rewrites += written
    if not any(pair.spans for pair in made):
        raise PlagdetError(
            "Every passage was dropped: the rewriters repeated it or lost its meaning. "
            "Choose other --rewriters, or give running English prose."
        )
    return Synthesized(made, rewrites, models, seed)


def _rewritten(
    name: str, rewriter: Rewriter, originals: Sequence[str], rng: Random, progress: Progress
) -> Iterator[Rewrite]:
    # Sentences of one length share a batch; mixing the batches keeps the pace even.
    waiting = sorted(originals, key=len)
    for attempt in range(TRIES):
        batches = chunks(waiting, BATCH)
        rng.shuffle(batches)
        stage, total, done = f"Rewriting{' again' * attempt}: {name}", len(waiting), 0
        waiting = []
        progress(stage, 0, total)
        for batch in batches:
            for original, rewritten in zip(batch, rewriter(batch, rng), strict=True):
                outcome = KEPT if name == VERBATIM else outcome_of(original, rewritten)
                waiting += [original] * (outcome != KEPT)
                yield Rewrite(name, outcome, original, rewritten)
            progress(stage, done := done + len(batch), total)
        waiting.sort(key=len)


def _planted(plan: Plan, rewriter: str, kept: Mapping[str, str], rng: Random) -> Iterator[Pair]:
    """A dropped sentence is left out, as people leave some out. Too many, and so is the pair."""
    used = [n for n in plan.passage if plan.source[n].text in kept]
    if plan.kind == "patchwork":
        yield from _scattered(
            plan,
            rewriter,
            [n for n in used if len(plan.source[n].keys) >= SHORTEST_PASSAGE],
            kept,
            rng,
        )
        return
    # A sentence changes places with its neighbour now and then.
    order = used if rewriter == VERBATIM else sorted(used, key=lambda n: n + rng.uniform(0, 2))
    copy = " ".join(kept[plan.source[n].text] for n in order)
    if len(copy.split()) < SHORTEST_COPY + 3 or len(used) <= (used[-1] + 1 - used[0]) / 2:
        return
    source = _laid_out(plan.source)
    origin = _span(plan.source, used[0], used[-1])
    if rewriter == VERBATIM:
        origin = _cut(source, origin, rng)
        copy = source[origin.start : origin.end]

    place, gap = rng.randint(0, len(plan.honest)), rng.choice([" ", "\n\n"])
    before, after = _laid_out(plan.honest[:place]), _laid_out(plan.honest[place:])
    start = len(before + gap) if before else 0
    suspect = gap.join(filter(None, [before, copy, after]))
    spans = Span(start, start + len(copy)), origin
    yield Pair(suspect, source, plan.is_same_topic, rewriter, (spans,))


def _scattered(
    plan: Plan, rewriter: str, used: list[int], kept: Mapping[str, str], rng: Random
) -> Iterator[Pair]:
    """One sentence alone is no patchwork."""
    if len(used) < 2:
        return
    host = Document.from_text(_laid_out(plan.honest))
    suspect, places = planted(host, [kept[plan.source[n].text] for n in used], rng, ending=" ")
    spans = tuple(zip(places, (_span(plan.source, n, n) for n in used), strict=True))
    yield Pair(suspect.text, _laid_out(plan.source), plan.is_same_topic, rewriter, spans)


def _span(text: Text, first: int, last: int) -> Span:
    start = len(_laid_out(text[: first + 1])) - len(text[first].text)
    return Span(start, len(_laid_out(text[: last + 1])))


def _cut(text: str, span: Span, rng: Random) -> Span:
    words = Document.from_text(text).words
    inside = words.within(span)
    most = max(0, min(CUT_WORDS, (inside.stop - inside.start - SHORTEST_COPY) // 2))
    return words.span(inside.start + rng.randint(0, most), inside.stop - rng.randint(0, most))


def _laid_out(text: Text) -> str:
    return "".join(("\n\n" if s.opens_paragraph else " ") + s.text for s in text).lstrip()
