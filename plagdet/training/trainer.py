"""Fits any subsets of some feature sets on any cases, and prepares each case only once."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from os import PathLike
from pathlib import Path

from threadpoolctl import threadpool_limits

from plagdet.detection.detector import Detector
from plagdet.detection.maxent import Steps
from plagdet.detection.model import Model, VectorsFile, shipped_for
from plagdet.encoders.loading import DEFAULT_ENCODER, weights_hash
from plagdet.errors import PlagdetError
from plagdet.features.resources import Resources
from plagdet.features.sets import Sets
from plagdet.progress import Progress, only_set_up, silent, tracked
from plagdet.training.augmentation import with_samples
from plagdet.training.corpora.cases import Case
from plagdet.training.decision import Evidence, evidence_in, with_refitted_decision
from plagdet.training.examples import Example, PreparedCase
from plagdet.training.fitting import Fit, fit_side_by_side
from plagdet.training.languages import languages_of
from plagdet.workers import Workers, cores

FLOOR = 1e-4
"""Weaker passages are not looked at, and no probability counts as nearer than this to 0 or 1."""
_ENCODING_COST = 4  # a word that is new costs this many times what the rest of its analysis does


@dataclass
class Trainer:
    detector: Detector
    """Its model has no weights. Each case is prepared on one core, and cases run side by side."""
    workers: Workers
    progress: Progress = silent
    _prepared: dict[Hashable, PreparedCase] = field(default_factory=dict)

    @property
    def sets(self) -> Sets:
        return self.detector.settings.features

    @property
    def shipped(self) -> Model:
        """The shipped model for this encoder, or else the usual one."""
        return shipped_for(self.detector.model.encoder, self.sets)

    def model_with(self, subsets: dict[Sets, Steps]) -> Model:
        return replace(self.detector.model, subsets=subsets)

    def judge(self, model: Model, sets: Sets, threshold: float = FLOOR) -> Detector:
        """A detector that encodes no sentence again. By default it keeps the weakest matches."""
        return Detector.of(model, sets, threshold, self.detector.resources)

    def prepared(self, cases: Sequence[Case]) -> list[PreparedCase]:
        # Samples are cut anew for each fold, so a case is known by its contents.
        keys = list(map(_contents, cases))
        new = {
            key: case for key, case in zip(keys, cases, strict=True) if key not in self._prepared
        }
        costs, done = list(_costs(list(new.values()))), 0
        with threadpool_limits(1):
            results = self.workers.map(self._prepare, new.values())
            for key, cost, prepared in zip(new, costs, results, strict=True):
                self._prepared[key], done = prepared, done + cost
                self.progress("Analysing", 100 * done // sum(costs), 100)
        return [self._prepared[key] for key in keys]

    def _prepare(self, case: Case) -> PreparedCase:
        texts = self.detector.prepare(case.texts, own_languages_only=True)
        prepared = PreparedCase(case, texts, self.detector)
        prepared.release()
        return prepared

    def fit(self, jobs: Sequence[tuple[Sequence[Case], Sequence[Sets]]]) -> list[dict[Sets, Steps]]:
        """For each list of cases, the steps of each of its subsets.

        Marked passages teach every stage. Labels on whole pairs then correct the last.
        """
        taught = [self._with_samples(cases) for cases, _ in jobs]
        prepared = iter(self.prepared([case for cases in taught for case in cases]))
        plans, corrections = [], {}
        for cases, (_, subsets) in zip(taught, jobs, strict=True):
            examples = [example for _ in cases for example in next(prepared).examples]
            plan: dict[Sets, Fit] = {}
            for sets in sorted(subsets, key=len, reverse=True):
                own = [e for e in examples if e.analysis.sets.keys() >= set(sets)]
                plan[sets] = fit = self._fit_for(sets, own, next(iter(plan.values()), None))
                corrections[fit] = [e for e in own if not (fit.examples and e.case.has_spans)]
            plans.append({sets: plan[sets] for sets in subsets})
        with threadpool_limits(1):
            if new := [fit for plan in plans for fit in plan.values() if fit.examples]:
                fit_side_by_side(new, self.workers, self.progress)
            steps = self._corrected(corrections)
        return [{sets: steps[fit] for sets, fit in plan.items()} for plan in plans]

    def _fit_for(self, sets: Sets, examples: list[Example], leader: Fit | None) -> Fit:
        if not examples:
            raise PlagdetError(
                f"Some of {','.join(sets)} have nothing for this corpus's languages. "
                "Choose other features."
            )
        marked = [example for example in examples if example.case.has_spans]
        if not any(example.case.copies for example in marked):
            return Fit(sets, [], self._shipped_steps(sets))
        # Only the leader fits the origin stage, so the others can spare its cases.
        wanted = [e for e in marked if not leader or e.case.made_for != ("origin",)]
        return Fit(sets, wanted, leader=leader)

    def _with_samples(self, cases: Sequence[Case]) -> list[Case]:
        marked = [case for case in cases if case.has_spans]
        if not any(case.copies for case in marked):
            self._shipped_steps(self.sets)  # a corpus that cannot serve is refused before any work
        return [*with_samples(marked), *(case for case in cases if not case.has_spans)]

    def _shipped_steps(self, sets: Sets) -> Steps:
        if not self.detector.model.reads_as(self.shipped, self.sets):
            raise PlagdetError(
                "A corpus without spans can only correct the shipped model, which was fitted for "
                "another encoder or other vectors. Add a corpus that marks its copied passages."
            )
        return self.shipped.steps(sets)

    def _corrected(self, corrections: dict[Fit, list[Example]]) -> dict[Fit, Steps]:
        # Folds that correct the same shipped steps share each example's evidence.
        models: dict[Example, dict[int, tuple[Sets, Steps]]] = defaultdict(dict)
        for fit, examples in corrections.items():
            for example in examples:
                models[example][id(fit.steps)] = fit.sets, fit.steps

        def weighed(example: Example) -> dict[int, Evidence | None]:
            own = models[example]
            return dict(zip(own, evidence_in(example, list(own.values())), strict=True))

        evidence = dict(zip(models, self.side_by_side(weighed, [*models], "Weighing"), strict=True))
        return {
            fit: with_refitted_decision(fit.steps, [evidence[e][id(fit.steps)] for e in examples])
            if examples
            else fit.steps
            for fit, examples in corrections.items()
        }

    def side_by_side[T, R](self, work: Callable[[T], R], items: Sequence[T], stage: str) -> list[R]:
        with threadpool_limits(1):
            results = self.workers.map(work, items)
            return list(tracked(results, len(items), stage, self.progress)) if items else []


def _contents(case: Case) -> Hashable:
    texts = case.documents, case.sources, case.templates
    labelling = repr(replace(case, documents=(), sources=(), templates=()))
    return labelling, *(tuple((d.name, d.text) for d in documents) for documents in texts)


def _costs(cases: Sequence[Case]) -> Iterator[int]:
    """Samples repeat the paragraphs of earlier cases, which are then encoded already."""
    seen: set[str] = set()
    for case in cases:
        paragraphs = [line for document in case.documents for line in document.text.splitlines()]
        new = set(paragraphs) - seen
        seen |= new
        yield 1 + sum(map(len, paragraphs)) + _ENCODING_COST * sum(map(len, new))


def every_subset(sets: Sets) -> Iterator[Sets]:
    for size in range(len(sets), 0, -1):
        yield from combinations(sets, size)


def trainer_for(
    cases: Sequence[Case],
    sets: Sets,
    encoder: str = DEFAULT_ENCODER,
    vectors: str | PathLike[str] | None = None,
    jobs: int | None = None,
    progress: Progress = silent,
) -> Trainer:
    """For models of the languages that these cases are in."""
    encoder = str(Path(encoder).resolve()) if Path(encoder).is_dir() else encoder
    blank = Model(
        encoder,
        {subset: {} for subset in every_subset(sets)},
        VectorsFile.of(Path(vectors)) if vectors else None,
        languages=languages_of(cases, encoder),
        encoder_sha256=weights_hash(encoder),
    )
    detector = Detector.of(blank, resources=Resources(progress=only_set_up(progress)))
    return Trainer(detector, Workers(jobs or cores()), progress)
