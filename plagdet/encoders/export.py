"""From a transformer's weights to an int8 ONNX network, without PyTorch.

The graph is written here because PyTorch's exporter would add a 200 MB install to a teacher's
first essay in French. It serves the BERT family, whose members differ in little but their names.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np

from plagdet.arrays import Floats
from plagdet.encoders.integrity import parsing
from plagdet.errors import PlagdetError
from plagdet.saving import replacing

ONNX_FILE = "onnx/model_quantized.onnx"
# These two are named as in published exports, so that both kinds are read in one way.
TABLE = "embeddings.word_embeddings.weight_{}"
LAYER_OUTPUT = "/encoder/layer.{}/output/LayerNorm/Add_1_output_0"

_FIRST_POSITION = {"bert": 0, "distilbert": 0, "roberta": 2, "xlm-roberta": 2}
_AS_IN_BERT = {
    "transformer.layer": "encoder.layer",
    "q_lin": "self.query",
    "k_lin": "self.key",
    "v_lin": "self.value",
    "out_lin": "output.dense",
    "sa_layer_norm": "attention.output.LayerNorm",
    "ffn.lin1": "intermediate.dense",
    "ffn.lin2": "output.dense",
    "output_layer_norm": "output.LayerNorm",
    "gamma": "weight",
    "beta": "bias",
}
_LARGEST_WEIGHT = 63  # with all eight bits, sums overflow on processors without VNNI


def can_export(config: dict[str, Any]) -> bool:
    return (
        config.get("model_type") in _FIRST_POSITION
        and config.get("hidden_act", config.get("activation")) == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
    )


def export_int8(folder: Path) -> None:
    """Give a saved model the copy that runs on the fast path."""
    network = int8_network(folder / "config.json", folder / "model.safetensors")
    (folder / ONNX_FILE).parent.mkdir(exist_ok=True)
    with replacing(folder / ONNX_FILE) as draft:
        draft.write(network)


def int8_network(config_file: Path, weights_file: Path) -> bytes:
    from safetensors.numpy import load_file

    with parsing(config_file):
        config = json.loads(config_file.read_bytes())
    if not can_export(config):
        raise PlagdetError(f"{config_file.parent} is no BERT, DistilBERT or RoBERTa. Use one.")
    kind, weights = config["model_type"], dict[str, Floats]()
    with parsing(weights_file):
        stored = load_file(weights_file)
    for name, values in stored.items():
        name = name.removeprefix(kind.removeprefix("xlm-") + ".")
        for own, usual in _AS_IN_BERT.items():
            name = name.replace(own, usual)
        weights[name] = values.astype(np.float32, copy=False)

    graph = _Graph(weights, config.get("layer_norm_eps", 1e-12))
    x = graph.embedded(_FIRST_POSITION[kind])
    heads = config.get("num_attention_heads") or config["n_heads"]
    for layer in range(config.get("num_hidden_layers") or config["n_layers"]):
        x = graph.layer(x, layer, heads)
    return graph.serialised(x)


class _Graph:
    """Each method adds some nodes, and returns the name of their result."""

    def __init__(self, weights: dict[str, Floats], epsilon: float) -> None:
        self._weights, self._epsilon = weights, epsilon
        self._nodes: list[Any] = []
        self._constants: dict[str, Any] = {}

    def embedded(self, first_position: int) -> str:
        table = self._weights["embeddings.word_embeddings.weight"]
        scale = np.float32(max(table.max(), -table.min()) / 127)
        table /= scale  # in place: it can take 400 MB
        parts = {"quantized": np.rint(table, out=table).astype(np.int8), "scale": scale}
        parts["zero_point"] = np.int8(0)
        self._constants |= {TABLE.format(part): values for part, values in parts.items()}
        values, *scaling = map(TABLE.format, parts)
        pieces = self._node("DequantizeLinear", self._node("Gather", values, "input_ids"), *scaling)
        places = self._weights["embeddings.position_embeddings.weight"][first_position:]
        places = places + self._weights.get("embeddings.token_type_embeddings.weight", [0])[0]
        used = self._node(
            "Slice", places, np.zeros(1, np.int64), self._node("Shape", "input_ids", start=1)
        )
        return self._normalised(pieces, used, "embeddings.LayerNorm")

    def layer(self, x: str, number: int, heads: int) -> str:
        own = f"encoder.layer.{number}"
        parts = [self._dense(x, f"{own}.attention.self.{p}") for p in ("query", "key", "value")]
        seen = self._node("com.microsoft:MultiHeadAttention", *parts, num_heads=heads)
        seen = self._dense(seen, f"{own}.attention.output.dense")
        x = self._normalised(seen, x, f"{own}.attention.output.LayerNorm")
        wide = self._node("com.microsoft:Gelu", self._dense(x, f"{own}.intermediate.dense"))
        narrow = self._dense(wide, f"{own}.output.dense")
        return self._normalised(narrow, x, f"{own}.output.LayerNorm", LAYER_OUTPUT.format(number))

    def serialised(self, output: str) -> bytes:
        from onnx import TensorProto, helper, numpy_helper

        graph = helper.make_graph(
            self._nodes,
            "encoder",
            [helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["batch", "pieces"])],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)],
            [numpy_helper.from_array(np.asarray(v), name) for name, v in self._constants.items()],
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, ir_version=9, opset_imports=opsets).SerializeToString()

    def _dense(self, x: str, name: str) -> str:
        weights, bias = self._weights[f"{name}.weight"].T, self._weights[f"{name}.bias"]
        scales = np.abs(weights).max(axis=0) / _LARGEST_WEIGHT + np.float32(1e-12)
        rounded = np.rint(weights / scales).astype(np.int8)
        return self._node("com.microsoft:DynamicQuantizeMatMul", x, rounded, scales, "", bias)

    def _normalised(self, x: str, skipped: str, name: str, result: str = "") -> str:
        affine = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        both = self._node("Add", x, skipped)
        return self._node("LayerNormalization", both, *affine, result=result, epsilon=self._epsilon)

    def _node(self, kind: str, *inputs: Any, result: str = "", **attributes: Any) -> str:
        from onnx import helper

        own = f"node{len(self._nodes)}"
        names = [x if isinstance(x, str) else f"{own}.{n}" for n, x in enumerate(inputs)]
        self._constants |= {n: x for n, x in zip(names, inputs, strict=True) if n is not x}
        domain, _, operator = kind.rpartition(":")
        self._nodes.append(
            helper.make_node(operator, names, [result or own], domain=domain, **attributes)
        )
        return result or own
