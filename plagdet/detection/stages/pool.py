"""Pooling: a short or faint match, in the light of what else its two texts share.

One shared sentence is weak evidence, and six of them are not. The same holds for one sentence from
each of six sources.
"""

import numpy as np

from plagdet.arrays import Floats, Ints, concatenated_ranges, running_totals
from plagdet.detection.analysis import Analysis
from plagdet.detection.candidates import Judged
from plagdet.detection.maxent import sigmoid
from plagdet.detection.origins.credit import Credits
from plagdet.detection.search.exact_runs import longest_runs
from plagdet.detection.slips import slips_in
from plagdet.detection.stages.base import SummingStage
from plagdet.features import boxes
from plagdet.features.base import Features
from plagdet.features.boxes import WordBoxes

_FAINTEST, _SUREST = (
    -7,
    8,
)  # log-odds: under the first, pooling cannot help; over the second, it need not
_SHORT = 30  # words
_WORTH_CITING = 0.05


class Pool(SummingStage[Judged]):
    """A row is a passage's box."""

    name = "pool"
    is_optional = is_portable = True

    def propose(self, analysis: Analysis, found: Judged) -> Ints:
        return found.boxes[found.log_odds >= _FAINTEST]

    def measure(self, analysis: Analysis, rows: Ints) -> Features:
        collection, found = analysis.collection, WordBoxes(rows)
        short, sentences = _shortness(analysis, found), collection.sentences_around(found)
        is_whole = (collection.words_in(sentences) == found).all(axis=1)
        is_answer = is_whole & collection.opens_paragraph[sentences].all(axis=1)
        documents = collection.documents_in(found)
        features = {
            "shape.short": short,
            "shape.very_short": short**2,
            "shape.short_sentence": short * is_whole,
            "shape.short_answer": short * is_answer,
            "shape.short_from_source": short * collection.is_source[documents[:, 1]],
            "shape.short_in_long_texts": short
            * np.log(np.diff(collection.document_words)[documents] / 400).sum(axis=1),
        }
        if "words" in analysis.sets:
            slips = np.log1p([len(slips_in(collection, analysis.slips, box)) for box in found])
            features |= {"words.slips": slips, "words.slips_in_answer": slips * is_answer}
        for name in (name for name, own in analysis.sets.items() if own.proposes_runs):
            longest = longest_runs(found, analysis.runs, analysis.origins.ignored)
            is_run = longest / boxes.sizes(found).max(axis=1)
            rarity = boxes.sizes(running_totals(analysis.weights)[found]).min(axis=1)
            alone = np.log1p(analysis.shared_wording.theirs_alone(found) / 3)
            features |= {
                f"{name}.run": np.minimum(longest, 50) / 10,
                f"{name}.long_run": np.clip(longest - 17, 0, 12) / 10,
                f"{name}.run_share": is_run,
                f"{name}.run_rarity": is_run * np.log1p(np.minimum(rarity, 100) / 10),
                f"{name}.rare_wording": np.minimum(alone, 3),
            }
        return features

    def context(self, analysis: Analysis, found: Judged, rows: Ints) -> Features:
        own = np.minimum(found.log_odds[found.places(rows)], _SUREST)
        short = _shortness(analysis, WordBoxes(rows))
        features = {
            "shape.own": own,
            "shape.own_above_zero": np.maximum(own, 0),
            "shape.own_by_short": own * short,
        }
        for what, others in zip(("pair", "sources"), _others(analysis, found, rows), strict=True):
            amount, any_other = np.log1p(others), np.minimum(others, 1)
            features |= {
                f"shape.{what}": amount,
                f"shape.{what}_any": any_other,
                f"shape.{what}_by_short": amount * short,
                f"shape.{what}_any_by_short": any_other * short,
                f"shape.{what}_by_own": np.minimum(amount, 2) * np.minimum(own, 2),
            }
        return features

    def decide(self, analysis: Analysis, found: Judged, rows: Ints, log_odds: Floats) -> Judged:
        if not len(rows):
            return found
        pooled, asked = found.log_odds, found.log_odds >= _FAINTEST
        pooled[asked] = log_odds + np.maximum(pooled[asked] - _SUREST, 0)
        return found.at(pooled)


def _shortness(analysis: Analysis, found: WordBoxes) -> Floats:
    counted = boxes.sizes(running_totals(~analysis.origins.ignored)[found]).min(axis=1)
    return np.log(_SHORT / np.clip(counted, 6, _SHORT))


def _others(analysis: Analysis, found: Judged, rows: Ints) -> tuple[Floats, Floats]:
    """Outside each row, the expected number of copied sentences: in its pair, and from sources."""
    collection, probability = analysis.collection, sigmoid(found.log_odds)
    documents, total = collection.documents_in(found.boxes), len(collection.documents)
    from_source = collection.is_source[documents[:, 1]]
    credits = Credits(collection, analysis.origins)
    for row in np.flatnonzero(from_source & (probability >= _WORTH_CITING)).tolist():
        probability[row] *= not credits.is_cited_paraphrase(found.boxes[row])
    sure, asked = probability**2, found.places(rows)  # squared, or many faint ones would add up
    a, b = np.split(collection.sentences_around(found.boxes), 2, axis=1)
    pairs = documents[:, 0] * total + documents[:, 1]
    in_pair = np.minimum(*(_outside(pairs, side, sure, asked) for side in (a, b)))
    return in_pair, _outside(documents[:, 0], a, sure * from_source, asked) * from_source[asked]


def _outside(groups: Ints, ranges: Ints, values: Floats, asked: Ints) -> Floats:
    """Each sentence takes its group's highest value. Their sum, outside each asked range."""
    width, lengths = ranges.max() + 1, ranges[:, 1] - ranges[:, 0]
    keys = np.repeat(groups * width, lengths) + concatenated_ranges(*ranges.T)
    cells, places = np.unique(keys, return_inverse=True)
    highest = np.zeros(len(cells))
    np.maximum.at(highest, places, np.repeat(values, lengths))
    totals, offsets = running_totals(highest), groups[asked, None] * width
    whole, inside = (
        totals[np.searchsorted(cells, offsets + ends)] for ends in ([0, width], ranges[asked])
    )
    return np.maximum(np.diff(whole - inside)[:, 0], 0)
