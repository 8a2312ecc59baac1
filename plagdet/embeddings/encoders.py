"""Transformer encoders, which give each word a vector that depends on its sentence."""

import hashlib
import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from io import BytesIO
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np

from plagdet.arrays import Floats, chunks, summing
from plagdet.embeddings.export import LAYER_OUTPUT, ONNX_FILE, TABLE, int8_network
from plagdet.embeddings.hub import cached_file, derived_file, model_file
from plagdet.embeddings.pieces import Splitter
from plagdet.errors import PlagdetError, installing
from plagdet.progress import Progress, silent
from plagdet.workers import Workers

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_PUBLISHED_ONNX = {DEFAULT_ENCODER: "Xenova/all-MiniLM-L6-v2"}
_OFFLINE_COPIES = {
    DEFAULT_ENCODER: "PLAGDET_ENCODER",
    MULTILINGUAL_ENCODER: "PLAGDET_MULTILINGUAL_ENCODER",
}
_DOWNLOADS = {
    DEFAULT_ENCODER: "Downloading the model for English, once (23 MB)",
    MULTILINGUAL_ENCODER: "A text is not English: downloading a model, once (470 MB)",
}

Sentences = Sequence[Sequence[str]]


class Encoder(ABC):
    """A subclass runs the network; splitting words into pieces and back is shared."""

    at_once = 32
    """Sentences that make one task for a worker."""

    def __init__(self, splitter: Splitter) -> None:
        self._splitter = splitter

    @abstractmethod
    def _run(self, sentences: list[list[int]]) -> Floats:
        """A vector for each piece id of each sentence, end to end."""

    @abstractmethod
    def _input_vectors(self, pieces: list[int]) -> Floats:
        """The network's first layer: what it knows of a piece out of context."""

    @cached_property
    def width(self) -> int:
        return int(self.word_vectors([["a"]]).shape[1])

    def word_vectors(self, sentences: Sentences) -> Floats:
        """A vector for each word of each sentence, end to end."""
        pieces, firsts, stops = self._splitter.sentences(sentences)
        vectors = self._run(pieces)
        return summing(firsts, stops, len(vectors)) @ vectors

    def encode(self, sentences: Sentences, jobs: int = 1) -> Iterator[Floats]:
        """For each sentence, a vector per word."""
        tasks = chunks(sentences, self.at_once)
        for task, vectors in zip(tasks, Workers(jobs).map(self.word_vectors, tasks), strict=True):
            yield from np.split(vectors, np.cumsum([len(sentence) for sentence in task])[:-1])

    def static_vectors(self, words: Sequence[str]) -> Floats:
        """A vector per word, out of context."""
        pieces, firsts, stops = self._splitter.words(words)
        return summing(firsts, stops, len(pieces)) @ self._input_vectors(pieces)


class OnnxEncoder(Encoder):
    """An int8 network on the CPU: no PyTorch, and several times as fast."""

    def __init__(self, network: Path, tokenizer: Path) -> None:
        super().__init__(Splitter(tokenizer.read_text("utf-8")))
        self._network = network

    @cached_property
    def _session(self) -> Any:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import; on by default
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        return onnxruntime.InferenceSession(
            self._network,
            options,
            ["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # four times as slow as its parts
        )

    @cached_property
    def _table(self) -> Any:
        return np.load(derived_file(_input_table, self._network), mmap_mode="r")

    def _run(self, sentences: list[list[int]]) -> Floats:
        inputs = [node.name for node in self._session.get_inputs()]

        # One sentence a call: a quantised batch makes each vector depend on its neighbours.
        def run(sentence: list[int]) -> Floats:
            ids = np.array([sentence], np.int64)
            feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            return self._session.run(None, {name: feed[name] for name in inputs})[0][0]

        return np.concatenate([run(sentence) for sentence in sentences])

    def _input_vectors(self, pieces: list[int]) -> Floats:
        return np.asarray(self._table[pieces], np.float32)


def _input_table(network: Path) -> bytes:
    import onnx  # half a second, which is why the result is kept

    tensors = {tensor.name: tensor for tensor in onnx.load(network).graph.initializer}
    try:
        values, zero, scale = (
            onnx.numpy_helper.to_array(tensors[TABLE.format(part)])
            for part in ("quantized", "zero_point", "scale")
        )
    except KeyError as error:
        raise PlagdetError(
            f"{network} has no int8 table of word pieces. Use a BERT-style export, or --vectors."
        ) from error
    np.save(table := BytesIO(), (values.astype(np.float16) - zero) * np.float16(scale))
    return table.getvalue()


def _first_layers(network: Path, layers: int) -> bytes:
    import onnx

    model, last = onnx.load(network), LAYER_OUTPUT.format(layers - 1)
    graph = model.graph
    used, nodes = {last}, []
    for node in reversed(graph.node):
        if used.intersection(node.output):
            used.update(node.input)
            nodes.append(node)
    if not nodes:
        raise PlagdetError(f"{network} cannot be cut after layer {layers}. Ask for fewer, or all.")
    graph.output[0].name = last
    tensors = [tensor for tensor in graph.initializer if tensor.name in used]
    cut = onnx.helper.make_graph(nodes[::-1], graph.name, graph.input, graph.output[:1], tensors)
    graph.CopyFrom(cut)
    return model.SerializeToString()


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


_loading = Lock()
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
    with _loading:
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
            network = derived_file(_first_layers, network, layers)
        return _onnx_encoder(network, tokenizer)
