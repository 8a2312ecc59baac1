"""A model's files: from a folder, from the cache, or else downloaded once."""

import os
from contextlib import suppress
from functools import cache
from io import StringIO
from pathlib import Path
from typing import Any

from plagdet.encoders.integrity import matches, verify
from plagdet.encoders.pins import PINS, REVISIONS
from plagdet.errors import MissingModelError, PlagdetError
from plagdet.progress import Progress, silent

# These are read when the hub is imported.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_VERBOSITY", "error")  # it would log each retry
# Mirrors ask for a timeout of decades, which overflows in the hub's HTTP client.
_LONGEST_WAIT = 86_400
if (_wait := os.environ.get("HF_HUB_ETAG_TIMEOUT", "")).isdecimal() and int(_wait) > _LONGEST_WAIT:
    os.environ["HF_HUB_ETAG_TIMEOUT"] = str(_LONGEST_WAIT)

_DOWNLOADING = "Downloading the language model, once"


def model_file(model: str, file: str, progress: Progress = silent, variable: str = "") -> Path:
    """`variable` is the one that can name a copy of the model, for the error message."""
    if Path(model).is_dir():
        if not Path(model, file).is_file():
            raise PlagdetError(f"The model folder {model} lacks {file}. Copy the whole model.")
        return Path(model, file)

    try:
        return cached_file(model, file) or _downloaded(model, file, progress)
    except Exception as error:  # the hub, its HTTP client and the disk each have their own
        from plagdet.encoders.download_errors import cause_and_remedy

        cause, remedy = cause_and_remedy(error)
        pinned = _cache_folder(model) / "snapshots" / REVISIONS.get(model, "") / file
        trouble = f"The model {model} is not on this computer and could not be downloaded"
        if pinned.is_file():
            trouble = f"The model file {pinned} is damaged and could not be downloaded again"
        copy = f", or set {variable} to a folder with a copy of the model" if variable else ""
        raise MissingModelError(
            f"{trouble}: {cause}. {remedy}{copy}. Or start plagdet with "
            "--features words,ngrams,synonyms, which finds less."
        ) from error


def cached_file(model: str, file: str) -> Path | None:
    """By the cache's documented layout. The hub's own look-up takes a tenth of a second to load."""
    folder = _cache_folder(model)
    with suppress(OSError):
        if pin := PINS.get(model, {}).get(file):
            pinned = folder / "snapshots" / REVISIONS[model] / file
            copies = pinned, *folder.glob(f"snapshots/*/{file}")  # any revision with these bytes
            return next((copy for copy in copies if matches(copy, pin)), None)
        found = folder / "snapshots" / (folder / "refs" / "main").read_text("ascii").strip() / file
        return found if found.is_file() else None
    return None


def checked_revision(model: str) -> str | None:
    """For a library that loads a built-in model itself: a revision with the pinned files."""
    files = {name: model_file(model, name) for name in PINS.get(model, ())}
    return files["model.safetensors"].parent.name if "model.safetensors" in files else None


def _cache_folder(model: str) -> Path:
    from huggingface_hub.constants import HF_HUB_CACHE

    return Path(HF_HUB_CACHE, "--".join(["models", *model.split("/")]))


def _downloaded(model: str, file: str, progress: Progress) -> Path:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    from plagdet.encoders.download_errors import WrongFileError

    class Forwarding(tqdm):
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs | {"file": StringIO()})  # or it leaves blank lines

        def display(self, *args: Any, **kwargs: Any) -> bool:
            progress(_DOWNLOADING, self.n, self.total or 1)
            return False

    revision, pin = _served_revision(model), PINS.get(model, {}).get(file)
    progress(_DOWNLOADING, 0, 1)  # the hub's bars may be switched off
    shown = None if progress is silent else Forwarding
    for again in (False, True):  # at first the hub hands back any copy that it has, even damaged
        found = hf_hub_download(
            model, file, revision=revision, force_download=again, tqdm_class=shown
        )
        if not pin or verify(Path(found), pin):
            return Path(found)
    raise WrongFileError(file)


@cache
def _served_revision(model: str) -> str:
    """With no network this fails at once, where a download would retry for half a minute."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError

    file = next(iter(PINS.get(model, ())), "config.json")
    if revision := REVISIONS.get(model):
        # Some mirrors hold only the main branch. The checksums then tell whether it will do.
        with suppress(HfHubHTTPError):
            get_hf_file_metadata(hf_hub_url(model, file, revision=revision))
            return revision
    get_hf_file_metadata(hf_hub_url(model, file))
    return "main"
