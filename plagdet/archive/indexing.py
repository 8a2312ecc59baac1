"""The work that workers do for an archive, and which encoder they must do it with."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from plagdet.archive.fingerprints import fingerprints
from plagdet.archive.vectors import as_bytes, window_vectors
from plagdet.arrays import Floats, Ints, unit
from plagdet.encoders.base import Encoder
from plagdet.encoders.loading import load_encoder
from plagdet.errors import PlagdetError
from plagdet.progress import Progress, silent
from plagdet.text.document import Document
from plagdet.workers import Workers

_PROBE = "the river carried the old boat past three quiet villages before the storm arrived"
_SAME_ENCODER = 0.97  # a cosine; int8 and full precision, or two processors, agree better
_CHARACTERS_A_TASK = 30_000


@dataclass(frozen=True)
class EncoderIdentity:
    """A name can come to stand for other weights, so the vector of one sentence goes with it."""

    encoder: str
    probe: bytes

    @classmethod
    def of(cls, name: str, progress: Progress = silent) -> EncoderIdentity:
        return cls(name, as_bytes(_probed(load_encoder(name, progress))).tobytes())

    def load(self, progress: Progress = silent) -> Encoder:
        encoder = load_encoder(self.encoder, progress)
        now, then = _probed(encoder), unit(np.frombuffer(self.probe, np.int8).astype(np.float32))
        if len(now) != len(then) or now @ then < _SAME_ENCODER:
            raise PlagdetError(f"The encoder {self.encoder} gives other vectors than it did.")
        return encoder


def _probed(encoder: Encoder) -> Floats:
    return unit(unit(next(encoder.encode([_PROBE.split()]))).sum(axis=0))


class Index(NamedTuple):
    """What a document is looked up by."""

    words: int
    language: str
    fingerprints: Ints
    windows: Ints


def indexed(
    documents: Iterable[Document], identity: EncoderIdentity, workers: Workers
) -> Iterator[Index]:
    return chain.from_iterable(workers.map(_index, _tasks(documents), identity))


def _index(identity: EncoderIdentity, documents: list[Document]) -> list[Index]:
    encoder = identity.load()  # checked here too, since a worker may have another copy
    return [
        Index(len(d.words), d.language, fingerprints(d.words.keys), window_vectors(encoder, d))
        for d in documents
    ]


def _tasks(documents: Iterable[Document]) -> Iterator[list[Document]]:
    task, size = [], 0
    for document in documents:
        task.append(replace(document))  # a document keeps its words, and this copy is soon gone
        if (size := size + len(document.text)) >= _CHARACTERS_A_TASK:
            yield task
            task, size = [], 0
    if task:
        yield task
