"""Hiding pieces of a sentence, for a model to guess."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from plagdet.arrays import Ints

SHARE = 0.15
MASKED, RANDOM = 0.8, 0.1  # of those chosen; the rest stay as they are, and are still guessed
MEAN_SPAN, LONGEST_SPAN = 3, 10  # words
UNASKED = -100  # the label that PyTorch's loss passes over


class Pieces(NamedTuple):
    ids: list[int]
    word_starts: list[int]
    """Each word's first piece, and then the last word's stop. Special pieces lie outside."""


@dataclass(frozen=True)
class Masking:
    mask: int
    pad: int
    ordinary: Ints
    """The pieces that may be put in at random."""
    spans: bool = False

    def __call__(self, sentences: Sequence[Pieces], rng: np.random.Generator) -> dict[str, Ints]:
        lengths = np.array([len(sentence.ids) for sentence in sentences])
        real = np.arange(lengths.max()) < lengths[:, None]
        ids, labels = np.full(real.shape, self.pad), np.full(real.shape, UNASKED)
        ids[real] = np.concatenate([sentence.ids for sentence in sentences])
        chosen = (_spans if self.spans else _single_pieces)(sentences, rng)
        for row, first, stop in chosen:
            labels[row, first:stop] = ids[row, first:stop]
            if (fate := rng.random()) < MASKED:
                ids[row, first:stop] = self.mask
            elif fate < MASKED + RANDOM:
                ids[row, first:stop] = rng.choice(self.ordinary, stop - first)
        return {"input_ids": ids, "attention_mask": real.astype(np.int64), "labels": labels}


_Place = tuple[int, int, int]


def _single_pieces(sentences: Sequence[Pieces], rng: np.random.Generator) -> list[_Place]:
    places = [
        (row, piece, piece + 1)
        for row, (_, starts) in enumerate(sentences)
        for piece in range(starts[0], starts[-1])
    ]
    return _share_of(places, rng)


def _spans(sentences: Sequence[Pieces], rng: np.random.Generator) -> list[_Place]:
    places = []
    for row, (_, starts) in enumerate(sentences):
        word, words = 0, len(starts) - 1
        while word < words:
            stop = min(word + min(rng.geometric(1 / MEAN_SPAN), LONGEST_SPAN), words)
            places.append((row, starts[word], starts[stop]))
            word = stop
    return _share_of(places, rng)


def _share_of(places: list[_Place], rng: np.random.Generator) -> list[_Place]:
    """The share holds for the batch, since a short sentence has no room for it. Never none."""
    shuffled = [places[number] for number in rng.permutation(len(places))]
    covered = np.cumsum([stop - first for _, first, stop in shuffled])
    return shuffled[: 1 + np.abs(covered - SHARE * covered[-1]).argmin()]
