"""From a transformer's weights to an int8 ONNX network, without PyTorch.

The graph is written here because PyTorch's exporter would add a 200 MB install to a teacher's
first essay in French. It serves the BERT family, whose members differ in little but their names.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np

from plagdet.arrays import Floats
from plagdet.encoders.graph import LAYER_OUTPUT, TABLE, TABLE_PARTS, Graph
from plagdet.encoders.integrity import parsing
from plagdet.errors import PlagdetError
from plagdet.saving import replacing

ONNX_FILE = "onnx/model_quantized.onnx"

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

    table = weights["embeddings.word_embeddings.weight"]
    scale = np.float32(max(table.max(), -table.min()) / 127)
    table /= scale  # in place: it can take 400 MB
    parts = np.rint(table, out=table).astype(np.int8), scale, np.int8(0)
    int8_table = dict(zip(map(TABLE.format, TABLE_PARTS), parts, strict=True))
    graph = Graph(weights | int8_table, config.get("layer_norm_eps", 1e-12))
    places = weights["embeddings.position_embeddings.weight"][_FIRST_POSITION[kind] :]
    x = graph.embedded(places + weights.get("embeddings.token_type_embeddings.weight", [0])[0])
    heads = config.get("num_attention_heads") or config["n_heads"]
    for layer in range(config.get("num_hidden_layers") or config["n_layers"]):
        x = _layer(graph, x, layer, heads)
    return graph.serialised(x)


def _layer(graph: Graph, x: str, number: int, heads: int) -> str:
    own = f"encoder.layer.{number}"
    parts = [_dense(graph, x, f"{own}.attention.self.{p}") for p in ("query", "key", "value")]
    seen = graph.node("com.microsoft:MultiHeadAttention", *parts, num_heads=heads)
    seen = _dense(graph, seen, f"{own}.attention.output.dense")
    x = graph.normalised(seen, x, f"{own}.attention.output.LayerNorm")
    wide = graph.node("com.microsoft:Gelu", _dense(graph, x, f"{own}.intermediate.dense"))
    narrow = _dense(graph, wide, f"{own}.output.dense")
    return graph.normalised(narrow, x, f"{own}.output.LayerNorm", LAYER_OUTPUT.format(number))


def _dense(graph: Graph, x: str, name: str) -> str:
    weights, bias = graph.weights[f"{name}.weight"].T, graph.weights[f"{name}.bias"]
    scales = np.abs(weights).max(axis=0) / _LARGEST_WEIGHT + np.float32(1e-12)
    rounded = np.rint(weights / scales).astype(np.int8)
    return graph.node("com.microsoft:DynamicQuantizeMatMul", x, rounded, scales, "", bias)
