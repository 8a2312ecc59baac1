"""Two texts that are alone on their subject stand out in a class, copied or not.

Classmates on other subjects cannot show what is usual for theirs. So a reworded match between such
texts must also hold when the two are compared alone, where their own subject is the background.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from plagdet.detection.analysis import Analysis, analyse
from plagdet.detection.detector import detect
from plagdet.detection.exclusions import Exclusions
from plagdet.detection.model import Model
from plagdet.detection.passages import beside_the_rest
from plagdet.detection.report import DEFAULT_THRESHOLD, LOWEST_THRESHOLD, SIDES, Comparison, Passage
from plagdet.detection.selection import same_wording
from plagdet.features.collection import Collection
from plagdet.features.view import Resources
from plagdet.progress import silent, tracked
from plagdet.text.document import Document
from plagdet.workers import Workers

_ONE_SUBJECT = 0.1  # the cosine of the rest of two texts; on one prompt, the class's mean takes it
_SHARED_WORDING = 0.15
_LENIENCE = 2.5  # by this factor on the odds, since a lone pair has less to go on


def confirmed(
    analysis: Analysis,
    documents: list[Document],
    comparisons: list[Comparison],
    model: Model,
    resources: Resources,
) -> list[Comparison]:
    if not analysis.collection.classmates:
        return comparisons
    numbers = {document: number for number, document in enumerate(documents)}
    doubted = {
        place: passages
        for place, pair in enumerate(comparisons)
        if (passages := [*filter(partial(_is_doubtful, analysis, numbers, pair), pair.matches)])
    }
    if not doubted:
        return comparisons
    quietly = replace(resources, workers=Workers(), progress=silent)
    alone = resources.workers.map(_alone, (comparisons[n] for n in doubted), model, quietly)
    judged = list(comparisons)
    lone_matches = tracked(alone, len(doubted), "Looking again", resources.progress)
    for place, lone in zip(doubted, lone_matches, strict=True):
        matches = (_capped(m, lone) if m in doubted[place] else m for m in judged[place].matches)
        judged[place] = replace(judged[place], matches=tuple(matches))
    return judged


def _is_doubtful(
    analysis: Analysis, numbers: dict[Document, int], pair: Comparison, passage: Passage
) -> bool:
    if passage.probability < DEFAULT_THRESHOLD:
        return False
    collection, edges, shares = analysis.collection, [], []
    for side in SIDES:
        number = numbers[getattr(pair, side)]
        words = collection.documents[number].words
        inside = words.within(getattr(passage, side))
        edges += [collection.document_words[number] + edge for edge in (inside.start, inside.stop)]
        shares.append((inside.stop - inside.start) / len(words))
    box = np.array(edges)
    if same_wording(collection, box) >= _SHARED_WORDING:
        return False
    if max(shares) > 0.5:  # too little is left to tell by
        return True
    view = analysis.views.get("contextual")
    sentences = collection.sentences_around(box[None])
    return view is not None and bool(beside_the_rest(view, sentences)["rest"][0] >= _ONE_SUBJECT)


def _alone(model: Model, resources: Resources, pair: Comparison) -> tuple[Passage, ...]:
    texts = Collection([replace(getattr(pair, side), author=None) for side in SIDES])
    exclusions, sets = Exclusions(texts, pair.settings), pair.settings.features
    analysis, steps = analyse(texts, sets, resources), model.steps(sets)
    return detect(analysis, exclusions, steps, pair.settings, model.rung_below(sets))[0].matches


def _capped(passage: Passage, lone: tuple[Passage, ...]) -> Passage:
    """What the lone pair does not confirm stays as a near miss."""
    held = max((m.probability for m in lone if m.suspect.overlaps(passage.suspect)), default=0)
    most = _LENIENCE * held / (_LENIENCE * held + 1 - held)
    return replace(passage, probability=min(passage.probability, max(most, LOWEST_THRESHOLD)))
