"""The maxent as a textbook gives it: an indicator for each thing that two texts share."""

from collections import defaultdict
from functools import reduce
from operator import and_, or_

from sklearn.feature_extraction import FeatureHasher
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline

from plagdet.features.thesaurus import senses
from plagdet.text.document import Document
from plagdet.text.stems import stem

LONGEST_NGRAM = 3
ANY_WORD = "any word in common"


def indicators(suspect: Document, source: Document) -> list[str]:
    """The names of the features that hold, such as `word: river` or `synonym n-gram: big river`."""
    # Bit n of a number says that a word matches the source's nth, so a shift finds the n-grams.
    same: dict[str, int] = defaultdict(int)
    for place, key in enumerate(source.words.keys):
        same[key] |= 1 << place
    meant: dict[str | int, int] = defaultdict(int)
    for key, places in same.items():
        for meaning in _meanings(key):
            meant[meaning] |= places
    keys = suspect.words.keys
    alike = {key: reduce(or_, map(meant.__getitem__, _meanings(key))) for key in set(keys)}

    found = set() if same.keys().isdisjoint(keys) else {ANY_WORD}
    for n in range(1, LONGEST_NGRAM + 1):
        unit = "word" if n == 1 else "n-gram"
        for gram in set(zip(*(keys[at:] for at in range(n)), strict=False)):
            for way, table in ((unit, same), (f"synonym {unit}", alike)):
                if reduce(and_, (table[key] >> at for at, key in enumerate(gram))):
                    found.add(f"{way}: {' '.join(gram)}")
                    break
    return sorted(found)


def _meanings(key: str) -> list[str | int]:
    return [stem(key), *senses(stem(key))]


def indicator_maxent() -> Pipeline:
    """It takes each pair's `indicators`."""
    hasher = FeatureHasher(2**20, input_type="string", alternate_sign=False)
    return make_pipeline(hasher, LogisticRegression(solver="newton-cg"))
