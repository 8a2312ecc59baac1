"""Fit the detector's maxents in order, each on what the ones before it really produce."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from plagdet.detection import alignment
from plagdet.detection.model import Steps
from plagdet.detection.passages import is_likeness, outline_features
from plagdet.detection.screening import link_strength, screened
from plagdet.errors import PlagdetError
from plagdet.training import labels
from plagdet.training.examples import Example
from plagdet.training.regression import fit_maxent


def fit_steps(examples: Sequence[Example], sets: tuple[str, ...]) -> Steps:
    rng = np.random.default_rng(0)
    seen = [replace(example, analysis=example.analysis.only(sets)) for example in examples]
    guides = [example for example in seen if example.case.aligns]

    link = fit_maxent([labels.link_rows(e, rng) for e in guides], 0.1, class_freedom=1)
    fragments = {e: alignment.linked(e.analysis, link) for e in seen}

    rounds = [rows for e in guides for rows in labels.join_rows(e, fragments[e], rng)]
    join = fit_maxent(rounds, 1, idle=["shape.weaker"])
    fragments = {e: alignment.joined(e.analysis, join, fragments[e]) for e in seen}

    rankings = [labels.edge_rows(e, fragments[e].boxes, rng) for e in guides]
    edge = fit_maxent(rankings, 0.1, class_freedom=0.5, biased=False)
    found = {e: alignment.with_edges(e.analysis, edge, fragments[e]) for e in seen}

    idle = ["shape.shorter"] if "ngrams" in sets else []  # no other set has runs to trim to
    trim = fit_maxent([labels.trim_rows(e, found[e]) for e in guides], 0.1, idle=idle)
    found = {e: e.exclusions.cut_out(alignment.trimmed(e.analysis, trim, found[e])) for e in seen}

    outlines = {
        e: outline_features(e.analysis, boxes) | link_strength(e.analysis, fragments[e], boxes)
        for e, boxes in found.items()
        if len(boxes)
    }
    screen = fit_maxent(
        [labels.passage_rows(e, found[e], outlines[e]) for e in outlines], 0.3, class_freedom=1
    )

    def is_shared_wording(name: str) -> bool:
        """Shared wording must not serve as a counterweight, and so speak for innocence."""
        # Without the encoder, synonyms are needed to offset each other.
        owners = ("words.", "ngrams.", *["synonyms."] * ("contextual" in sets))
        return name.startswith(owners) and is_likeness(name)

    rows = [
        labels.passage_rows(e, *screened(e.analysis, screen, found[e], outlines[e]))
        for e in outlines
    ]
    if not any(len(table.labels) for table in rows):
        raise PlagdetError(
            f"With {','.join(sets)}, this corpus gives no passage to learn from. Give a larger one."
        )
    passage = fit_maxent(rows, 0.6, class_freedom=1, never_negative=is_shared_wording)
    return Steps(link, join, edge, trim, screen, passage)
