"""Whether a rewritten sentence is worth keeping."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from plagdet.adapting.pretrained import CHECKPOINT
from plagdet.embeddings.contextual import sentence_vectors
from plagdet.text.words import split_words

KEPT, REPEATED, ASTRAY = OUTCOMES = "kept", "repeated", "lost meaning"
MOST_SAME = 0.9  # of the words, in order
LEAST_COSINE = 0.7
LENGTHS = 0.5, 1.8  # times the original's
_NEGATION = re.compile(r"not?|never|none|nor|neither|nothing|nobody|cannot|without|.+n't")


def outcome_of(original: str, rewrite: str) -> str:
    old, new = split_words(original).keys, split_words(rewrite).keys
    if SequenceMatcher(None, old, new, autojunk=False).ratio() >= MOST_SAME:
        return REPEATED
    # An encoder hardly notices a changed number or a lost "not".
    invents_number = any(key.isdigit() and key not in old for key in new)
    is_reversed = _is_negated(old) != _is_negated(new)
    if invents_number or is_reversed or not LENGTHS[0] <= len(new) / len(old) <= LENGTHS[1]:
        return ASTRAY
    ours, theirs = sentence_vectors([original, rewrite], CHECKPOINT)
    return KEPT if ours @ theirs >= LEAST_COSINE else ASTRAY


def _is_negated(keys: Sequence[str]) -> bool:
    return any(map(_NEGATION.fullmatch, keys))
