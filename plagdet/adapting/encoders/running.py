"""A course through a library's trainer, from its checkpoint if any, to an exported encoder."""

import json
import os
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from math import ceil
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from plagdet.adapting.devices import device, has_fast_bfloat16, on_device, using_device
from plagdet.adapting.encoders.checkpoints import Checkpoint
from plagdet.adapting.encoders.training_config import Course
from plagdet.adapting.folders import replacing_folder
from plagdet.encoders.export import export_int8
from plagdet.errors import PlagdetError
from plagdet.progress import Progress

SECONDS_BETWEEN_SAVES = 60.0
WARM_UP = 0.1  # of the steps
NEW_WEIGHTS_RATE, NEW_WEIGHTS_ALONE = 2e-3, 1 / 3
RECORD = "training.json"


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


@using_device()
def run(
    course: Course,
    model: Any,
    kinds: tuple[Any, Any],
    out: Path,
    progress: Progress,
    **options: Any,
) -> Result:
    """`kinds` are a library's trainer and the class of its arguments."""
    import torch
    from torch.utils.data import DataLoader
    from transformers import PrinterCallback, TrainerCallback

    # Each shape of batch leaves a compiled kernel behind, and a thousand of them take gigabytes.
    for cache in ("LRU_CACHE_CAPACITY", "ONEDNN_PRIMITIVE_CACHE_CAPACITY"):
        os.environ.setdefault(cache, "32")
    steps, optimizer = course.steps, _optimizer(course, on_device(model))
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
        arguments = _arguments(arguments_kind, unused, steps - resumed_at)
        trainer = Trainer(
            model, arguments, optimizers=(optimizer, schedule), callbacks=[Watcher()], **options
        )
        trainer.remove_callback(PrinterCallback)
        progress(course.stage, resumed_at, steps)
        trainer.train()
    return Result(len(course.examples), losses, resumed_at, next(model.parameters()).device.type)


def _arguments(kind: Any, folder: str, steps: int) -> Any:
    class Arguments(kind):
        @property
        def n_gpu(self) -> int:
            return min(super().n_gpu, 1)  # these batches are too small to share out

    arguments = Arguments(
        folder,
        max_steps=steps,
        bf16=has_fast_bfloat16(),
        use_cpu=device().type == "cpu",
        save_strategy="no",
        logging_strategy="no",
        disable_tqdm=True,
    )
    arguments.report_to = []  # given "none", it would still report to a Kubeflow cluster
    return arguments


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
