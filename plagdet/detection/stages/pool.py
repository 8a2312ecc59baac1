"""Pooling: a short or faint match, in the light of what else its two texts share.

One shared sentence is weak evidence, and six of them are not. The same holds for one sentence from
each of six sources.
"""

import numpy as np

from plagdet.arrays import Bools, Floats, Ints, concatenated_ranges, running_totals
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

_FAINTEST = -7  # log-odds under which pooling helps only an exact run
_SUREST = 8  # and over which it need not
_LEAST_FOR_A_RUN = -1  # under this, its log-odds only say that the text around it is unalike
_SHORT = 30  # words
_COMPANY = 0.5  # expected copied sentences
_WORTH_CITING = 0.05


class Pool(SummingStage[Judged]):
    """A row is a passage's box."""

    name = "pool"
    is_optional = is_portable = True

    def propose(self, analysis: Analysis, found: Judged) -> Ints:
        return found.boxes[_in_question(analysis, found)]

    def measure(self, analysis: Analysis, rows: Ints) -> Features:
        collection, found = analysis.collection, WordBoxes(rows)
        short, (is_whole, is_answer) = shortness(analysis, found), whole_units(analysis, found)
        documents = collection.documents_in(found)
        from_source = _sources(analysis)[documents[:, 1]]
        features = {
            "shape.short": short,
            "shape.very_short": short**2,
            "shape.short_sentence": short * is_whole,
            "shape.short_answer": short * is_answer,
            "shape.short_from_source": short * from_source,
            "shape.short_in_long_texts": short
            * np.log(np.diff(collection.document_words)[documents] / 400).sum(axis=1),
        }
        if "words" in analysis.sets:
            slips = np.log1p([len(slips_in(collection, analysis.slips, box)) for box in found])
            features |= {"words.slips": slips * short, "words.slips_in_answer": slips * is_answer}
        for name in (name for name, own in analysis.sets.items() if own.proposes_runs):
            longest = longest_runs(found, analysis.runs, analysis.origins.ignored)
            is_run = longest / boxes.sizes(found).max(axis=1)
            rarity = boxes.sizes(running_totals(analysis.weights)[found]).min(axis=1)
            alone = np.log1p(analysis.shared_wording.theirs_alone(found) / 3)
            features |= {
                f"{name}.run": np.minimum(longest, 50) / 10,
                f"{name}.long_run": np.clip(longest - 17, 0, 12) / 10,
                f"{name}.run_share": is_run,
                f"{name}.run_from_source": np.clip(longest - 12, 0, 12) / 10 * from_source,
                f"{name}.run_rarity": is_run * np.log1p(np.minimum(rarity, 100) / 10),
                f"{name}.rare_wording": np.minimum(alone, 3),
            }
        return features

    def context(self, analysis: Analysis, found: Judged, rows: Ints) -> Features:
        own = np.minimum(found.log_odds[found.places(rows)], _SUREST)
        short = shortness(analysis, WordBoxes(rows))
        in_run, *elsewhere = _run_words(analysis, WordBoxes(rows))
        own = own + _run_share(analysis, rows) * np.maximum(_LEAST_FOR_A_RUN - own, 0)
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
                f"shape.{what}_any_by_short": any_other * short,
            }
        features |= {"shape.in_run": in_run, "shape.own_by_in_run": np.minimum(own, 3) * in_run}
        for what, words in zip(("pair", "sources"), elsewhere, strict=True):
            enough = np.minimum(words / _SHORT, 1)
            features |= {
                f"shape.{what}_runs_by_short": enough * short,
                f"shape.{what}_runs_by_in_run": enough * in_run,
                f"shape.{what}_many_runs": np.clip(words / _SHORT - 1, 0, 2) * in_run,
            }
        return features

    def decide(self, analysis: Analysis, found: Judged, rows: Ints, log_odds: Floats) -> Judged:
        if not len(rows):
            return found
        pooled, asked = found.log_odds, found.among(rows)
        pooled[asked] = log_odds + np.maximum(pooled[asked] - _SUREST, 0)
        return found.at(pooled)


def is_support(feature: str) -> bool:
    """Whether it measures more that is shared, which must never speak for innocence."""
    return feature.partition(".")[2].startswith(("pair", "sources", "slips", "rare", "run_rarity"))


def _in_question(analysis: Analysis, found: Judged) -> Bools:
    """A long match with no exact run and no company has nothing to add to its own likeness."""
    asked, in_runs = found.log_odds >= _FAINTEST, _run_share(analysis, found.boxes)
    if (is_open := asked & (in_runs == 0)).any():
        rows = WordBoxes(found.boxes[is_open])
        has_company = np.maximum(*_others(analysis, found, rows)) >= _COMPANY
        asked[is_open] = has_company | (shortness(analysis, rows) > 0)
    return asked | (in_runs == 1)


