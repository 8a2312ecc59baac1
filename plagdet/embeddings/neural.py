"""word2vec and fastText, trained by gensim."""

from functools import partial

from gensim.models import FastText, Word2Vec
from gensim.models.callbacks import CallbackAny2Vec

from plagdet.embeddings.corpus import Corpus
from plagdet.embeddings.methods import Settings
from plagdet.embeddings.published import from_gensim
from plagdet.embeddings.vectors import Vectors
from plagdet.progress import Progress

SUBSAMPLING = 1e-4
BUCKETS_PER_WORD = 8  # fastText's fixed two million would make every file 800 MB


def train_neural(corpus: Corpus, method: str, settings: Settings, progress: Progress) -> Vectors:
    buckets = BUCKETS_PER_WORD * len(corpus.words)
    trainer = {
        "skipgram": partial(Word2Vec, sg=1),
        "cbow": partial(Word2Vec, sg=0, negative=10),
        "fasttext": partial(FastText, sg=1, min_n=4, max_n=6, bucket=buckets),
    }[method]
    model = trainer(
        sentences=corpus,
        vector_size=settings.dimensions,
        window=settings.window,
        epochs=settings.epochs,
        sample=SUBSAMPLING,
        min_count=1,
        seed=settings.seed,
        workers=settings.jobs,
        callbacks=[_Epochs(settings.epochs, progress)],
    )
    keyed = model.wv
    if method == "cbow":
        keyed.vectors += model.syn1neg  # a word's vector as a context holds more of its meaning
    centre = keyed.vectors.mean(axis=0)  # what all words share makes all cosines high
    keyed.vectors -= centre
    if method == "fasttext":
        keyed.vectors_ngrams -= centre
    return from_gensim(keyed, method)


class _Epochs(CallbackAny2Vec):
    def __init__(self, total: int, progress: Progress) -> None:
        self._done, self._total, self._progress = 0, total, progress

    def on_epoch_end(self, model: Word2Vec) -> None:
        self._done += 1
        self._progress("Training", self._done, self._total)
