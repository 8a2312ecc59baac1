"""A sentence-transformers model, run by PyTorch."""

from pathlib import Path
from typing import Any

import numpy as np

from plagdet.arrays import Floats
from plagdet.encoders.base import Encoder
from plagdet.encoders.download import cached_file
from plagdet.encoders.pieces import Splitter
from plagdet.errors import PlagdetError, installing


class TorchEncoder(Encoder):
    """Any sentence-transformers model, in full precision, on a GPU if there is one."""

    def __init__(self, model: str, layers: int | None = None) -> None:
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError as error:
            raise PlagdetError(
                f"A GPU, or an encoder with no int8 copy, needs PyTorch. {installing('encoders')}"
            ) from error
        from transformers.utils import logging

        logging.set_verbosity_error()  # it lists the prediction heads that an encoder leaves out
        config = {"num_hidden_layers": layers} if layers else None
        self._model: Any
        # The int8 path caches a part of the model, which would load with the wrong tokenizer.
        whole = Path(model).is_dir() or cached_file(model, "tokenizer_config.json")
        for offline in (True, False) if whole else (False,):
            (logging.disable_progress_bar if offline else logging.enable_progress_bar)()
            try:
                self._model = SentenceTransformer(
                    model, local_files_only=offline, config_kwargs=config
                ).eval()
                break
            except (OSError, ValueError) as error:
                if not offline:
                    raise PlagdetError(
                        f"The model {model} could not be found or downloaded. Check its name and "
                        "connect to the internet once, or give a folder that holds it."
                    ) from error
        self.on_gpu = self._model.device.type != "cpu"
        self.at_once = 1024 if self.on_gpu else self.at_once
        super().__init__(Splitter(self._model.tokenizer.backend_tokenizer.to_str()))

    def _run(self, sentences: list[list[int]]) -> Floats:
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
        table = self._model.transformers_model.get_input_embeddings().weight
        return table[pieces].detach().float().cpu().numpy()
