"""An int8 network, run by ONNX Runtime."""

import os
from collections import defaultdict
from functools import cached_property
from io import BytesIO
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np

from plagdet.arrays import Floats
from plagdet.encoders.base import Encoder
from plagdet.encoders.derived import derived_file
from plagdet.encoders.graph import LAYER_OUTPUT, TABLE, TABLE_PARTS, embedding_tensors, parsed
from plagdet.encoders.integrity import parsing
from plagdet.encoders.pieces import Splitter
from plagdet.errors import PlagdetError


class OnnxEncoder(Encoder):
    """An int8 network on the CPU: no PyTorch, and several times as fast."""

    def __init__(self, network: Path, tokenizer: Path, has_fixed_scales: bool = False) -> None:
        """Without fixed scales, rounding would make a vector depend on the rest of its batch."""
        with parsing(tokenizer):
            super().__init__(Splitter(tokenizer.read_text("utf-8")))
        self._network, self._takes_batches = network, has_fixed_scales
        self._opening = Lock()
        if has_fixed_scales:
            self.at_once = 256

    @cached_property
    def _session(self) -> Any:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import; on by default
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        with parsing(self._network):
            return onnxruntime.InferenceSession(
                self._network,
                options,
                ["CPUExecutionProvider"],
                disabled_optimizers=["SkipLayerNormFusion"],  # four times as slow as its parts
            )

    @cached_property
    def _table(self) -> Any:
        file = derived_file(_input_table, self._network)
        with parsing(file):
            return np.load(file, mmap_mode="r")

    def _run(self, sentences: list[list[int]]) -> Floats:
        with self._opening:  # or each thread would load a copy
            session = self._session
        inputs = [node.name for node in session.get_inputs()]
        batches = defaultdict(list)
        for number, sentence in enumerate(sentences):
            batches[len(sentence) if self._takes_batches else number].append(number)
        found: dict[int, Floats] = {}
        for numbers in batches.values():
            ids = np.array([sentences[number] for number in numbers], np.int64)
            feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            vectors = session.run(None, {name: feed[name] for name in inputs})[0]
            found |= dict(zip(numbers, vectors, strict=True))
        return np.concatenate([found[number] for number in range(len(sentences))])

    def _input_vectors(self, pieces: list[int]) -> Floats:
        return np.asarray(self._table[pieces], np.float32)


def _input_table(network: Path) -> bytes:
    tensors = embedding_tensors(network)
    values, scale, zero = (tensors[TABLE.format(part)] for part in TABLE_PARTS)
    np.save(table := BytesIO(), (values.astype(np.float16) - zero) * np.float16(scale))
    return table.getvalue()


def first_layers(network: Path, layers: int) -> bytes:
    import onnx

    model, last = parsed(network), LAYER_OUTPUT.format(layers - 1)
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
