"""Rewriters that swap single words: from the thesaurus, or as a masked language model suggests."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import wordfreq

from plagdet.adapting.devices import on_device, using_device
from plagdet.adapting.pretrained import CHECKPOINT
from plagdet.arrays import Floats, unit
from plagdet.encoders.loading import load_encoder
from plagdet.features.thesaurus import senses
from plagdet.text.span import Span
from plagdet.text.stems import stem

FUNCTION_WORDS = 100  # the commonest words carry the grammar, and stay
KNOWN_WORDS = 20_000  # nobody swaps in a word that they do not know
LEAST_LIKENESS = 0.38  # the cosine of a word's static vector and its substitute's
_PLAIN_WORD = re.compile(r"(?<![\w'’-])(?<!\d )[a-z]{3,}(?![\w'’-])")  # no names, numbers or units
# A thesaurus and a model both take these for each other's synonyms.
_FACTS = re.compile(
    r"(?:three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozen|hundred|thousand|[mb]illion"
    r"|second|third|minute|hour|da[yi]|week|month|year|decade|morning|afternoon|evening|night"
    r"|red|green|blue|yellow|black|white|brown|north|south|east|west|upper|lower)(?:s|ly|ern)?"
)
_ENDING = re.compile(r"(?:ing|ed|ly|est|(?<![su])s)?$")
_ARTICLE = re.compile(r"\b([Aa])n? $")


class SynonymSwaps:
    def __init__(self) -> None:
        self._words_of = defaultdict(list)
        for word in filter(_is_content, wordfreq.top_n_list("en", KNOWN_WORDS)):
            for sense in senses(stem(word)):
                self._words_of[sense].append(word)

    def __call__(self, sentences: Sequence[str], rng: Random) -> list[str]:
        return [self._rewritten(sentence, rng) for sentence in sentences]

    def _rewritten(self, sentence: str, rng: Random) -> str:
        swaps = {}
        for span, word in _some_words(sentence, rng.uniform(0.8, 1), rng).items():
            synonyms = {other for sense in senses(stem(word)) for other in self._words_of[sense]}
            fitting = sorted(other for other in synonyms if _ending(other) == _ending(word))
            if substitute := _best(word, fitting, np.zeros(len(fitting))):
                swaps[span] = substitute
        return replaced(sentence, swaps)


class MaskedWords:
    """The model reads the original and then the masked sentence, so it suggests like words."""

    SUGGESTIONS = 20

    def __init__(self, folder: Path) -> None:
        from transformers import AutoModelForMaskedLM, AutoTokenizer

        self._tokenizer: Any = AutoTokenizer.from_pretrained(folder)
        model, report = AutoModelForMaskedLM.from_pretrained(folder, output_loading_info=True)
        if report["missing_keys"]:
            raise ValueError("it has no head that predicts words")
        self._model = on_device(model)

    @using_device()
    def __call__(self, sentences: Sequence[str], rng: Random) -> list[str]:
        return [self._rewritten(sentence, rng) for sentence in sentences]

    def _rewritten(self, sentence: str, rng: Random) -> str:
        import torch

        tokenizer, words = self._tokenizer, _some_words(sentence, rng.uniform(0.6, 0.9), rng)
        masked = replaced(sentence, dict.fromkeys(words, tokenizer.mask_token), articles=False)
        inputs = tokenizer(sentence, masked, truncation=True, return_tensors="pt")
        inputs = inputs.to(self._model.device)
        with torch.inference_mode():
            logits = self._model(**inputs).logits[inputs["input_ids"] == tokenizer.mask_token_id]
        top, swaps = logits.float().topk(self.SUGGESTIONS), {}
        for (span, word), ids, scores in zip(words.items(), top.indices, top.values, strict=False):
            suggested = [tokenizer.decode([piece]).strip() for piece in ids.tolist()]
            if substitute := _best(word, suggested, scores.cpu().numpy() / 20):
                swaps[span] = substitute
        return replaced(sentence, swaps)


def replaced(sentence: str, swaps: Mapping[Span, str], articles: bool = True) -> str:
    for span, new in sorted(swaps.items(), reverse=True):
        before = sentence[: span.start]
        if articles:
            before = _ARTICLE.sub(r"\1n " if new[:1] in "aeio" else r"\1 ", before)
        sentence = before + new + sentence[span.end :]
    return sentence


def _some_words(sentence: str, share: float, rng: Random) -> dict[Span, str]:
    found = (match for match in _PLAIN_WORD.finditer(sentence) if _is_content(match[0]))
    return {Span(*match.span()): match[0] for match in found if rng.random() < share}


def _best(word: str, candidates: Sequence[str], merits: Floats) -> str | None:
    """The thesaurus ignores context and the model ignores meaning, so likeness decides."""
    scores = {}
    for candidate, merit in zip(candidates, merits, strict=True):
        is_other = word[:4] not in candidate and candidate[:4] not in word
        if is_other and _is_content(candidate):
            likeness = _vector(word) @ _vector(candidate)
            if likeness >= LEAST_LIKENESS:
                scores[candidate] = likeness + merit
    return max(scores, key=scores.__getitem__, default=None)


@cache
def _vector(word: str) -> Floats:
    return unit(load_encoder(CHECKPOINT).static_vectors([word])[0])


def _is_content(word: str) -> bool:
    stays = word in _function_words() or _FACTS.fullmatch(word)
    return bool(_PLAIN_WORD.fullmatch(word)) and not stays


@cache
def _function_words() -> frozenset[str]:
    return frozenset(wordfreq.top_n_list("en", FUNCTION_WORDS))


def _ending(word: str) -> str:
    return _ENDING.findall(word)[0]
