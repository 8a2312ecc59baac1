"""A sentence-transformers model, run by PyTorch."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from plagdet.arrays import Floats
from plagdet.encoders.base import Encoder
from plagdet.encoders.download import cached_file, checked_revision
from plagdet.encoders.pieces import Splitter
from plagdet.errors import PlagdetError, installing

_GPU_IS_FULL = "The GPU is out of memory. Close other programs that use it, or omit --gpu."
# PyTorch's own class for this is not raised when the driver or cuBLAS runs out.
_OUT_OF_MEMORY = re.compile("out of memory|ALLOC_FAILED")

# Each thread that calls a GPU would hold a batch and a workspace of its own there.
_gpu_thread = ThreadPoolExecutor(1)


class TorchEncoder(Encoder):
    """Any sentence-transformers model, in full precision, on a GPU if there is one."""

    def __init__(self, model: str, layers: int | None = None) -> None:
        self._model = _loaded(model, layers)
        self.on_gpu = self._model.device.type != "cpu"
        self.at_once = 1024 if self.on_gpu else self.at_once
        super().__init__(Splitter(self._model.tokenizer.backend_tokenizer.to_str()))
        # Copied once, so that looking up words never calls the GPU.
        table = self._model.transformers_model.get_input_embeddings().weight
        self._table: Floats = table.detach().cpu().float().numpy()

    def _run(self, sentences: list[list[int]]) -> Floats:
        if self.on_gpu:
            return _gpu_thread.submit(self._in_parts_that_fit, sentences).result()
        return self._batch(sentences)

    def _in_parts_that_fit(self, sentences: list[list[int]]) -> Floats:
        try:
            return self._batch(sentences)
        except RuntimeError as error:
            if not _OUT_OF_MEMORY.search(str(error)):
                raise
        # Out here, the error no longer holds on to the failed batch's memory.
        if not (half := len(sentences) // 2):
            raise PlagdetError(_GPU_IS_FULL)
        parts = sentences[:half], sentences[half:]
        return np.concatenate([self._in_parts_that_fit(part) for part in parts])

    def _batch(self, sentences: list[list[int]]) -> Floats:
        import torch

        lengths = np.array([len(sentence) for sentence in sentences])
        real = np.arange(lengths.max()) < lengths[:, None]
        ids = np.full(real.shape, self._model.tokenizer.pad_token_id)
        ids[real] = np.concatenate(sentences)
        pieces, mask = (torch.from_numpy(array).to(self._model.device) for array in (ids, real))
        with torch.inference_mode():
            output = self._model({"input_ids": pieces, "attention_mask": mask.long()})
        return output["token_embeddings"][mask].float().cpu().numpy()

    def _input_vectors(self, pieces: list[int]) -> Floats:
        return self._table[pieces]


def _loaded(model: str, layers: int | None) -> Any:
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError as error:
        raise PlagdetError(
            f"A GPU, or an encoder with no int8 copy, needs PyTorch. {installing('encoders')}"
        ) from error
    from transformers.utils import logging

    logging.set_verbosity_error()  # it lists the prediction heads that an encoder leaves out
    config = {"num_hidden_layers": layers} if layers else None
    revision = checked_revision(model)
    folder = _whole_copy(model, revision)
    offline = folder is not None
    while True:
        (logging.disable_progress_bar if offline else logging.enable_progress_bar)()
        try:
            return SentenceTransformer(
                model, revision=revision, local_files_only=offline, config_kwargs=config
            ).eval()
        except Exception as error:  # each kind of file has its own
            if _OUT_OF_MEMORY.search(str(error)):
                raise PlagdetError(_GPU_IS_FULL) from error
            if not offline or Path(model).is_dir():
                raise PlagdetError(_failure(model, folder, error)) from error
        offline = False  # the cache may lack a file


def _whole_copy(model: str, revision: str | None) -> Path | None:
    """The int8 path caches a part of the model, which would load with the wrong tokenizer."""
    if Path(model).is_dir():
        return Path(model)
    found = cached_file(model, "model.safetensors" if revision else "tokenizer_config.json")
    return found.parent if found and found.with_name("tokenizer_config.json").is_file() else None


def _failure(model: str, folder: Path | None, error: Exception) -> str:
    if not folder:
        from plagdet.encoders.download_errors import cause_and_remedy

        cause, remedy = cause_and_remedy(error)
        return (
            f"The model {model} could not be found or downloaded: {cause}. "
            f"{remedy}, check its name, or give a folder that holds it."
        )
    cause = str(error).partition("\n")[0][:120]
    if Path(model).is_dir():
        return f"The model in {model} cannot be loaded ({cause}). Copy the whole model there again."
    return (
        f"The model {model} cannot be loaded ({cause}). "
        f"Delete {folder.parent.parent}, and plagdet will download it again."
    )
