"""Rewriters that generate text: filling gaps in a sentence, or saying it in other words."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any

from plagdet.adapting.devices import has_fast_bfloat16, on_device, using_device
from plagdet.adapting.synthesis.substitutes import SynonymSwaps, replaced
from plagdet.text.span import Span

INSTRUCTION = "Rewrite each sentence in different words. Keep its meaning."
EXAMPLES = (
    (
        "Because the harvest failed, many families were forced to leave the valley.",
        "A lot of households had to move out of the valley after their crops were ruined.",
    ),
    (
        "The court held that the contract was void, since neither party had signed it.",
        "As it lacked a signature from either side, the judges ruled the agreement invalid.",
    ),
    (
        "Researchers have found that regular exercise improves memory in older adults.",
        "Elderly people remember things better if they work out often, studies show.",
    ),
)
_LOWER_CASE_WORD = re.compile("[▁Ġ][a-z]")  # as the two kinds of tokenizer mark a word's start
_GAP = re.compile(r"<extra_id_\d+>")
_PLAIN_RUN = re.compile(r"(?<= )[a-z]+(?: [a-z]+){1,2}(?![\w'’-])")  # names and numbers stay


class _Generator:
    def __init__(self, folder: Path) -> None:
        import torch
        from transformers import (
            AutoConfig,
            AutoModelForCausalLM,
            AutoModelForSeq2SeqLM,
            AutoTokenizer,
        )

        self._has_encoder = AutoConfig.from_pretrained(folder).is_encoder_decoder
        kind = AutoModelForSeq2SeqLM if self._has_encoder else AutoModelForCausalLM
        precision = torch.bfloat16 if has_fast_bfloat16() else torch.float32
        self._model: Any = on_device(kind.from_pretrained(folder, dtype=precision))
        self._tokenizer: Any = AutoTokenizer.from_pretrained(folder)
        self._tokenizer.pad_token = self._tokenizer.pad_token or self._tokenizer.eos_token
        self._tokenizer.padding_side = "right" if self._has_encoder else "left"

    def _encoded(self, texts: list[str]) -> Any:
        return self._tokenizer(texts, padding=True, return_tensors="pt").to(self._model.device)

    @using_device()
    def _sampled(self, rng: Random, **options: Any) -> Any:
        import torch

        torch.manual_seed(rng.getrandbits(32))
        return self._model.generate(
            do_sample=True, top_k=20, pad_token_id=self._tokenizer.pad_token_id, **options
        )


class Infilling(_Generator):
    """T5 learned to fill numbered gaps, so it needs no prompt."""

    WORDS_PER_GAP = 6

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        if "<extra_id_0>" not in self._tokenizer.get_vocab():
            raise ValueError("it has no T5 markers for gaps")

    def __call__(self, sentences: Sequence[str], rng: Random) -> list[str]:
        gaps = [self._gaps(sentence, rng) for sentence in sentences]
        prompts = [
            replaced(sentence, {gap: f"<extra_id_{n}>" for n, gap in enumerate(own)}, False)
            for sentence, own in zip(sentences, gaps, strict=True)
        ]
        longest = 6 * max(map(len, gaps)) + 2
        outputs = self._sampled(
            rng, **self._encoded(prompts), temperature=0.7, max_new_tokens=longest
        )
        rewritten = []
        for sentence, own, output in zip(sentences, gaps, outputs, strict=True):
            # Only a filling that the next marker closes is whole.
            fillings = map(str.strip, _GAP.split(self._tokenizer.decode(output))[1:-1])
            swaps = {g: f for g, f in zip(own, fillings, strict=False) if _is_new(f, sentence)}
            rewritten.append(replaced(sentence, swaps))
        return rewritten

    def _gaps(self, sentence: str, rng: Random) -> list[Span]:
        runs = [Span(*run.span()) for run in _PLAIN_RUN.finditer(sentence)]
        apart = runs[rng.randrange(2) :: 2] or runs
        wanted = max(1, round(len(sentence.split()) / self.WORDS_PER_GAP))
        return sorted(rng.sample(apart, min(wanted, len(apart))))


def _is_new(filling: str, sentence: str) -> bool:
    """Left to itself, T5 fills a gap with words from elsewhere in the sentence."""
    repeats = any(len(word) > 3 and word in sentence.lower() for word in filling.split())
    return bool(re.fullmatch(r"[a-z][a-z ,'’-]*[a-z]|a", filling)) and not repeats


class Paraphrasing(_Generator):
    """An encoder-decoder or a decoder-only model, prompted with a few examples."""

    RELUCTANCE = 3  # in logits; with less, most outputs repeat, and with more, they go astray

    def __call__(self, sentences: Sequence[str], rng: Random) -> list[str]:
        originals = self._tokenizer([f" {sentence}" for sentence in sentences])["input_ids"]
        inputs = self._encoded([_prompt(sentence) for sentence in sentences])
        outputs = self._sampled(
            rng,
            **inputs,
            temperature=0.5,
            logits_processor=[self._reluctance(originals)],
            max_new_tokens=max(map(len, originals)) + 16,
            eos_token_id=self._line_ends,
        )
        new = outputs[:, 1 if self._has_encoder else inputs["input_ids"].shape[1] :]
        texts = self._tokenizer.batch_decode(new, skip_special_tokens=True)
        return [text.strip().partition("\n")[0] for text in texts]

    def _reluctance(self, originals: list[list[int]]) -> Callable[[Any, Any], Any]:
        """Small models copy, unless the word that follows in the original is made less likely."""
        followers: list[dict[int, list[int]]] = [defaultdict(list) for _ in originals]
        for own, original in zip(followers, originals, strict=True):
            for piece, following in pairwise(original):
                if _LOWER_CASE_WORD.match(self._tokenizer.convert_ids_to_tokens(following)):
                    own[piece].append(following)

        def discourage(written: Any, scores: Any) -> Any:
            for row, last in enumerate(written[:, -1].tolist()):
                scores[row, followers[row][last]] -= self.RELUCTANCE
            return scores

        return discourage

    @cached_property
    def _line_ends(self) -> list[int]:
        pieces = self._tokenizer.batch_decode([[n] for n in range(len(self._tokenizer))])
        return [self._tokenizer.eos_token_id, *(n for n, p in enumerate(pieces) if "\n" in p)]


class Mixed(Paraphrasing):
    """A paraphrase with its words swapped too: the nearest to a person's thorough rewrite."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._swaps = SynonymSwaps()

    def __call__(self, sentences: Sequence[str], rng: Random) -> list[str]:
        return self._swaps(super().__call__(sentences, rng), rng)


def _prompt(sentence: str) -> str:
    shown = (f"Sentence: {a}\nIn different words: {b}" for a, b in (*EXAMPLES, (sentence, "")))
    return "\n\n".join([INSTRUCTION, *shown]).rstrip()
