"""A whole pair as one feature set sees it: how much of the suspect has a counterpart, how close."""

from dataclasses import replace

import numpy as np

from plagdet.detection.routing import Route
from plagdet.detection.stages.matching import word_features
from plagdet.features.base import owned_by
from plagdet.features.boxes import SentenceBoxes
from plagdet.training.examples import PreparedCase

CLOSENESS = (0.3, 0.5, 0.7, 0.9)
_AT_ONCE = 512  # sentences of the suspect


def pair_features(pair: PreparedCase, name: str) -> dict[str, float]:
    """Each of the suspect's sentences is set beside the source's closest."""
    detector, languages = pair.detector, pair.prepared.collection.languages
    # The set is asked for by name, so it is used whatever the pair's languages are.
    settings = replace(detector.settings, features=(name,))
    route = Route(frozenset([(languages[0], languages[-1])]), detector.model, settings)
    analysis = detector.analysis(pair.prepared, route)
    collection, feature_set = analysis.collection, analysis.sets[name]
    _, middle, end = collection.document_sentences
    ours, source = np.arange(middle), slice(middle, end)
    chunks = (slice(first, min(first + _AT_ONCE, middle)) for first in ours[::_AT_ONCE])
    grids = (feature_set.grid(chunk, source) for chunk in chunks)
    closest = [(middle + grid.argmax(axis=1), grid.max(axis=1)) for grid in grids]
    theirs, cosines = map(np.concatenate, zip(*closest, strict=True))
    shares = collection.lengths[ours] / collection.document_words[1]
    own = {"mean_cosine": shares @ cosines, "top_cosine": np.sort(cosines)[-3:].mean()}
    own |= {f"closer_than_{level}": shares @ (cosines > level) for level in CLOSENESS}
    links = collection.words_in(SentenceBoxes(np.transpose([ours, ours + 1, theirs, theirs + 1])))
    words = {
        feature: shares @ values
        for feature, values in word_features(analysis, links).items()
        if feature.endswith(("share_high", "in_order"))
    }
    return {feature: float(value) for feature, value in (owned_by(name, own) | words).items()}
