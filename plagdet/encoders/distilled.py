"""MiniLM's student: smaller layers that were taught to give the same vectors.

Its layers ship with plagdet, and it takes its tables of pieces and places from MiniLM's file.
`scripts/distilling/` makes it.
"""

from itertools import count, takewhile
from pathlib import Path

import numpy as np

from plagdet.encoders.graph import LAYER_OUTPUT, TABLE_PARTS, Graph, embedding_tensors
from plagdet.encoders.integrity import parsing

LAYERS = Path(__file__).parent / "data" / "distilled.npz"
_HEADS, _EPSILON = 12, 1e-5


def distilled_network(teacher: Path, layers: Path) -> bytes:
    with parsing(layers), np.load(layers) as stored:
        weights = dict(stored) | embedding_tensors(teacher)

    def table(name: str) -> np.ndarray:
        values, scale, zero = (weights[f"embeddings.{name}.weight_{p}"] for p in TABLE_PARTS)
        return (values.astype(np.float32) - zero) * scale

    graph = Graph(weights, _EPSILON)
    x = graph.embedded(table("position_embeddings") + table("token_type_embeddings")[0])
    for number in takewhile(lambda number: f"{number}.mix.weight" in weights, count()):
        x = _layer(graph, x, number)
    return graph.serialised(x)


def _layer(graph: Graph, x: str, number: int) -> str:
    parts = _dense(graph, x, *(f"{number}.{part}" for part in ("query", "key", "value")))
    seen = graph.node("com.microsoft:MultiHeadAttention", *parts, num_heads=_HEADS)
    (mixed,) = _dense(graph, seen, f"{number}.mix")
    x = graph.normalised(mixed, x, f"{number}.first_norm")
    (wide,) = _dense(graph, x, f"{number}.widen")
    (narrow,) = _dense(graph, wide, f"{number}.narrow", zero=0)
    return graph.normalised(narrow, x, f"{number}.second_norm", LAYER_OUTPUT.format(number))


def _dense(graph: Graph, x: str, *names: str, zero: int = 128) -> list[str]:
    """Layers that read the same input. With `zero` at 0, rounding that input is its ReLU too."""
    step, middle = graph.weights[f"{names[0]}.step"], np.uint8(zero)
    rounded, found = graph.node("QuantizeLinear", x, step, middle), []
    for name in names:
        weight, scales, bias = (graph.weights[f"{name}.{p}"] for p in ("weight", "scales", "bias"))
        inputs = rounded, weight, step, scales, middle, "", bias
        found.append(graph.node("com.microsoft:MatMulIntegerToFloat", *inputs))
    return found
