"""A transformer's vectors for whole sentences, and for a word as one sentence uses it."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from plagdet.arrays import Floats, unit
from plagdet.embeddings.vectors import Vectors
from plagdet.embeddings.word_pieces import WordPieces
from plagdet.encoders.loading import DEFAULT_ENCODER, load_encoder
from plagdet.errors import PlagdetError
from plagdet.text.document import Document
from plagdet.text.sentences import split_sentences
from plagdet.text.words import match_key

LISTED_WORDS = 20_000
_NEUTRAL = (
    "{}",
    "The {} is there.",
    "It was a {}.",
    "They talked about the {} again.",
    "What does {} mean?",
    "I saw this {} yesterday.",
)


def sentence_vectors(sentences: Sequence[str], encoder: str = DEFAULT_ENCODER) -> Floats:
    """For each text, the mean of its pieces' vectors, at length 1. No text is too long."""
    sums = [_word_vectors(Document.from_text(text), encoder).sum(axis=0) for text in sentences]
    return unit(np.array(sums).reshape(len(sums), load_encoder(encoder).width))


def word_in_sentence(word: str, sentence: str, encoder: str = DEFAULT_ENCODER) -> Floats:
    """The vector of the word where it first occurs, at length 1."""
    document, key = Document.from_text(sentence), match_key(word)
    if key not in document.words.keys:
        raise PlagdetError(f"“{word}” is not a word of “{sentence}”. Spell it as it stands there.")
    return unit(_word_vectors(document, encoder)[document.words.keys.index(key)])


def word_sense(word: str, sentence: str, encoder: str = DEFAULT_ENCODER) -> Floats:
    """What the sentence adds to the word, at length 1.

    Most of a word's vector only says which word it is, so all its uses have high cosines. That
    part is found from sentences that suggest no sense, and taken out.
    """
    used = word_in_sentence(word, sentence, encoder)
    uses = [word_in_sentence(word, frame.format(word), encoder) for frame in _NEUTRAL]
    neutral = unit(np.sum(uses, axis=0))
    return unit(used - (used @ neutral) * neutral)


def encoder_vectors(encoder: str = DEFAULT_ENCODER) -> Vectors:
    """The encoder's first layer as static vectors. They list common English words."""
    import wordfreq

    loaded = load_encoder(encoder)
    common = (match_key(word) for word in wordfreq.top_n_list("en", LISTED_WORDS))
    words = [word for word in dict.fromkeys(common) if word.isalpha()]
    return Vectors(words, loaded.static_vectors(words), "encoder", WordPieces(loaded))


def _word_vectors(document: Document, encoder: str) -> Floats:
    words = document.words
    if not len(words):
        raise PlagdetError("A sentence has no words. Write some, or leave it out.")
    written = [document[words.span(word, word + 1)] for word in range(len(words))]
    edges = pairwise([*split_sentences(document).firsts, len(words)])
    return np.concatenate(list(load_encoder(encoder).encode([written[a:b] for a, b in edges])))
