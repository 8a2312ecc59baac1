"""Finding an encoder by its name, and choosing how to run it."""

import hashlib
import os
from collections import defaultdict
from functools import cache
from pathlib import Path
from threading import Lock

from plagdet.encoders.base import Encoder
from plagdet.encoders.derived import derived_file
from plagdet.encoders.download import model_file
from plagdet.encoders.export import ONNX_FILE, int8_network
from plagdet.encoders.onnx_encoder import OnnxEncoder, first_layers, fused
from plagdet.encoders.pins import DEFAULT_AS_ONNX, DEFAULT_ENCODER, MULTILINGUAL_ENCODER
from plagdet.encoders.torch_encoder import TorchEncoder
from plagdet.errors import PlagdetError
from plagdet.progress import Progress, silent

_PUBLISHED_ONNX = {DEFAULT_ENCODER: DEFAULT_AS_ONNX}
_OFFLINE_COPIES = {
    DEFAULT_ENCODER: "PLAGDET_ENCODER",
    MULTILINGUAL_ENCODER: "PLAGDET_MULTILINGUAL_ENCODER",
}
_DOWNLOADS = {
    DEFAULT_ENCODER: "Downloading the model for English, once (23 MB)",
    MULTILINGUAL_ENCODER: "A text is not English: downloading a model, once (470 MB)",
}


def _has_weights_only(folder: Path) -> bool:
    return (folder / "model.safetensors").is_file() and not (folder / ONNX_FILE).is_file()


def _model_and_layers(name: str) -> tuple[str, int | None]:
    model, _, suffix = name.rpartition("@")
    return (model, int(suffix)) if model and suffix.isdecimal() else (name, None)


def weights_hash(name: str) -> str | None:
    """For an encoder in a folder, that of the weights that would be run."""
    for weights in (ONNX_FILE, "model.safetensors"):
        if (path := Path(_model_and_layers(name)[0], weights)).is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None


_loading: defaultdict[str, Lock] = defaultdict(Lock)  # one model's download holds up no other
_onnx_encoder, _torch_encoder = cache(OnnxEncoder), cache(TorchEncoder)


def load_encoder(
    name: str = DEFAULT_ENCODER, progress: Progress = silent, gpu: bool = False
) -> Encoder:
    """The encoder with this hub name or folder, as int8 ONNX where there is such a copy.

    `NAME@3` is that model's first three layers.
    """
    model, layers = _model_and_layers(name)
    variable = _OFFLINE_COPIES.get(model, "")
    place = os.environ.get(variable) or model
    with _loading[model]:
        if gpu:
            if not (encoder := _torch_encoder(place, layers)).on_gpu:
                raise PlagdetError("PyTorch finds no GPU. Install its CUDA build, or omit --gpu.")
            return encoder
        if not variable and not Path(place, ONNX_FILE).is_file():
            return _torch_encoder(place, layers)

        place = _PUBLISHED_ONNX.get(place, place)

        def downloading(stage: str, done: int, total: int) -> None:
            progress(_DOWNLOADS.get(model, stage), done, total)

        def file(name: str) -> Path:
            return model_file(
                place, name, progress if progress is silent else downloading, variable
            )

        tokenizer = file("tokenizer.json")

        if place != MULTILINGUAL_ENCODER and not _has_weights_only(Path(place)):
            network = file(ONNX_FILE)
        else:
            weights = file("config.json"), file("model.safetensors")
            network = derived_file(int8_network, *weights, progress=progress)
        if layers:
            network = derived_file(first_layers, network, layers)
        elif place == DEFAULT_AS_ONNX:
            network = derived_file(fused, network)
        return _onnx_encoder(network, tokenizer)
