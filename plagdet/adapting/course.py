"""What pretraining and fine-tuning share: batches, pace, resuming, and the exported result.

Each step's batch and dropout follow from the seed and the step's number alone, so a run that was
interrupted ends with the weights of one that was not.
"""

import hashlib
import json
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from math import ceil
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from plagdet.adapting import pretrained
from plagdet.adapting.checkpoints import Checkpoint
from plagdet.adapting.folders import replacing_folder
from plagdet.arrays import Ints
from plagdet.embeddings.export import can_export, export_int8
from plagdet.errors import PlagdetError
from plagdet.progress import Progress

BATCH = 32
SORTED_BATCHES = 20  # so many are drawn together and sorted by length, to spare padding
SECONDS_BETWEEN_SAVES = 60.0
WARM_UP = 0.1  # of the steps
NEW_WEIGHTS_RATE, NEW_WEIGHTS_ALONE = 2e-3, 1 / 3
RECORD = "training.json"


@dataclass(frozen=True)
class Settings:
    start: str | None = pretrained.CHECKPOINT
    """A hub name or a folder. None is from scratch."""
    epochs: int | None = None
    steps: int | None = None
    """If given, it counts instead of `epochs`."""
    learning_rate: float | None = None
    seed: int = 0
    spans: bool = False
    """For pretraining: mask runs of whole words, not single pieces."""


@dataclass(frozen=True)
class Result:
    examples: int
    losses: list[float]
    """One for each step."""
    resumed_at: int
    device: str

    @property
    def first_and_last_loss(self) -> tuple[float, float]:
        tenth = ceil(len(self.losses) / 10)
        return fmean(self.losses[:tenth]), fmean(self.losses[-tenth:])


@dataclass(frozen=True)
class Course:
    stage: str
    settings: Settings
    examples: Sequence[Any]
    lengths: tuple[int, ...]
    collate: Callable[[list[Any], np.random.Generator], dict[str, Any]]
    epochs: int
    learning_rate: float
    """This and `epochs` hold where the settings are silent."""
    new_weights: frozenset[str] = frozenset()
    """These learn alone at first, and faster, so that their noise does not undo the others."""

    @property
    def steps(self) -> int:
        per_epoch = ceil(len(self.examples) / BATCH)
        return self.settings.steps or (self.settings.epochs or self.epochs) * per_epoch

    def batch(self, step: int) -> dict[str, Any]:
        seed, (epoch, place) = self.settings.seed, divmod(step, ceil(len(self.examples) / BATCH))
        rows = [self.examples[n] for n in _batches(self.lengths, seed, epoch)[place]]
        return self.collate(rows, np.random.default_rng([seed, step, 1]))

    @property
    def recipe(self) -> str:
        return hashlib.sha256(repr((self.stage, self.settings, self.examples)).encode()).hexdigest()


