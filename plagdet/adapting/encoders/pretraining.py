"""Masked-language-model training on the user's texts, from a checkpoint or from scratch."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from plagdet.adapting import pretrained
from plagdet.adapting.encoders.masking import UNASKED, Masking, Pieces
from plagdet.adapting.encoders.running import Result, finish, run
from plagdet.adapting.encoders.training_config import Course, Settings
from plagdet.adapting.sentences import distinct_sentences
from plagdet.embeddings.corpus import Corpus
from plagdet.embeddings.subwords import Subwords
from plagdet.encoders.pieces import Splitter
from plagdet.errors import PlagdetError
from plagdet.progress import Progress, silent
from plagdet.text.document import Document

FEWEST_WORDS = 2_000
SCRATCH = {
    "hidden_size": 128,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "intermediate_size": 512,
}
"""BERT-Tiny's shape, which trains in minutes without a GPU."""


def pretrain(
    documents: Sequence[Document], out: Path, settings: Settings, progress: Progress = silent
) -> Result:
    sentences = [sentence.keys for sentence in chain(*distinct_sentences(documents))]
    if (words := sum(map(len, sentences))) < FEWEST_WORDS:
        raise PlagdetError(
            f"There is too little text: {words:,} words, without repeats. "
            f"Give at least {FEWEST_WORDS:,}; a book or more is better."
        )
    folder = pretrained.starting_folder(settings.start) if settings.start else None

    import torch
    from transformers import Trainer, TrainingArguments

    torch.manual_seed(settings.seed)
    with pretrained.loading(settings.start or "", "a masked language model"):
        model, tokenizer, new = _loaded(folder) if folder else _from_scratch(sentences)
    examples = _as_pieces(sentences, Splitter(tokenizer.backend_tokenizer.to_str()))
    if new or not folder:
        _guess_by_frequency(model, examples)
    ordinary = np.setdiff1d(np.arange(len(tokenizer)), tokenizer.all_special_ids)
    masking = Masking(tokenizer.mask_token_id, tokenizer.pad_token_id, ordinary, settings.spans)

    def collate(rows: list[Pieces], rng: np.random.Generator) -> dict[str, Any]:
        return {name: torch.from_numpy(array) for name, array in masking(rows, rng).items()}

    lengths = tuple(len(example.ids) for example in examples)
    epochs, rate = (1, 5e-5) if folder else (10, 1e-3)
    course = Course("Pretraining", settings, examples, lengths, collate, epochs, rate, new)

    class Guessing(Trainer):
        def compute_loss(self, model: Any, inputs: Any, *others: Any, **named: Any) -> Any:
            return _loss(model, **inputs)

    result = run(course, model, (Guessing, TrainingArguments), out, progress)
    finish(course, result, model, tokenizer, out)
    return result


def _loaded(folder: Path) -> tuple[Any, Any, frozenset[str]]:
    """The model, its tokenizer, and the weights it lacked: a sentence encoder has no head."""
    from transformers import AutoModelForMaskedLM, AutoTokenizer

    model, report = AutoModelForMaskedLM.from_pretrained(
        folder, dtype="float32", output_loading_info=True
    )
    return model, AutoTokenizer.from_pretrained(folder), frozenset(report["missing_keys"])


def _from_scratch(sentences: Sequence[Sequence[str]]) -> tuple[Any, Any, frozenset[str]]:
    from tokenizers.processors import BertProcessing
    from transformers import BertConfig, BertForMaskedLM, PreTrainedTokenizerFast

    subwords = Subwords.train(Corpus.from_texts(map(" ".join, sentences))).tokenizer
    special = {f"{n}_token": f"[{n.upper()}]" for n in ("unk", "pad", "cls", "sep", "mask")}
    subwords.add_special_tokens(list(special.values()))
    ends: Any = ((piece, subwords.token_to_id(piece)) for piece in ("[SEP]", "[CLS]"))
    subwords.post_processor = BertProcessing(*ends)
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=subwords, model_max_length=512, **special)
    shape: Any = SCRATCH | {"vocab_size": len(tokenizer), "pad_token_id": tokenizer.pad_token_id}
    return BertForMaskedLM(BertConfig(**shape)), tokenizer, frozenset()


def _as_pieces(sentences: Sequence[Sequence[str]], splitter: Splitter) -> list[Pieces]:
    """Split just as the detector will split them."""
    split = (splitter.sentences([sentence]) for sentence in sentences)
    return [Pieces(ids, sorted({*firsts.tolist(), len(ids) - 1})) for (ids,), firsts, _ in split]


def _guess_by_frequency(model: Any, examples: Sequence[Pieces]) -> None:
    """A new head would spend its first hundreds of steps on learning which pieces are common."""
    import torch

    bias = model.get_output_embeddings().bias
    counts = np.bincount([*chain(*(e.ids[1:-1] for e in examples))], minlength=len(bias)) + 0.1
    with torch.no_grad():
        bias.copy_(torch.from_numpy(np.log(counts / counts.sum())))


def _loss(model: Any, labels: Any, **inputs: Any) -> Any:
    """Only the hidden pieces are scored against the vocabulary, which halves the work."""
    from torch.nn.functional import cross_entropy

    asked, scorer = labels != UNASKED, model.get_output_embeddings()
    with scorer.register_forward_pre_hook(lambda _, vectors: vectors[0][asked]):
        return cross_entropy(model(**inputs).logits.float(), labels[asked])
