"""Writing and reading the ONNX graphs of BERT-like networks."""

from pathlib import Path
from typing import Any

import numpy as np

from plagdet.arrays import Floats
from plagdet.encoders.integrity import parsing
from plagdet.errors import PlagdetError

# These two are named as in published exports, so that both kinds are read in one way.
TABLE = "embeddings.word_embeddings.weight_{}"
LAYER_OUTPUT = "/encoder/layer.{}/output/LayerNorm/Add_1_output_0"
TABLE_PARTS = "quantized", "scale", "zero_point"


class Graph:
    """Each method adds some nodes, and returns the name of their result."""

    def __init__(self, weights: dict[str, Any], epsilon: float) -> None:
        self.weights, self._epsilon = weights, epsilon
        self._nodes: list[Any] = []
        self._constants: dict[str, Any] = {}

    def embedded(self, places: Floats) -> str:
        """The pieces' vectors from the int8 table, with those of their places added."""
        values, *scaling = names = [TABLE.format(part) for part in TABLE_PARTS]
        self._constants |= {name: self.weights[name] for name in names}
        pieces = self.node("DequantizeLinear", self.node("Gather", values, "input_ids"), *scaling)
        length = self.node("Shape", "input_ids", start=1)
        used = self.node("Slice", places, np.zeros(1, np.int64), length)
        return self.normalised(pieces, used, "embeddings.LayerNorm")

    def normalised(self, x: str, skipped: str, name: str, result: str = "") -> str:
        affine = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        both = self.node("Add", x, skipped)
        return self.node("LayerNormalization", both, *affine, result=result, epsilon=self._epsilon)

    def node(self, kind: str, *inputs: Any, result: str = "", **attributes: Any) -> str:
        from onnx import helper

        own = f"node{len(self._nodes)}"
        names = [x if isinstance(x, str) else f"{own}.{n}" for n, x in enumerate(inputs)]
        self._constants |= {n: x for n, x in zip(names, inputs, strict=True) if n is not x}
        domain, _, operator = kind.rpartition(":")
        self._nodes.append(
            helper.make_node(operator, names, [result or own], domain=domain, **attributes)
        )
        return result or own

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


def parsed(network: Path) -> Any:
    import onnx  # half a second, which is why what is made from a network is kept

    with parsing(network):
        if not (model := onnx.load(network)).graph.node:  # an empty file parses
            raise EOFError
    return model


def embedding_tensors(network: Path) -> dict[str, Any]:
    from onnx.numpy_helper import to_array

    tensors = parsed(network).graph.initializer
    found = {own.name: to_array(own) for own in tensors if own.name.startswith("embeddings.")}
    if not all(TABLE.format(part) in found for part in TABLE_PARTS):
        raise PlagdetError(
            f"{network} has no int8 table of word pieces. Use a BERT-style export, or --vectors."
        )
    return found
