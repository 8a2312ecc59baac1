"""An encoder gives each word a vector that depends on its sentence."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from plagdet.arrays import Floats, chunks, summing
from plagdet.encoders.pieces import Splitter
from plagdet.workers import Workers

Sentences = Sequence[Sequence[str]]


class Encoder(ABC):
    """A subclass runs the network; splitting words into pieces and back is shared."""

    at_once = 64
    """The most sentences in one task for a worker."""

    def __init__(self, splitter: Splitter) -> None:
        self._splitter = splitter

    @abstractmethod
    def _run(self, sentences: list[list[int]]) -> Floats:
        """A vector for each piece id of each sentence, end to end."""

    @abstractmethod
    def _input_vectors(self, pieces: list[int]) -> Floats:
        """The network's first layer: what it knows of a piece out of context."""

    @cached_property
    def width(self) -> int:
        return int(self.word_vectors([["a"]]).shape[1])

    def word_vectors(self, sentences: Sentences) -> Floats:
        """A vector for each word of each sentence, end to end."""
        pieces, firsts, stops = self._splitter.sentences(sentences)
        vectors = self._run(pieces)
        return summing(firsts, stops, len(vectors)) @ vectors

    def tasks[S: Sentences](self, sentences: S, jobs: int) -> list[S]:
        """A short text is spread over the workers too."""
        return chunks(sentences, min(self.at_once, len(sentences) // jobs + 1))

    def encode(self, sentences: Sentences, jobs: int = 1) -> Iterator[Floats]:
        """For each sentence, a vector per word."""
        tasks = self.tasks(sentences, jobs)
        for task, vectors in zip(tasks, Workers(jobs).map(self.word_vectors, tasks), strict=True):
            yield from np.split(vectors, np.cumsum([len(sentence) for sentence in task])[:-1])

    def pieces(self, word: str) -> list[str]:
        return self._splitter.spelled(word)

    def static_vectors(self, words: Sequence[str]) -> Floats:
        """A vector per word, out of context."""
        pieces, firsts, stops = self._splitter.words(words)
        return summing(firsts, stops, len(pieces)) @ self._input_vectors(pieces)
