"""A model's files: from a folder, from the cache, or else downloaded once."""

from pathlib import Path

from plagdet.errors import PlagdetError


def model_file(model: str, file: str) -> Path:
    if Path(model).is_dir():
        if not Path(model, file).is_file():
            raise PlagdetError(f"The model folder {model} lacks {file}. Copy the whole model.")
        return Path(model, file)

    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(model, file)
        return Path(cached if isinstance(cached, str) else hf_hub_download(model, file))
    except Exception as error:  # the hub, its HTTP client and the disk each have their own
        raise unavailable(model) from error


def unavailable(model: str) -> PlagdetError:
    return PlagdetError(
        f"The model {model} is not on this computer and could not be downloaded. Connect to the "
        "internet once, set PLAGDET_ENCODER to a folder that holds a copy of it, or go on "
        "without it: --features words,ngrams,synonyms."
    )
