"""Cases as the detector sees them: analysed once, with their copies as boxes of words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from plagdet.arrays import Floats, Ints
from plagdet.detection.analysis import Analysis, analyse
from plagdet.detection.exclusions import Exclusions
from plagdet.encoders.base import Sentences
from plagdet.features.collection import Collection
from plagdet.features.view import Resources
from plagdet.results import DEFAULT_THRESHOLD, Settings
from plagdet.training.corpora.cases import Case


@dataclass(frozen=True)
class TrainingResources(Resources):
    """The encoder runs once for a sentence, however many cases hold it."""

    known: dict[Sequence[str], Floats] = field(default_factory=dict)

    def word_vectors(self, tasks: Sequence[Sentences]) -> Iterator[Floats]:
        new = [sentence for task in tasks for sentence in task if sentence not in self.known]
        self.known.update(zip(new, self.encoder.encode(new, self.workers.jobs), strict=True))
        return (np.concatenate([self.known[sentence] for sentence in task]) for task in tasks)


@dataclass(frozen=True, eq=False)
class Example:
    case: Case
    analysis: Analysis
    exclusions: Exclusions
    truth: Ints
    resources: Resources

    @property
    def weight(self) -> float:
        """A pair with a hundred copies says more than a pair with one, but not a hundred times."""
        return float(max(1, len(self.truth) / len(self.case.documents)) ** -0.5)


def example_from(case: Case, sets: tuple[str, ...], resources: Resources) -> Example:
    collection = Collection(case.documents)
    settings = Settings(DEFAULT_THRESHOLD, sets, "", None)
    exclusions = Exclusions(collection, settings, suspect_decides=not case.is_class)
    numbers = {document.name: number for number, document in enumerate(case.documents)}
    truth = []
    for copy in case.copies:
        sides = []
        for name, span in ((copy.suspect, copy.suspect_span), (copy.source, copy.source_span)):
            words = case.documents[numbers[name]].words.within(span)
            sides.append(collection.document_words[numbers[name]] + [words.start, words.stop])
        if all(first < stop for first, stop in sides):
            truth.append(np.concatenate(sorted(sides, key=min)))
    analysis = analyse(collection, sets, resources)
    return Example(case, analysis, exclusions, np.array(truth, np.int64).reshape(-1, 4), resources)
