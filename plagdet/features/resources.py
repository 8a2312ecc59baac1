"""What a feature set may ask for. Nothing loads until it is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagdet.arrays import Floats, summing, unit
from plagdet.encoders.base import Encoder, Sentences
from plagdet.encoders.loading import DEFAULT_ENCODER, load_encoder
from plagdet.progress import Progress, silent, tracked
from plagdet.workers import Workers

BYTE_SCALE = 400  # a unit vector's components stay well under a third


class EncodedSentence(NamedTuple):
    """A word's unit vector is its row of `words` over `BYTE_SCALE`, plus `half`."""

    words: NDArray[np.int8]
    """(words, width). Bytes, since a large class's vectors would fill the memory as floats."""
    half: Floats
    """Half of the mean word. With it left in, all the words of a sentence would look alike."""


Known = dict[str, dict[Sequence[str], EncodedSentence]]


@dataclass(frozen=True)
class Resources:
    encoder_name: str = DEFAULT_ENCODER
    vectors_file: Path | None = None
    workers: Workers = field(default_factory=Workers)
    progress: Progress = silent
    gpu: bool = False
    known: Known = field(default_factory=dict)
    """By encoder, the sentences that it has read. Each is encoded once, whoever has it."""

    @property
    def encoder(self) -> Encoder:
        return load_encoder(self.encoder_name, self.progress, self.gpu)

    def encoded(self, sentences: Sequence[tuple[str, ...]]) -> list[EncodedSentence]:
        known = self.known.setdefault(self.encoder_name, {})
        if new := [sentence for sentence in dict.fromkeys(sentences) if sentence not in known]:
            tasks = self.encoder.tasks(new, self.workers.jobs)
            running = self.workers.map(_encoded, tasks, self.encoder_name, self.gpu)
            results = tracked(running, len(tasks), "Reading for meaning", self.progress)
            for task, encoded in zip(tasks, results, strict=True):
                known.update(zip(task, encoded, strict=True))
        return [known[sentence] for sentence in sentences]

    def static_vectors(self, words: Sequence[str]) -> Floats:
        """From the user's own vectors if there are any, or else the encoder's input layer."""
        if self.vectors_file is None:
            return self.encoder.static_vectors(words)
        return _loaded_vectors(self.vectors_file, self.vectors_file.stat().st_mtime_ns).dense(words)


def _encoded(encoder: str, gpu: bool, sentences: Sentences) -> list[EncodedSentence]:
    vectors = unit(load_encoder(encoder, gpu=gpu).word_vectors(sentences))
    lengths = np.array([len(sentence) for sentence in sentences])
    stops = np.cumsum(lengths)
    halves = summing(stops - lengths, stops, len(vectors)) @ vectors
    halves /= 2 * lengths[:, None]
    vectors -= np.repeat(halves, lengths, axis=0)
    words = np.rint(vectors * BYTE_SCALE).clip(-127, 127).astype(np.int8)
    return list(map(EncodedSentence, np.split(words, stops[:-1]), halves, strict=False))


@lru_cache(maxsize=2)
def _loaded_vectors(file: Path, version: int) -> Any:
    from plagdet.embeddings import load_vectors

    return load_vectors(file)
