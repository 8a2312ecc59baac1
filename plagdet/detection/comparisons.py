"""From judged boxes to results: one passage for each place, and the matches that do not count."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from plagdet.arrays import Ints
from plagdet.detection.analysis import Analysis
from plagdet.detection.candidates import Judged
from plagdet.detection.ladder import ladders_of
from plagdet.detection.maxent import sigmoid
from plagdet.detection.origins.credit import Credits
from plagdet.detection.search.exact_runs import pairs_with_a_run
from plagdet.detection.selection import one_for_each_place
from plagdet.detection.slips import slips_in
from plagdet.detection.wording import kind_of
from plagdet.features import boxes
from plagdet.features.boxes import WordBoxes
from plagdet.features.collection import Collection
from plagdet.results import LOWEST_THRESHOLD, Comparison, Exclusion, Passage, Reason, Settings
from plagdet.text.span import Span

Pair = tuple[int, int]


def comparisons_from(
    analysis: Analysis, rungs: dict[str, Judged], settings: Settings
) -> list[Comparison]:
    """The pairs that have a match, even one that does not count. A lone pair is always there.

    `rungs` has what each feature set found, together with those before it.
    """
    judged = [*rungs.values()][-1]
    collection, credits = analysis.collection, Credits(analysis.collection, analysis.origins)
    passages: dict[Pair, list[Passage]] = defaultdict(list)
    excused: dict[Pair, list[tuple[Ints, Reason]]] = defaultdict(list)
    probability, floor = sigmoid(judged.log_odds), min(LOWEST_THRESHOLD, settings.threshold)
    chosen = one_for_each_place(collection, judged.boxes, probability, floor)
    ladders = ladders_of(rungs, [row for row, _ in chosen])
    for (row, box), ladder in zip(chosen, ladders, strict=True):
        if probability[row] >= LOWEST_THRESHOLD and credits.is_cited_paraphrase(box):
            excused[_pair(collection, box)].append((box, "cited"))
            continue
        passages[_pair(collection, box)].append(
            Passage(
                *_spans(collection, box),
                kind_of(collection, box),
                float(probability[row]),
                {name: float(judged.shares[name][row]) for name in analysis.sets},
                "source" if credits.is_quoted_by_source(box) else None,
                credits.credit(box),
                ladder,
                tuple(slips_in(collection, analysis.slips, box))
                if "words" in analysis.sets
                else (),
            )
        )
    explained = judged.explained
    for _, box in one_for_each_place(collection, explained, np.ones(len(explained)), 0):
        excused[_pair(collection, box)].append((box, "shared-source"))

    documents, pairs = analysis.origins.documents, sorted({*passages, *excused, *_listed(analysis)})
    for pair in pairs:
        excused[pair] += analysis.excluded.between(*pair)
    excluded = dict(
        zip(pairs, _exclusions(analysis, [excused[pair] for pair in pairs]), strict=True)
    )
    found = (
        Comparison(documents[a], documents[b], tuple(own), _apart(excluded[a, b], own), settings)
        for (a, b), own in ((pair, passages[pair]) for pair in pairs)
    )
    return [pair for pair in found if pair.matches or pair.excluded or len(documents) == 2]


def _listed(analysis: Analysis) -> Iterator[Pair]:
    """A pair that shares nothing but a quotation, or a source's words, is worth listing too."""
    collection, words = analysis.collection, analysis.origins.words
    if len(collection.documents) == 2:
        yield 0, 1
    elif (borrowed := words.quoted | words.sourced).any():
        others = words.quoted | ~analysis.origins.ignored
        yield from map(
            tuple, pairs_with_a_run(collection, borrowed & others, others, analysis.crowds).tolist()
        )


def _exclusions(
    analysis: Analysis, pairs: list[list[tuple[Ints, Reason]]]
) -> Iterator[list[Exclusion]]:
    """With the names of their origins, which are looked up for all the pairs together."""
    shared = [box for own in pairs for box, reason in own if reason == "shared-source"]
    origins = iter(analysis.shared_wording.origins(WordBoxes(np.array(shared))) if shared else [])
    for own in pairs:
        yield [
            Exclusion(
                *_spans(analysis.collection, box),
                *(next(origins) if reason == "shared-source" else (reason, None)),
            )
            for box, reason in own
        ]


def _apart(excluded: list[Exclusion], passages: list[Passage]) -> tuple[Exclusion, ...]:
    """A stock phrase inside a passage, or inside a longer exclusion, is part of that."""
    kept: list[Exclusion] = []
    for match in excluded:
        others: list[Passage | Exclusion] = [
            *passages,
            *(other for other in kept if other.reason == match.reason),
        ]
        if not any(match.suspect.overlaps(other.suspect) for other in others):
            kept.append(match)
    return tuple(sorted(kept, key=lambda match: match.suspect))


def _pair(collection: Collection, box: Ints) -> Pair:
    a, b = collection.document_of_word[box[boxes.STARTS]].tolist()
    return a, b


def _spans(collection: Collection, box: Ints) -> tuple[Span, Span]:
    return collection.span(*box[:2])[1], collection.span(*box[2:])[1]
