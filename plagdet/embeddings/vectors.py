"""Static word vectors: one interface, however they were made."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
from scipy import sparse

from plagdet.arrays import Floats, unit
from plagdet.errors import PlagdetError
from plagdet.text.words import match_key, split_words

type Matrix = Floats | sparse.csr_array
PROJECTED_WIDTH = 256
MOST_PARTS = 12


class Composer(Protocol):
    """Builds vectors for unlisted words from their parts."""

    def __call__(self, words: Sequence[str]) -> Floats: ...

    def parts(self, word: str) -> list[str]: ...


class Neighbour(NamedTuple):
    word: str
    cosine: float


@dataclass(frozen=True, eq=False, repr=False)
class Vectors:
    words: Sequence[str]
    """Case-folded, the most frequent first."""
    matrix: Matrix
    """A row for each word. Counts and PMI are sparse."""
    method: str = "unknown"
    compose: Composer | None = None

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @property
    def width(self) -> int:
        return int(self.matrix.shape[1])

    @property
    def is_sparse(self) -> bool:
        return bool(sparse.issparse(self.matrix))

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<Vectors: {self.method}, {len(self):,} words, {self.width:,} dimensions>"

    def __contains__(self, word: str) -> bool:
        """Whether the word has a vector, be it stored or built from its parts."""
        key = match_key(word)
        return key in self.index or bool(key and self.compose and self.compose([key]).any())

    def __getitem__(self, word: str) -> Floats:
        if word not in self:
            raise self._unknown(word)
        return self.rows([word]).sum(axis=0)

    def caution(self, word: str) -> str | None:
        """What to know about a word that is not listed, but has a vector."""
        if (key := match_key(word)) in self.index or not self.compose or word not in self:
            return None
        parts = self.compose.parts(key)
        shown = ", ".join(parts[:MOST_PARTS]) + ", …" * (len(parts) > MOST_PARTS)
        if parts == [key]:
            return f"“{word}” is not among the listed words. The model has it as one piece."
        return (
            f"“{word}” is unknown. Its vector is built from the pieces {shown}, so its"
            " neighbours may share only its spelling."
        )

    def rows(self, words: Sequence[str]) -> Matrix:
        """A row for each word, sparse if the vectors are. An unknown word gets zeros."""
        keys = [match_key(word) for word in words]
        found = np.array([self.index.get(key, -1) for key in keys], int)
        rows = sparse.diags_array(found >= 0, dtype=np.float32).tocsr() @ self.matrix[found]
        if self.compose and len(unknown := np.flatnonzero(found < 0)):
            rows[unknown] = self.compose([keys[place] for place in unknown])
        return rows

    def dense(self, words: Sequence[str]) -> Floats:
        """As `rows`, but sparse vectors are projected to a modest width and to length 1."""
        source = self._projected if self.is_sparse else self
        return source.rows(words).astype(np.float32, copy=False)

    def bag(self, text: str) -> Floats:
        """The sum of the text's word vectors. Of one-hot vectors, that is its bag of words."""
        return self.rows(split_words(text).keys).sum(axis=0)

    def cosines(self, targets: Floats) -> Floats:
        """Every word's cosine with a vector, or with each of several."""
        return (self.matrix @ unit(targets).T).T / self._lengths

    def nearest(self, word: str, count: int = 10) -> list[Neighbour]:
        return self._closest(self[word], [word], count)

    def analogy(self, a: str, b: str, c: str, count: int = 10) -> list[Neighbour]:
        """`a` is to `b` as `c` is to what? The words nearest to b - a + c, but for those three."""
        start, end, other = unit(np.array([self[a], self[b], self[c]]))
        return self._closest(end - start + other, [a, b, c], count)

    def plane(self, words: Sequence[str]) -> Floats:
        """A point for each word, on the two axes along which these words differ most."""
        directions = unit(self.dense(words))
        left, strengths, _ = np.linalg.svd(directions - directions.mean(axis=0), False)
        return np.pad(left * strengths, ((0, 0), (0, 1)))[:, :2]

    @cached_property
    def _lengths(self) -> Floats:
        rows = self.matrix
        squares = (rows * rows).sum(axis=1) if self.is_sparse else np.vecdot(rows, rows)
        return np.maximum(np.sqrt(squares), 1e-9)

    @cached_property
    def _projected(self) -> Vectors:
        """Multiplying by random signs keeps cosines nearly as they are."""
        # Unlike NumPy's newer generators, RandomState promises the same bytes in every version.
        noise = np.random.RandomState(0).bytes(self.width * PROJECTED_WIDTH // 8)
        slices = np.frombuffer(noise, np.uint8).reshape(8, self.width, -1)  # to bound the memory
        parts = [self.matrix @ (np.unpackbits(bits, axis=1) - np.float32(0.5)) for bits in slices]
        # The length of a row of counts says only how common its word is.
        return Vectors(self.words, unit(np.hstack(parts)))

    def _closest(self, target: Floats, given: list[str], count: int) -> list[Neighbour]:
        cosines, left_out = self.cosines(target), set(map(match_key, given))
        best = np.argsort(-cosines, kind="stable")[: count + len(given)]
        found = (Neighbour(self.words[row], float(cosines[row])) for row in best)
        return [neighbour for neighbour in found if neighbour.word not in left_out][:count]

    def _unknown(self, word: str) -> PlagdetError:
        from difflib import get_close_matches

        if self.compose:
            return PlagdetError(
                f"“{word}” is unknown, and these vectors have no pieces to build it from."
                " Try a word in their language."
            )
        close = get_close_matches(match_key(word), self.words[:50_000], 1, 0.8)
        remedy = f"Try “{close[0]}”" if close else "Try a commoner word"
        return PlagdetError(
            f"These vectors lack the word “{word}”. {remedy}, "
            "or fastText vectors, which cover any word."
        )