@lru_cache(1)
def _batches(lengths: tuple[int, ...], seed: int, epoch: int) -> list[Ints]:
    rng = np.random.default_rng([seed, epoch])
    drawn = rng.permutation(len(lengths))
    order = np.lexsort([drawn, np.array(lengths), drawn // (BATCH * SORTED_BATCHES)])
    batches = np.array_split(order, ceil(len(lengths) / BATCH))
    return [batches[number] for number in rng.permutation(len(batches))]


def starting_folder(name: str) -> Path:
    """The checkpoint's files, if what is trained from it can be exported."""
    folder = pretrained.model_folder(name)
    with pretrained.loading(name, "an encoder"):
        if not can_export(json.loads((folder / "config.json").read_bytes())):
            raise PlagdetError(
                f"The model {name} could not be exported afterwards. "
                "Start from a BERT, DistilBERT, RoBERTa or XLM-R."
            )
    return folder


def run(
    course: Course,
    model: Any,
    kinds: tuple[Any, Any],
    out: Path,
    progress: Progress,
    **options: Any,
) -> Result:
    """Train with a library's trainer and its arguments' class, from the checkpoint if any."""
    import torch
    from torch.utils.data import DataLoader
    from transformers import PrinterCallback, TrainerCallback

    # Each shape of batch leaves a compiled kernel behind, and a thousand of them take gigabytes.
    for cache in ("LRU_CACHE_CAPACITY", "ONEDNN_PRIMITIVE_CACHE_CAPACITY"):
        os.environ.setdefault(cache, "32")
    device, steps = pretrained.device(), course.steps
    optimizer = _optimizer(course, model.to(device))
    checkpoint = Checkpoint(out, course.recipe)
    losses = checkpoint.restore(model, optimizer)
    resumed_at, saved = len(losses), time.monotonic()
    schedule = _schedule(course, optimizer, resumed_at)
    trainer_kind, arguments_kind = kinds

    class Trainer(trainer_kind):  # type: ignore[misc, valid-type]
        def get_train_dataloader(self) -> Any:
            left: Any = range(resumed_at, steps)
            batch_for: Any = course.batch
            return DataLoader(left, batch_size=None, collate_fn=batch_for)

        def training_step(self, *arguments: Any, **named: Any) -> Any:
            torch.manual_seed(course.settings.seed * 1_000_003 + len(losses))
            loss = super().training_step(*arguments, **named)
            if not loss.isfinite():
                raise PlagdetError("The loss is no longer a number. Lower --learning-rate.")
            losses.append(loss.item())
            return loss

        def add_model_card_callback(self, *arguments: Any) -> None:
            """A model card would quote the user's texts."""

    class Watcher(TrainerCallback):
        def on_step_end(self, *arguments: Any, **named: Any) -> None:
            nonlocal saved
            if time.monotonic() - saved >= SECONDS_BETWEEN_SAVES and len(losses) < steps:
                checkpoint.save(model, optimizer, losses)
                saved = time.monotonic()
            progress(course.stage, len(losses), steps)

    with TemporaryDirectory() as unused:
        arguments = arguments_kind(
            unused,
            max_steps=steps - resumed_at,
            bf16=pretrained.has_fast_bfloat16(),
            use_cpu=device.type == "cpu",
            save_strategy="no",
            logging_strategy="no",
            report_to="none",
            disable_tqdm=True,
        )
        arguments._n_gpu = min(arguments.n_gpu, 1)  # these batches are too small to share out
        trainer = Trainer(
            model, arguments, optimizers=(optimizer, schedule), callbacks=[Watcher()], **options
        )
        trainer.remove_callback(PrinterCallback)
        progress(course.stage, resumed_at, steps)
        trainer.train()
    return Result(len(course.examples), losses, resumed_at, next(model.parameters()).device.type)


def _optimizer(course: Course, model: Any) -> Any:
    import torch

    named, rate = dict(model.named_parameters()), course.settings.learning_rate
    old = [weights for name, weights in named.items() if name not in course.new_weights]
    new = [weights for name, weights in named.items() if name in course.new_weights]
    groups: Any = [{"params": old}, {"params": new, "lr": NEW_WEIGHTS_RATE}]
    return torch.optim.AdamW(groups, rate or course.learning_rate, fused=True)


def _schedule(course: Course, optimizer: Any, done: int) -> Any:
    """Each rate rises and then falls to nothing, in straight lines."""
    from torch.optim.lr_scheduler import LambdaLR

    def after(wait: float) -> Callable[[int], float]:
        def factor(step: int) -> float:
            share = ((done + step + 0.5) / course.steps - wait) / (1 - wait)
            return max(0, min(share / WARM_UP, (1 - share) / (1 - WARM_UP)))

        return factor

    return LambdaLR(optimizer, [after(NEW_WEIGHTS_ALONE if course.new_weights else 0), after(0)])


def finish(course: Course, result: Result, model: Any, tokenizer: Any, out: Path) -> None:
    """Write the model with its int8 copy, and only then let the checkpoint go."""
    with replacing_folder(out) as draft:
        model.save_pretrained(draft)
        tokenizer.save_pretrained(draft)
        export_int8(draft)
        record = {"stage": course.stage, **asdict(course.settings), **asdict(result)}
        (draft / RECORD).write_text(json.dumps(record) + "\n")
    Checkpoint(out, course.recipe).discard()
