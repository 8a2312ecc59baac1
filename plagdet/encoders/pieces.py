"""Words as the pieces that an encoder knows, and which pieces make up each word."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

import numpy as np

from plagdet.arrays import Ints
from plagdet.text.words import is_unspaced

_MOST_PIECES = 8  # of one word
_LONGEST = 500  # pieces of one sentence; only gibberish comes near, and must still fit

_Split = tuple[list[int], list[tuple[int, int]]]


class Splitter:
    def __init__(self, tokenizer_json: str) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._opening, *self._closing = self._tokenizer.encode("").ids
        self._word = lru_cache(1 << 17)(self._split_word)

    def sentences(self, sentences: Iterable[Sequence[str]]) -> tuple[list[list[int]], Ints, Ints]:
        """Each sentence's pieces. With those laid end to end, each word's first one and stop."""
        found, ranges, before = [], [], 0
        for sentence in sentences:
            pieces = [self._opening]
            for own, words in self._units(sentence):
                if len(pieces) + len(own) > _LONGEST:  # these words share the last piece
                    own, words = [], [(-1, 0)] * len(words)
                at = before + len(pieces)
                ranges += [(at + first, at + stop) for first, stop in words]
                pieces += own
            found.append(pieces + self._closing)
            before += len(found[-1])
        firsts, stops = np.reshape(ranges, (-1, 2)).T
        return found, firsts, stops

    def words(self, words: Iterable[str]) -> tuple[list[int], Ints, Ints]:
        """The same for words that stand alone."""
        split = [self._word(word)[0] for word in words]
        edges = np.cumsum([0, *map(len, split)])
        return [piece for pieces in split for piece in pieces], edges[:-1], edges[1:]

    def spelled(self, word: str) -> list[str]:
        """A word's pieces as text; none if the vocabulary cannot spell it."""
        pieces = [str(self._tokenizer.id_to_token(piece)) for piece in self._word(word)[0]]
        special = {token.content for token in self._tokenizer.get_added_tokens_decoder().values()}
        return pieces if special.isdisjoint(pieces) else []

    def _units(self, sentence: Sequence[str]) -> Iterable[_Split]:
        if "".join(sentence).isascii():
            return map(self._word, sentence)
        return [
            unit
            for unspaced, words in groupby(sentence, is_unspaced)
            for unit in ([self._split_run(list(words))] if unspaced else map(self._word, words))
        ]

    def _split_word(self, word: str) -> _Split:
        # The space marks a word's start for byte-pair tokenizers.
        pieces = self._tokenizer.encode(f" {word}", add_special_tokens=False).ids
        pieces = pieces[:_MOST_PIECES] or [0]
        return pieces, [(0, len(pieces))]

    def _split_run(self, characters: list[str]) -> _Split:
        """Chinese is read as it is written, and each character takes the piece that holds it."""
        encoding = self._tokenizer.encode("".join(characters), add_special_tokens=False)
        pieces = encoding.ids or [0]
        starts = [start for start, _ in encoding.offsets]
        places = np.cumsum([0, *map(len, characters[:-1])])
        holders = np.maximum(np.searchsorted(starts, places, "right") - 1, 0).tolist()
        return pieces, [(holder, holder + 1) for holder in holders]
