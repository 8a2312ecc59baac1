"""Files that are made from a model's own, and kept for next time."""

import hashlib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from plagdet.encoders.integrity import can_stamp, is_stamped, own_cache, stamp, version
from plagdet.errors import PlagdetError
from plagdet.progress import Progress, silent
from plagdet.saving import replacing

_DERIVATION = 2  # raise it when a derived file would come out differently

_scratch = cache(partial(TemporaryDirectory, ignore_cleanup_errors=True))
_for_this_run: dict[str, Path] = {}


def derived_file(
    derive: Callable[..., bytes], *sources: Path | int, progress: Progress = silent
) -> Path:
    """What `derive` makes of the sources. It is made again if they or it have changed."""
    versions = (source if isinstance(source, int) else version(source) for source in sources)
    name = hashlib.sha256(repr([derive.__name__, _DERIVATION, *versions]).encode()).hexdigest()
    kept = own_cache() / name
    if is_stamped(kept) or (kept.is_file() and not can_stamp()):
        return kept
    if name in _for_this_run:
        return _for_this_run[name]

    progress("Preparing the language model for this computer, once", 0, 1)
    content = derive(*sources)
    try:
        stamp(_written(kept, content))
        return kept
    except OSError:  # a cache that cannot be written only costs time
        pass
    try:
        return _for_this_run.setdefault(name, _written(Path(_scratch().name, name), content))
    except OSError as error:
        raise PlagdetError(
            f"The prepared model cannot be stored in {kept.parent} or in a temporary folder: "
            f"{error.strerror}. Make room, or set HF_HOME to a folder that you can write to."
        ) from error


def _written(file: Path, content: bytes) -> Path:
    if file.is_file() and file.read_bytes() == content:  # what was made from it stays valid
        return file
    file.parent.mkdir(parents=True, exist_ok=True)
    with replacing(file) as draft:
        draft.write(content)
    return file
