"""The detector. Everything that scores a pair of texts calls it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from threadpoolctl import threadpool_limits

from plagdet.detection.analysis import Analysis, analyse
from plagdet.detection.comparisons import comparisons_from
from plagdet.detection.ladder import climb
from plagdet.detection.model import Model
from plagdet.detection.origins.origins import Origins, find_origins
from plagdet.detection.routing import Route, routes
from plagdet.detection.texts import Texts
from plagdet.features.collection import Collection
from plagdet.features.resources import Resources
from plagdet.features.sets import chosen_sets, uses_encoder
from plagdet.results import DEFAULT_THRESHOLD, Comparison, Report, Settings


@dataclass(frozen=True)
class Prepared:
    """Texts, with all that is worked out before any weights are applied."""

    texts: Texts
    collection: Collection
    origins: Origins
    analyses: list[tuple[Route, Analysis]] = field(default_factory=list)
    """A detector with other weights or fewer feature sets uses these again."""


@dataclass(frozen=True)
class Detector:
    model: Model
    settings: Settings
    resources: Resources

    @classmethod
    def of(
        cls,
        model: Model,
        features: Sequence[str] | None = None,
        threshold: float = DEFAULT_THRESHOLD,
        resources: Resources | None = None,
        **counting: Any,
    ) -> Detector:
        """`counting` holds the `count_…` fields of `Settings`."""
        if not 0 < threshold <= 1:
            raise ValueError("The threshold is a probability: above 0, and at most 1.")
        sets = model.sets if features is None else chosen_sets(features)
        encoder = model.encoder if uses_encoder(sets) else None
        rates = model.false_alarms if sets == model.sets else ()
        settings = Settings(threshold, sets, model.name, encoder, false_alarms=rates, **counting)
        return cls(model, settings, resources or Resources())

    def check(self, texts: Texts) -> Report:
        # The work is spread over threads of our own, and BLAS's would only spin against them.
        with threadpool_limits(1):
            return self.judge(self.prepare(texts))

    def prepare(self, texts: Texts, own_languages_only: bool = False) -> Prepared:
        """With `own_languages_only`, texts for other models are analysed when they are judged."""
        collection = Collection(texts.submissions + texts.sources, len(texts.submissions))
        prepared = Prepared(texts, collection, find_origins(collection, texts, self.settings))
        self.analyses(prepared, own_languages_only)
        return prepared

    def judge(self, prepared: Prepared) -> Report:
        texts, origins = prepared.texts, prepared.origins
        comparisons: list[Comparison] = []
        for route, analysis in self.analyses(prepared):
            judged = climb(analysis, route.model, route.settings)
            settings = replace(route.settings, template=texts.template_name)
            comparisons += comparisons_from(analysis, judged, settings)
        return Report(
            documents=tuple(origins.documents[: len(texts.submissions)]),
            sources=tuple(origins.documents[len(texts.submissions) :]),
            not_checked=(),
            comparisons=tuple(comparisons),
            common=origins.common,
            settings=replace(self.settings, template=texts.template_name),
            templates=texts.templates,
            earlier_work=tuple(sorted(origins.earlier_work)),
            set_reading=origins.set_reading,
        )

    def analyses(self, prepared: Prepared, own_only: bool = False) -> list[tuple[Route, Analysis]]:
        """One for each group of languages, with the model and the feature sets that serve it."""
        found = routes(prepared.collection, self.model, self.settings)
        wanted = (route for route in found if route.model is self.model or not own_only)
        return [(route, self.analysis(prepared, route)) for route in wanted]

    def analysis(self, prepared: Prepared, route: Route) -> Analysis:
        model, sets = route.model, route.settings.features
        for earlier, analysis in prepared.analyses:
            has_sets = earlier.pairs == route.pairs and analysis.sets.keys() >= set(sets)
            if has_sets and model.reads_as(earlier.model, sets):
                return analysis.only(sets)
        vectors = model.vectors.path if model.vectors else None
        resources = replace(self.resources, encoder_name=model.encoder, vectors_file=vectors)
        collection = prepared.collection.restricted(route.pairs)
        analysis = analyse(collection, prepared.origins.within(collection), sets, resources)
        prepared.analyses.append((route, analysis))
        return analysis
