"""A model's files: from a folder, from the cache, or else downloaded once."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from plagdet.arrays import Floats
from plagdet.errors import PlagdetError
from plagdet.progress import Progress, silent
from plagdet.saving import replacing


def model_file(model: str, file: str, progress: Progress = silent) -> Path:
    if Path(model).is_dir():
        if not Path(model, file).is_file():
            raise PlagdetError(f"The model folder {model} lacks {file}. Copy the whole model.")
        return Path(model, file)

    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(model, file)
        return Path(cached if isinstance(cached, str) else _downloaded(model, file, progress))
    except Exception as error:  # the hub, its HTTP client and the disk each have their own
        raise PlagdetError(
            f"The model {model} is not on this computer and could not be downloaded. Connect to "
            "the internet once, set PLAGDET_ENCODER to a model folder that holds a copy of it, or "
            "go on without it: --features words,ngrams,synonyms."
        ) from error


def _downloaded(model: str, file: str, progress: Progress) -> str:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from tqdm import tqdm

    class Forwarding(tqdm):
        def display(self, *args: Any, **kwargs: Any) -> bool:
            progress("Downloading the language model, once", self.n, self.total or 1)
            return False

    # With no network this fails at once, where the download would retry for half a minute.
    get_hf_file_metadata(hf_hub_url(model, file))
    shown = None if progress is silent else Forwarding
    return hf_hub_download(model, file, tqdm_class=shown)


def derived_array(file: Path, derive: Callable[[Path], Floats]) -> Floats:
    """What `derive` makes of a model's file, kept beside the downloaded models for next time."""
    from huggingface_hub.constants import HF_ASSETS_CACHE

    status = file.stat()
    identity = f"{derive.__name__} {file.resolve()} {status.st_size} {status.st_mtime_ns}"
    kept = Path(HF_ASSETS_CACHE, "plagdet", hashlib.sha256(os.fsencode(identity)).hexdigest())
    with suppress(OSError, ValueError, EOFError):
        return np.load(kept, mmap_mode="r")
    array = derive(file)
    with suppress(OSError):  # a cache that cannot be written only costs time
        kept.parent.mkdir(parents=True, exist_ok=True)
        with replacing(kept) as draft:
            np.save(draft, array)
    return array
