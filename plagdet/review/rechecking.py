"""Checking a review's texts again, with the detector that checked them first."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, replace

from plagdet.detection.detector import Detector
from plagdet.detection.model import Model
from plagdet.detection.origins.runs import BRIEF_RUN
from plagdet.detection.texts import Texts
from plagdet.errors import PlagdetError
from plagdet.excusing import excused
from plagdet.features.sets import chosen_sets
from plagdet.results import Report, Settings
from plagdet.review.amending import amended
from plagdet.text.document import Document
from plagdet.text.words import split_words

MARKED = "Wording marked by the reviewer"


@dataclass(frozen=True)
class Changes:
    """What a reviewer asks of the detector, beyond what the scan was given."""

    assignment: tuple[str, ...] = ()
    count_common: bool = False

    @property
    def templates(self) -> tuple[Document, ...]:
        return tuple(Document.from_text(text, MARKED) for text in self.assignment)


@dataclass(frozen=True)
class Recheck:
    changes: Changes
    report: Report


def weights_sha256(model: Model) -> str:
    """A model that was fitted again may keep its name."""
    steps = {name: [step.weights, step.biases] for name, step in model.steps(model.sets).items()}
    return hashlib.sha256(json.dumps(steps, sort_keys=True).encode()).hexdigest()


def recheck(
    scanned: Report, changes: Changes, detector: Detector, lone_pair: bool, sha256: str | None
) -> Recheck:
    """`detector` lends its model and its resources. The settings stay those of the scan."""
    asked, model = scanned.settings, detector.model
    # A lone pair's settings name the model for its languages, which only the check tells.
    if not lone_pair:
        _require_model(asked, model.name)
    if sha256 not in (None, weights_sha256(model)):
        raise PlagdetError(
            f"The model {model.name} has other weights than the one that this review was made"
            " with. Start plagdet with that one as --model, or check the files afresh."
        )
    if asked.template and not scanned.templates:
        raise PlagdetError("This review lacks the assignment's wording. Check the files afresh.")
    detector = Detector.of(
        model,
        chosen_sets(asked.features + asked.unused),
        asked.threshold,
        detector.resources,
        count_quotes=asked.count_quotes,
        count_references=asked.count_references,
        count_common=asked.count_common or changes.count_common,
    )
    documents, sources = _unmarked(scanned.documents), _unmarked(scanned.sources)
    templates = scanned.templates + changes.templates
    if lone_pair:
        (pair,) = detector.check(Texts.pair(documents[0], documents[1], *templates)).comparisons
        _require_model(asked, pair.settings.model)
        return Recheck(changes, Report.of(pair, templates))
    report = excused(detector.check(Texts(documents, sources, templates, scanned.earlier_work)))
    of_inputs = {key: getattr(scanned, key) for key in ("not_checked", "unread_sources", "labels")}
    return Recheck(changes, replace(report, **of_inputs))


def require_effect(wording: str, report: Report) -> None:
    """Wording that cannot excuse anything is refused, or the reviewer would think that it had."""
    keys = split_words(wording).keys
    if len(keys) < BRIEF_RUN:
        raise PlagdetError(
            f"That wording is too short to act. Mark at least {BRIEF_RUN} words in a row."
        )
    runs = set(_runs(keys))
    if all(runs.isdisjoint(_runs(d.words.keys)) for d in report.documents + report.sources):
        raise PlagdetError(
            f"That wording is in none of the texts: none has {BRIEF_RUN} of its words in a row."
            " Copy it from a text as it stands there."
        )


def _runs(keys: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(keys[first:] for first in range(BRIEF_RUN)), strict=False)


def _require_model(asked: Settings, name: str) -> None:
    if asked.model != name:
        remedy = "without --model" if asked.model == "default" else "with that one as --model"
        raise PlagdetError(
            f"This review was made with the model {asked.model}, but {name} is in use."
            f" Save the review, start plagdet {remedy}, and reopen it."
        )


def _unmarked(documents: tuple[Document, ...]) -> tuple[Document, ...]:
    """As they were read. The detector marks the given wording afresh."""
    return tuple(amended(d, template=()) if d.template else d for d in documents)
