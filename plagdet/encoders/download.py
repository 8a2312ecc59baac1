"""A model's files: from a folder, from the cache, or else downloaded once."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from plagdet.errors import MissingModelError, PlagdetError
from plagdet.progress import Progress, silent
from plagdet.saving import replacing

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # read when the hub is imported
# Mirrors ask for a timeout of decades, which overflows in the hub's HTTP client.
_LONGEST_WAIT = 86_400
if (_wait := os.environ.get("HF_HUB_ETAG_TIMEOUT", "")).isdecimal() and int(_wait) > _LONGEST_WAIT:
    os.environ["HF_HUB_ETAG_TIMEOUT"] = str(_LONGEST_WAIT)

_DOWNLOADING = "Downloading the language model, once"
_DERIVATION = 2  # raise it when a derived file would come out differently


def model_file(model: str, file: str, progress: Progress = silent, variable: str = "") -> Path:
    """`variable` is the one that can name a copy of the model, for the error message."""
    if Path(model).is_dir():
        if not Path(model, file).is_file():
            raise PlagdetError(f"The model folder {model} lacks {file}. Copy the whole model.")
        return Path(model, file)

    try:
        return cached_file(model, file) or Path(_downloaded(model, file, progress))
    except Exception as error:  # the hub, its HTTP client and the disk each have their own
        raise MissingModelError(
            f"The model {model} is not on this computer and could not be downloaded. Connect to "
            f"the internet once, set {variable} to a folder that holds a copy of it, or start "
            "plagdet with --features words,ngrams,synonyms, which finds less."
        ) from error


def cached_file(model: str, file: str) -> Path | None:
    """By the cache's documented layout. The hub's own look-up takes a tenth of a second to load."""
    from huggingface_hub.constants import HF_HUB_CACHE

    folder = Path(HF_HUB_CACHE, "--".join(["models", *model.split("/")]))
    with suppress(OSError):
        found = folder / "snapshots" / (folder / "refs" / "main").read_text("ascii").strip() / file
        return found if found.is_file() else None
    return None


def _downloaded(model: str, file: str, progress: Progress) -> str:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from tqdm import tqdm

    class Forwarding(tqdm):
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs | {"file": StringIO()})  # or it leaves blank lines

        def display(self, *args: Any, **kwargs: Any) -> bool:
            progress(_DOWNLOADING, self.n, self.total or 1)
            return False

    # With no network this fails at once, where the download would retry for half a minute.
    get_hf_file_metadata(hf_hub_url(model, file))
    progress(_DOWNLOADING, 0, 1)  # the hub's bars may be switched off
    shown = None if progress is silent else Forwarding
    return hf_hub_download(model, file, tqdm_class=shown)


def derived_file(
    derive: Callable[..., bytes], *sources: Path | int, progress: Progress = silent
) -> Path:
    """What `derive` makes of a model's files, kept beside the downloaded models for next time."""
    from huggingface_hub.constants import HF_ASSETS_CACHE

    identity = repr([derive.__name__, _DERIVATION, *map(_version, sources)])
    name = hashlib.sha256(identity.encode()).hexdigest()
    try:
        return _kept(Path(HF_ASSETS_CACHE, "plagdet", name), derive, sources, progress)
    except OSError:  # a cache that cannot be written only costs time
        return _kept(Path(_scratch().name, name), derive, sources, progress)


def _version(source: Path | int) -> object:
    if isinstance(source, int):
        return source
    return source.resolve(), source.stat().st_size, source.stat().st_mtime_ns


def _kept(
    file: Path, derive: Callable[..., bytes], sources: tuple[Path | int, ...], progress: Progress
) -> Path:
    if not file.is_file():
        progress("Preparing the language model for this computer, once", 0, 1)
        file.parent.mkdir(parents=True, exist_ok=True)
        with replacing(file) as draft:
            draft.write(derive(*sources))
    return file


_scratch = cache(partial(TemporaryDirectory, ignore_cleanup_errors=True))
