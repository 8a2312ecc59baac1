"""A whole pair as one feature set sees it: how much of the suspect has a counterpart, how close."""

import numpy as np

from plagdet.detection.analysis import Analysis
from plagdet.detection.matching import word_features
from plagdet.features.view import owned_by

CLOSENESS = (0.3, 0.5, 0.7, 0.9)
_AT_ONCE = 512  # sentences of the suspect


def pair_features(analysis: Analysis, name: str) -> dict[str, float]:
    """Each of the suspect's sentences is set beside the source's closest."""
    analysis = analysis.only([name])
    collection, view = analysis.collection, analysis.views[name]
    _, middle, end = collection.document_sentences
    ours, source = np.arange(middle), slice(middle, end)
    chunks = (slice(first, min(first + _AT_ONCE, middle)) for first in ours[::_AT_ONCE])
    theirs = middle + np.concatenate(
        [(view.dots(chunk, source) / view.norms[source]).argmax(axis=1) for chunk in chunks]
    )
    cosines, shares = (
        view.cosines(ours, theirs),
        collection.lengths[ours] / collection.document_words[1],
    )
    own = {"mean_cosine": shares @ cosines, "top_cosine": np.sort(cosines)[-3:].mean()}
    own |= {f"closer_than_{level}": shares @ (cosines > level) for level in CLOSENESS}
    links = collection.sentence_words[np.transpose([ours, ours + 1, theirs, theirs + 1])]
    words = {
        feature: shares @ values
        for feature, values in word_features(analysis, links).items()
        if feature.endswith(("share_high", "in_order"))
    }
    return {feature: float(value) for feature, value in (owned_by(name, own) | words).items()}