def _run_share(analysis: Analysis, found: Ints) -> Floats:
    holders, runs = boxes.nearby(found, analysis.runs)
    inside = boxes.sizes(boxes.intersection(found[holders], analysis.runs[runs]))[:, 0]
    return np.minimum(np.bincount(holders, inside, len(found)) / boxes.sizes(found)[:, 0], 1)


def whole_units(analysis: Analysis, found: WordBoxes) -> tuple[Bools, Bools]:
    """Whether both sides are whole sentences, and whole paragraphs, as answers are."""
    sentences = analysis.collection.sentences_around(found)
    is_whole = (analysis.collection.words_in(sentences) == found).all(axis=1)
    return is_whole, is_whole & analysis.collection.opens_paragraph[sentences].all(axis=1)


def shortness(analysis: Analysis, found: WordBoxes) -> Floats:
    counted = boxes.sizes(running_totals(~analysis.origins.ignored)[found]).min(axis=1)
    return np.log(_SHORT / np.clip(counted, 6, _SHORT))


def _sources(analysis: Analysis) -> Bools:
    """A lone pair scores the same whether or not one of the two was given as a source."""
    return analysis.collection.is_source & (len(analysis.collection.documents) > 2)


def _others(analysis: Analysis, found: Judged, rows: Ints) -> tuple[Floats, Floats]:
    """Outside each row, the expected number of copied sentences: in its pair, and from sources."""
    collection, probability = analysis.collection, sigmoid(found.log_odds)
    documents, total = collection.documents_in(found.boxes), len(collection.documents)
    from_source = _sources(analysis)[documents[:, 1]]
    credits = Credits(collection, analysis.origins)
    for row in np.flatnonzero(from_source & (probability >= _WORTH_CITING)).tolist():
        probability[row] *= not credits.is_cited_paraphrase(found.boxes[row])
    sure = probability**2 * _unexplained(analysis, found.boxes)  # or many faint ones would add up
    asked = found.places(rows)
    a, b = np.split(collection.sentences_around(found.boxes), 2, axis=1)
    pairs = documents[:, 0] * total + documents[:, 1]
    in_pair = [_sums(pairs, side, sure, pairs[asked], side[asked])[1] for side in (a, b)]
    _, taken = _sums(documents[:, 0], a, sure * from_source, documents[asked, 0], a[asked])
    return np.minimum(*in_pair), taken * from_source[asked]


def _unexplained(analysis: Analysis, found: WordBoxes) -> Floats:
    """The share of a match that is no source's wording. That alone ties two classmates together."""
    collection = analysis.collection
    sourced = boxes.sizes(running_totals(analysis.origins.words.sourced)[found]) / boxes.sizes(
        found
    )
    classmates = ~collection.is_source[collection.documents_in(found)[:, 1]]
    return 1 - sourced.min(axis=1) * classmates


def _run_words(analysis: Analysis, rows: WordBoxes) -> tuple[Floats, Floats, Floats]:
    """Each row's share in exact runs, and the words in runs outside it: its pair's, and sources'.

    A run counts for less, the more texts have it.
    """
    collection, runs = analysis.collection, analysis.runs
    if not len(runs):
        return np.zeros(len(rows)), np.zeros(len(rows)), np.zeros(len(rows))
    holders = np.bincount(concatenated_ranges(*runs.reshape(-1, 2).T))
    rarity = 1 / holders[(runs[:, boxes.STARTS] + runs[:, 1::2]) // 2]
    (a, b), (ours, theirs) = (collection.documents_in(found).T for found in (runs, rows))
    total, is_source = len(collection.documents), _sources(analysis)
    values = np.where(is_source[b], rarity[:, 1], rarity.min(axis=1))
    values *= _unexplained(analysis, runs)
    inside, in_pair = _sums(a * total + b, runs[:, :2], values, ours * total + theirs, rows[:, :2])
    _, taken = _sums(a, runs[:, :2], values * is_source[b], ours, rows[:, :2])
    return inside / boxes.sizes(rows)[:, 0], in_pair, taken * is_source[theirs]


def _sums(
    groups: Ints, ranges: Ints, values: Floats, asked_groups: Ints, asked: Ints
) -> tuple[Floats, Floats]:
    """Each place takes its group's highest value. Their sums in and outside each asked range."""
    width, lengths = max(ranges.max(), asked.max()) + 1, ranges[:, 1] - ranges[:, 0]
    keys = np.repeat(groups * width, lengths) + concatenated_ranges(*ranges.T)
    cells, places = np.unique(keys, return_inverse=True)
    highest = np.zeros(len(cells))
    np.maximum.at(highest, places, np.repeat(values, lengths))
    totals, offsets = running_totals(highest), asked_groups[:, None] * width
    whole, inside = (
        np.diff(totals[np.searchsorted(cells, offsets + ends)])[:, 0]
        for ends in ([0, width], asked)
    )
    return inside, np.maximum(whole - inside, 0)
