"""Cases as the detector sees them: prepared once, with their copies as boxes of words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from plagdet.detection.analysis import Analysis
from plagdet.detection.detector import Detector, Prepared
from plagdet.features.boxes import WordBoxes
from plagdet.results import Comparison
from plagdet.training.corpora.cases import Case


@dataclass(frozen=True, eq=False)
class Example:
    """The texts of a case that are in one language, or in one group of languages."""

    case: Case
    analysis: Analysis

    @cached_property
    def truth(self) -> WordBoxes:
        collection, found = self.analysis.collection, []
        numbers = {document.name: number for number, document in enumerate(collection.documents)}
        for copy in self.case.among(collection.documents).copies:
            sides = []
            for name, span in ((copy.suspect, copy.suspect_span), (copy.source, copy.source_span)):
                words = collection.documents[numbers[name]].words.within(span)
                sides.append(collection.document_words[numbers[name]] + [words.start, words.stop])
            if all(first < stop for first, stop in sides):
                found.append(np.concatenate(sorted(sides, key=min)))
        return WordBoxes(np.array(found, np.int64).reshape(-1, 4))

    @property
    def weight(self) -> float:
        """A pair with a hundred copies says more than a pair with one, but not a hundred times."""
        return float(max(1, len(self.truth) / len(self.case.documents)) ** -0.5)


@dataclass(frozen=True, eq=False)
class PreparedCase:
    case: Case
    prepared: Prepared
    detector: Detector
    """The one that prepared it, whose model has an encoder and languages but no weights yet."""

    @cached_property
    def examples(self) -> list[Example]:
        """What that model learns from. Texts in other languages are left to the shipped models."""
        routed = self.detector.analyses(self.prepared, own_only=True)
        return [Example(self.case, analysis) for _, analysis in routed]

    def judged_by(self, detector: Detector) -> tuple[Comparison, ...]:
        comparisons = detector.judge(self.prepared).comparisons
        self.release()
        return comparisons

    def release(self) -> None:
        for _, analysis in self.prepared.analyses:
            analysis.release()
