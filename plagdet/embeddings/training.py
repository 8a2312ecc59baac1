"""A corpus to vectors, by any of the methods."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from plagdet.embeddings import counts, factoring
from plagdet.embeddings.corpus import Corpus
from plagdet.embeddings.install_gensim import check_gensim
from plagdet.embeddings.methods import Settings, settings_for
from plagdet.embeddings.vectors import Matrix, Vectors
from plagdet.errors import PlagdetError
from plagdet.progress import Progress, silent


def train_vectors(
    corpus: Corpus, method: str, progress: Progress = silent, **chosen: int
) -> Vectors:
    """`chosen` takes the fields of `Settings`. The others follow from the corpus's length."""
    settings = settings_for(method, len(corpus.ids), **chosen)
    corpus = corpus.without_rare(settings.min_count, settings.most_words)
    progress("Training", 0, 1)
    if method not in _FROM_COUNTS:
        check_gensim(f"The method {method}")
        from plagdet.embeddings.neural import train_neural

        return train_neural(corpus, method, settings, progress)
    matrix = _FROM_COUNTS[method](corpus, settings, progress)
    if not abs(matrix).sum():
        raise PlagdetError("No words keep company in this text. Give more, as running prose.")
    return Vectors(corpus.words, matrix, method)


def _contexts(corpus: Corpus, settings: Settings, progress: Progress) -> sparse.csr_array:
    return counts.context_counts(corpus, np.ones(settings.window))


def _ppmi(corpus: Corpus, settings: Settings, progress: Progress) -> sparse.csr_array:
    fading = np.linspace(1, 0, settings.window, endpoint=False)
    return counts.ppmi(counts.context_counts(corpus, fading), smoothing=0.75, shift=1, discount=1)


def _lsa(corpus: Corpus, settings: Settings, progress: Progress) -> Matrix:
    return factoring.lsa(_ppmi(corpus, settings, progress), settings.dimensions, settings.seed)


def _glove(corpus: Corpus, settings: Settings, progress: Progress) -> Matrix:
    near = counts.context_counts(corpus, 1 / np.arange(1.0, settings.window + 1))
    return factoring.glove(near, settings.dimensions, settings.epochs, settings.seed, progress)


_FROM_COUNTS: dict[str, Callable[[Corpus, Settings, Progress], Matrix]] = {
    "onehot": lambda corpus, *_: counts.one_hot(corpus),
    "documents": lambda corpus, *_: counts.document_counts(corpus),
    "contexts": _contexts,
    "pmi": lambda *given: counts.pmi(_contexts(*given)),
    "ppmi": _ppmi,
    "lsa": _lsa,
    "glove": _glove,
}
