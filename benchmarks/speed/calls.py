"""The jobs as Python calls. Each returns how much it found.

`python -m benchmarks.speed.calls CALL FOLDER` makes one in a warm process, and prints its figures.
"""

import json
import os
import sys
import time
from pathlib import Path
from typing import Any

import plagdet
from benchmarks.speed.measuring import Stopwatch
from plagdet import embeddings
from plagdet.corpora import PAIRS

TEXTS = Path("texts")


def compare(timed: Stopwatch) -> int:
    with timed:
        return len(plagdet.compare(*sorted(TEXTS.iterdir())).passages)


def scan(timed: Stopwatch) -> int:
    against = [path for path in ("past.db", "sources") if Path(path).exists()][:1]
    with timed:
        return len(plagdet.scan(TEXTS, against=against).flagged_pairs)


def align(timed: Stopwatch) -> int:
    from plagdet.reading.pan import read_pairs

    pairs = read_pairs(*(Path("corpus", part) for part in ("pairs", "src", "susp")))
    with timed:
        return sum(len(pair.passages) for pair in plagdet.align(pairs))


def read(timed: Stopwatch) -> int:
    from plagdet.reading import read_batch

    with timed:
        batch = read_batch(TEXTS)
        words = sum(len(document.words) for document in batch.documents)
    return 0 if batch.not_checked else words


def report(timed: Stopwatch) -> int:
    from plagdet.reports.html import to_html

    result = plagdet.scan(TEXTS)
    with timed:
        return to_html(result).count('class="card passage')


def archive_add(timed: Stopwatch) -> int:
    archive = plagdet.Archive("new.db")
    with timed:
        return archive.add(TEXTS).added


def archive_list(timed: Stopwatch) -> int:
    archive = plagdet.Archive("past.db")
    with timed:
        return len(archive.entries())


def archive_remove(timed: Stopwatch) -> int:
    archive = plagdet.Archive("past.db")
    with timed:
        return len(archive.remove(label="past"))


def train(timed: Stopwatch) -> int:
    from plagdet.training.train import train

    with timed:
        return len(train("corpus" if Path("corpus").exists() else "labelled.csv").model.subsets)


def ablate(timed: Stopwatch) -> int:
    ablate = plagdet.ablate
    with timed:
        return int(ablate("labelled.csv").found.iloc[-1])


def ppmi(timed: Stopwatch, method: str = "ppmi") -> int:
    read_corpus, train_vectors = embeddings.read_corpus, embeddings.train_vectors
    with timed:
        return len(train_vectors(read_corpus(TEXTS), method))


def skipgram(timed: Stopwatch) -> int:
    import gensim  # noqa: F401

    return ppmi(timed, "skipgram")


def nearest(timed: Stopwatch) -> int:
    with timed:
        return len(embeddings.encoder_vectors().nearest("essay"))


def synthesize(timed: Stopwatch) -> int:
    from plagdet.adapting.synthesis import rewriters
    from plagdet.adapting.synthesis.pairs import synthesize as synthesized
    from plagdet.reading import read_batch

    chosen = rewriters.WITHOUT_PYTORCH.split(",")
    with timed:
        made = synthesized(read_batch(TEXTS).documents, pairs=30, rewriters=chosen)
    return len(made.pairs)


def _warm_up() -> None:
    """Load the models, parsers and word lists, from a sample and from how the texts begin."""
    from plagdet.reading import Batch
    from plagdet.reports.html import to_html

    to_html(plagdet.compare(PAIRS / "susp/6-mixed.txt", PAIRS / "src/source-6.txt"))
    documents = [plagdet.read(file) for file in sorted(TEXTS.glob("*"))[:30]]
    if len(documents) > 1 and not all(document.is_english for document in documents):
        openings = (plagdet.Document.from_text(d.text[:300], d.name) for d in documents)
        plagdet.scan(Batch(tuple(openings), ()))


def _encoder_calls() -> list[tuple[float, float]]:
    """A list that gets the start and the processor time of each call of an encoder."""
    from plagdet.encoders.base import Encoder

    calls, word_vectors = [], Encoder.word_vectors

    def noted(*arguments: Any, **options: Any) -> Any:
        start, used = time.perf_counter(), time.thread_time()
        vectors = word_vectors(*arguments, **options)
        calls.append((start, time.thread_time() - used))
        return vectors

    Encoder.word_vectors = noted
    return calls


def main(call: str, folder: str) -> None:
    os.chdir(folder)
    _warm_up()
    timed, encoded = Stopwatch(), _encoder_calls()
    found = globals()[call](timed)
    encoder = sum(used for start, used in encoded if timed.start <= start <= timed.stop)
    Path("figures.json").write_text(json.dumps([timed.seconds, found, encoder]))


if __name__ == "__main__":
    main(*sys.argv[1:])
