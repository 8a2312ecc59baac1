"""Transformer encoders, which give each word a vector that depends on its sentence."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from plagdet.arrays import Floats
from plagdet.embeddings.hub import derived_array, model_file
from plagdet.errors import PlagdetError
from plagdet.progress import Progress, silent

if TYPE_CHECKING:
    from tokenizers import Tokenizer

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
ONNX_FILE = "onnx/model_quantized.onnx"
_PUBLISHED_ONNX = {DEFAULT_ENCODER: "Xenova/all-MiniLM-L6-v2"}
_MOST_PIECES = 8  # of one word, so that a sentence of 45 words always fits the encoder whole


class Encoder(ABC):
    """A subclass runs the network; splitting words into pieces and back is shared."""

    def __init__(self, tokenizer: "Tokenizer") -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self._tokenizer = tokenizer

    @abstractmethod
    def _run(self, sentences: list[list[int]], jobs: int) -> Iterator[Floats]:
        """For each sentence of piece ids, in order, a vector per piece."""

    @abstractmethod
    def _input_vectors(self, pieces: list[int]) -> Floats:
        """The network's first layer: what it knows of a piece out of context."""

    @cached_property
    def width(self) -> int:
        """The length of the vectors that `encode` gives."""
        return int(next(self.encode([["a"]])).shape[1])

    def encode(self, sentences: Sequence[Sequence[str]], jobs: int = 1) -> Iterator[Floats]:
        """For each sentence, a vector per word."""
        vocabulary = list(dict.fromkeys(chain.from_iterable(sentences)))
        pieces = dict(zip(vocabulary, self._pieces(vocabulary), strict=True))
        opening, *closing = self._tokenizer.encode("").ids
        split = [[pieces[word] for word in sentence] for sentence in sentences]
        ids = [[opening, *chain.from_iterable(words), *closing] for words in split]
        for words, vectors in zip(split, self._run(ids, jobs), strict=True):
            yield _per_word(vectors[1 : len(vectors) - len(closing)], words)

    def static_vectors(self, words: Sequence[str]) -> Floats:
        """A vector per word, out of context."""
        pieces = self._pieces(words)
        return _per_word(self._input_vectors(list(chain.from_iterable(pieces))), pieces)

    def _pieces(self, words: Sequence[str]) -> list[list[int]]:
        # The space marks a word's start for byte-pair tokenizers.
        spaced = [f" {word}" for word in words]
        encodings = self._tokenizer.encode_batch_fast(spaced, add_special_tokens=False)
        return [encoding.ids[:_MOST_PIECES] or [0] for encoding in encodings]


def _per_word(vectors: Floats, words: list[list[int]]) -> Floats:
    lengths = np.array([len(pieces) for pieces in words])
    ends = np.cumsum(lengths)
    summed = vectors[ends - 1]
    for word in np.flatnonzero(lengths > 1).tolist():
        summed[word] = vectors[ends[word] - lengths[word] : ends[word]].sum(axis=0)
    return summed


class OnnxEncoder(Encoder):
    """An int8 network on the CPU: no PyTorch, and several times as fast."""

    def __init__(self, network: Path, tokenizer: Path) -> None:
        from tokenizers import Tokenizer

        self._network = network
        super().__init__(Tokenizer.from_file(str(tokenizer)))

    @cached_property
    def _session(self) -> Any:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import; on by default
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        return onnxruntime.InferenceSession(self._network, options, ["CPUExecutionProvider"])

    @cached_property
    def _table(self) -> Any:
        return derived_array(self._network, _input_table)

    def _run(self, sentences: list[list[int]], jobs: int) -> Iterator[Floats]:
        session = self._session
        inputs = [node.name for node in session.get_inputs()]

        # One sentence a call: a quantised batch makes each vector depend on its neighbours.
        def run(sentence: list[int]) -> Floats:
            ids = np.array([sentence])
            feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            return session.run(None, {name: feed[name] for name in inputs})[0][0]

        with ThreadPoolExecutor(jobs) as pool:
            yield from pool.map(run, sentences)

    def _input_vectors(self, pieces: list[int]) -> Floats:
        return np.asarray(self._table[pieces], np.float32)


def _input_table(network: Path) -> Floats:
    import onnx  # half a second, which is why the result is kept

    tensors = {tensor.name: tensor for tensor in onnx.load(network).graph.initializer}
    try:
        values, zero, scale = (
            onnx.numpy_helper.to_array(tensors[f"embeddings.word_embeddings.weight_{part}"])
            for part in ("quantized", "zero_point", "scale")
        )
    except KeyError as error:
        raise PlagdetError(
            f"{network} has no int8 table of word pieces. Use a BERT-style export, or --vectors."
        ) from error
    return (values.astype(np.float32) - zero) * scale


class TorchEncoder(Encoder):
    """Any sentence-transformers model, on a GPU if there is one."""

    BATCH = 32

    def __init__(self, model: str) -> None:
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError as error:
            raise PlagdetError(
                f"The encoder {model} needs sentence-transformers. "
                'In the project\'s folder, run: pip install ".[encoders]"'
            ) from error
        from tokenizers import Tokenizer
        from transformers.utils import logging

        logging.set_verbosity_error()  # it lists the prediction heads that an encoder leaves out
        self._model: Any
        for offline in (True, False):
            (logging.disable_progress_bar if offline else logging.enable_progress_bar)()
            try:
                self._model = SentenceTransformer(model, local_files_only=offline).eval()
                break
            except (OSError, ValueError) as error:
                if not offline:
                    raise PlagdetError(
                        f"The model {model} could not be found or downloaded. Check its name and "
                        "connect to the internet once, or give a folder that holds it."
                    ) from error
        super().__init__(Tokenizer.from_str(self._model.tokenizer.backend_tokenizer.to_str()))

    def _run(self, sentences: list[list[int]], jobs: int) -> Iterator[Floats]:
        import torch

        for first in range(0, len(sentences), self.BATCH):
            batch = sentences[first : first + self.BATCH]
            padded = self._model.tokenizer.pad({"input_ids": batch}, return_tensors="pt")
            with torch.inference_mode():
                output = self._model(dict(padded.to(self._model.device)))["token_embeddings"]
            for sentence, vectors in zip(batch, output.float().cpu().numpy(), strict=True):
                yield vectors[: len(sentence)]

    def _input_vectors(self, pieces: list[int]) -> Floats:
        table = self._model.transformers_model.get_input_embeddings().weight
        return table[pieces].detach().float().cpu().numpy()


_onnx_encoder, _torch_encoder = cache(OnnxEncoder), cache(TorchEncoder)


def load_encoder(name: str = DEFAULT_ENCODER, progress: Progress = silent) -> Encoder:
    """The encoder with this hub name or folder, as int8 ONNX where there is such a copy."""
    place = (name == DEFAULT_ENCODER and os.environ.get("PLAGDET_ENCODER")) or name
    if place in _PUBLISHED_ONNX or Path(place, ONNX_FILE).is_file():
        model = _PUBLISHED_ONNX.get(place, place)
        return _onnx_encoder(
            *(model_file(model, f, progress) for f in (ONNX_FILE, "tokenizer.json"))
        )
    return _torch_encoder(place)
