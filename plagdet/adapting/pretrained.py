"""PyTorch models: that their libraries are there, and where their files are."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from plagdet.errors import MissingModelError, PlagdetError, installing
from plagdet.progress import Progress

if TYPE_CHECKING:
    from plagdet.encoders.base import Encoder

CHECKPOINT = "sentence-transformers/all-MiniLM-L6-v2"
LIBRARIES = ("torch", "transformers", "sentence_transformers", "accelerate", "datasets")
# Weights in any other format are pickles, which can run code.
_NEEDED = ("config.json", "tokenizer.json", "tokenizer_config.json", "model*.safetensors")
_OPTIONAL = ("generation_config.json", "special_tokens_map.json", "*.index.json", "*.jinja")


def check_extra(job: str, otherwise: str = "") -> None:
    if missing := [library for library in LIBRARIES if not find_spec(library)]:
        raise PlagdetError(
            f"{job} needs {missing[0]}, which is not installed. {installing('training')}{otherwise}"
        )


def model_folder(name: str, otherwise: str = "") -> Path:
    """The folder itself, or the hub's model: from the cache, or else downloaded once."""
    from plagdet.encoders.download import checked_revision, model_file

    if (folder := Path(name)).is_dir():
        remedy = "Copy the whole model, with its weights as safetensors"
    else:
        remedy = "Connect to the internet once, or choose another model"
        try:
            revision = checked_revision(name)
            folder = model_file(name, "config.json").parent
            if _lacking(folder):
                from huggingface_hub import snapshot_download

                wanted = [*_NEEDED, *_OPTIONAL]
                folder = Path(snapshot_download(name, revision=revision, allow_patterns=wanted))
        except Exception as error:  # the hub, its HTTP client and the disk each have their own
            raise PlagdetError(
                f"The model {name} is no folder, and could not be downloaded: {_why(error)}, "
                f"check its name, or give a folder that holds it{otherwise}."
            ) from error
    if lacking := _lacking(folder):
        raise PlagdetError(f"The model {name} lacks {lacking[0]}. {remedy}{otherwise}.")
    return folder


def starting_folder(name: str) -> Path:
    """The checkpoint's files, if what is trained from it can be exported."""
    from plagdet.encoders.export import can_export

    folder = model_folder(name)
    with loading(name, "an encoder"):
        if not can_export(json.loads((folder / "config.json").read_bytes())):
            raise PlagdetError(
                f"The model {name} could not be exported afterwards. "
                "Start from a BERT, DistilBERT, RoBERTa or XLM-R."
            )
    return folder


def judging_encoder(progress: Progress) -> Encoder:
    """The stock encoder, which tells what sentences mean. These jobs cannot go on without it."""
    from plagdet.encoders.loading import load_encoder

    try:
        return load_encoder(CHECKPOINT, progress)
    except MissingModelError as error:
        raise PlagdetError(
            f"The model {CHECKPOINT} is not on this computer and could not be downloaded: "
            f"{_why(error)}, or set PLAGDET_ENCODER to a folder with its int8 copy."
        ) from error


def _why(error: Exception) -> str:
    from plagdet.encoders.download_errors import cause_and_remedy

    original = error.__cause__ if isinstance(error, MissingModelError) else None
    return ". ".join(cause_and_remedy(original or error))


def _lacking(folder: Path) -> list[str]:
    return [pattern.replace("*", "") for pattern in _NEEDED if not any(folder.glob(pattern))]


@contextmanager
def loading(name: str, role: str) -> Iterator[None]:
    """Load a model in here: without the library's chatter, and with a plain error."""
    from safetensors import SafetensorError
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    except (OSError, ValueError, KeyError, RuntimeError, SafetensorError) as error:
        cause = str(error).partition("\n")[0][:120]
        raise PlagdetError(
            f"The model {name} cannot be loaded as {role} ({cause}). Choose another model."
        ) from error
