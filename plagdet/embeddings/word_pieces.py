"""How a transformer's first layer builds a vector for any word: from the pieces that it knows."""

from collections.abc import Sequence
from dataclasses import dataclass

from plagdet.arrays import Floats
from plagdet.encoders.base import Encoder


@dataclass(frozen=True, eq=False)
class WordPieces:
    encoder: Encoder

    def __call__(self, words: Sequence[str]) -> Floats:
        vectors = self.encoder.static_vectors(words)
        vectors[[not self.parts(word) for word in words]] = 0
        return vectors

    def parts(self, word: str) -> list[str]:
        """There are none for punctuation, or for letters that the encoder has never seen."""
        return self.encoder.pieces(word) if any(map(str.isalnum, word)) else []
