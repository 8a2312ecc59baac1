"""An int8 network, run by ONNX Runtime."""

import os
from contextlib import suppress
from functools import cached_property
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

import numpy as np

from plagdet.arrays import Floats
from plagdet.encoders.base import Encoder
from plagdet.encoders.derived import derived_file
from plagdet.encoders.export import LAYER_OUTPUT, TABLE
from plagdet.encoders.integrity import parsing
from plagdet.encoders.pieces import Splitter
from plagdet.errors import PlagdetError


class OnnxEncoder(Encoder):
    """An int8 network on the CPU: no PyTorch, and several times as fast."""

    def __init__(self, network: Path, tokenizer: Path) -> None:
        with parsing(tokenizer):
            super().__init__(Splitter(tokenizer.read_text("utf-8")))
        self._network, self._opening = network, Lock()

    @cached_property
    def _session(self) -> Any:
        return _opened(self._network)

    @cached_property
    def _table(self) -> Any:
        file = derived_file(_input_table, self._network)
        with parsing(file):
            return np.load(file, mmap_mode="r")

    def _run(self, sentences: list[list[int]]) -> Floats:
        with self._opening:  # or each thread would load a copy
            session = self._session
        inputs = [node.name for node in session.get_inputs()]

        # One sentence a call: a quantised batch makes each vector depend on its neighbours.
        def run(sentence: list[int]) -> Floats:
            ids = np.array([sentence], np.int64)
            feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            return session.run(None, {name: feed[name] for name in inputs})[0][0]

        return np.concatenate([run(sentence) for sentence in sentences])

    def _input_vectors(self, pieces: list[int]) -> Floats:
        return np.asarray(self._table[pieces], np.float32)


def _opened(network: Path, fused_copy: Path | None = None) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import; on by default
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    if fused_copy:
        options.optimized_model_filepath = str(fused_copy)
        # The level above this one suits one kind of processor only.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    with parsing(network):
        return onnxruntime.InferenceSession(
            network,
            options,
            ["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # four times as slow as its parts
        )


def fused(network: Path) -> bytes:
    """With its steps joined, as ONNX Runtime would otherwise join them at every start."""
    with suppress(OSError, PlagdetError), TemporaryDirectory() as folder:
        _opened(network, copy := Path(folder, "fused.onnx"))
        return copy.read_bytes()
    return network.read_bytes()  # no room for the copy only costs time


def _parsed(network: Path) -> Any:
    import onnx

    with parsing(network):
        if not (model := onnx.load(network)).graph.node:  # an empty file parses
            raise EOFError
    return model


def _input_table(network: Path) -> bytes:
    import onnx  # half a second, which is why the result is kept

    tensors = {tensor.name: tensor for tensor in _parsed(network).graph.initializer}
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


def first_layers(network: Path, layers: int) -> bytes:
    import onnx

    model, last = _parsed(network), LAYER_OUTPUT.format(layers - 1)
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
