"""Vectors for words and sentences."""
# ruff: noqa: F401

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # the same names as below, for editors and type checkers
    from plagdet.embeddings.contextual import (
        encoder_vectors,
        sentence_vectors,
        word_in_sentence,
        word_sense,
    )
    from plagdet.embeddings.corpus import Corpus, read_corpus
    from plagdet.embeddings.counts import context_counts, document_counts, pmi, ppmi
    from plagdet.embeddings.evaluation import Score, analogy_accuracy, rank_correlation
    from plagdet.embeddings.measures import cosine, dice, jaccard, jensen_shannon, similarity
    from plagdet.embeddings.ratings import Rating, read_analogies, read_ratings
    from plagdet.embeddings.storage import load_vectors, save_vectors
    from plagdet.embeddings.subwords import Subwords
    from plagdet.embeddings.training import train_vectors
    from plagdet.embeddings.vectors import Vectors

_EXPORTS = {
    "contextual": ("encoder_vectors", "sentence_vectors", "word_in_sentence", "word_sense"),
    "corpus": ("Corpus", "read_corpus"),
    "counts": ("context_counts", "document_counts", "pmi", "ppmi"),
    "evaluation": ("Score", "analogy_accuracy", "rank_correlation"),
    "measures": ("cosine", "dice", "jaccard", "jensen_shannon", "similarity"),
    "ratings": ("Rating", "read_analogies", "read_ratings"),
    "storage": ("load_vectors", "save_vectors"),
    "subwords": ("Subwords",),
    "training": ("train_vectors",),
    "vectors": ("Vectors",),
}
_MODULES = {name: module for module, names in _EXPORTS.items() for name in names}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    """Import on first use, so that the detector loads only what it needs."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
