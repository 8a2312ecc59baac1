"""Contrastive training: a copy is drawn to its original, and away from others on its topic."""

from pathlib import Path
from typing import Any

import numpy as np

from plagdet.adapting import pretrained
from plagdet.adapting.encoders.running import Result, finish, run
from plagdet.adapting.encoders.training_config import BATCH, Course, Settings
from plagdet.adapting.encoders.triplets import Triplet, triplets_of
from plagdet.errors import PlagdetError
from plagdet.progress import Progress, silent
from plagdet.training.corpora.loading import Corpora, load_corpora

EPOCHS, LEARNING_RATE = 3, 3e-5


def finetune(
    corpora: Corpora, out: Path, settings: Settings, progress: Progress = silent
) -> Result:
    cases = load_corpora(corpora)
    start = settings.start or pretrained.CHECKPOINT
    folder = pretrained.starting_folder(start)
    triplets = triplets_of(cases, progress)
    if len(triplets) < BATCH:
        raise PlagdetError(
            f"There are too few reworded sentences to learn from: {len(triplets)}, of at least "
            f"{BATCH}. Give more reworded copies, or make some with 'plagdet synthesize'."
        )

    import torch
    from sentence_transformers import (
        SentenceTransformer,
        SentenceTransformerTrainer,
        SentenceTransformerTrainingArguments,
    )
    from sentence_transformers.sentence_transformer.losses import MultipleNegativesRankingLoss
    from sentence_transformers.sentence_transformer.modules import Pooling, Transformer

    torch.manual_seed(settings.seed)
    with pretrained.loading(start, "an encoder"):
        words = Transformer(str(folder), model_kwargs={"dtype": "float32"})
        # The detector adds up word vectors, whatever pooling the checkpoint was made with.
        pooling = Pooling(words.auto_model.config.hidden_size, "mean")
        model = SentenceTransformer(modules=[words, pooling], device="cpu", local_files_only=True)

    def collate(rows: list[Triplet], rng: np.random.Generator) -> dict[str, Any]:
        return {
            f"{column}_{name}": value
            for column, texts in zip(Triplet._fields, zip(*rows, strict=True), strict=True)
            for name, value in model.preprocess(list(texts)).items()
        }

    lengths = tuple(len(triplet.original) for triplet in triplets)
    course = Course("Fine-tuning", settings, triplets, lengths, collate, EPOCHS, LEARNING_RATE)
    kinds = SentenceTransformerTrainer, SentenceTransformerTrainingArguments
    result = run(course, model, kinds, out, progress, loss=MultipleNegativesRankingLoss(model))
    finish(course, result, words.auto_model, words.tokenizer, out)
    return result
