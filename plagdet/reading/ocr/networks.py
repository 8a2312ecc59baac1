"""The two networks in RapidOCR's wheel: one finds lines of text, and one reads a line."""

import os
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import onnx
import rapidocr
from numpy.typing import NDArray
from onnx.helper import make_graph, make_node, make_opsetid
from onnx.numpy_helper import from_array, to_array
from rapidocr.ch_ppocr_det.utils import DBPostProcess

type Pixels = NDArray[np.uint8]
"""Rows × columns, in grey."""
type Corners = NDArray[np.float32]
"""Lines × 4 × (x, y), clockwise from the top left."""

LINE_HEIGHT = 32
"""It was trained on 48. Print is read as well at 32, in two thirds of the time."""

_MODELS = Path(rapidocr.__file__).with_name("models")
_FEWEST_CHANNELS = 96  # narrower layers gain nothing from int8
_ALPHABET = 10_000  # only the last layer is wider
_DOMAIN = "com.microsoft"  # ONNX Runtime's own operators

cv2.setNumThreads(0)  # files are read side by side, each on one core


class Reading(NamedTuple):
    text: str
    confidence: float


def find_lines(pixels: Pixels, scale: float) -> Corners:
    """Looks at the picture at this scale, and answers in its own pixels."""
    height, width = (max(round(side * scale / 32), 1) * 32 for side in pixels.shape)
    heat = _run(_finder(), pixels, width, height)
    outline = DBPostProcess(box_thresh=0.5, unclip_ratio=1.6, use_dilation=True)
    return np.asarray(outline(heat, pixels.shape)[0], np.float32).reshape(-1, 4, 2)


def read_line(pixels: Pixels, width: int) -> Reading:
    """Reads the line stretched to this width, which decides the cost."""
    session, alphabet = _reader()
    odds = _run(session, pixels, max(width, LINE_HEIGHT), LINE_HEIGHT)[0]  # steps × alphabet
    best = odds.argmax(axis=1)
    steps = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))  # CTC decoding
    text = "".join(alphabet[letter] for letter in best[steps]).strip()
    return Reading(text, float(odds[steps, best[steps]].mean()) if text else 0.0)


def _run(session: Any, pixels: Pixels, width: int, height: int) -> Any:
    method = cv2.INTER_AREA if height < pixels.shape[0] else cv2.INTER_CUBIC
    plane = cv2.resize(pixels, (width, height), interpolation=method).astype(np.float32) / 127.5 - 1
    return session.run(None, {"x": np.stack([plane] * 3)[None]})[0]


@cache
def _finder() -> Any:
    return _session((_MODELS / "PP-OCRv6_det_small.onnx").read_bytes())


@cache
def _reader() -> tuple[Any, list[str]]:
    model = onnx.load(_MODELS / "PP-OCRv6_rec_small.onnx")
    _lower(model.graph)
    _quantise(model.graph)
    model.opset_import.append(make_opsetid(_DOMAIN, 1))
    letters = next(entry.value for entry in model.metadata_props if entry.key == "character")
    return _session(model.SerializeToString()), ["", *letters.splitlines(), " "]


def _session(model: bytes) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import; on by default
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # no two inputs have one size
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


def _lower(graph: onnx.GraphProto) -> None:
    """Only the input and the last pooling depend on a line's height."""
    graph.input[0].type.tensor_type.shape.dim[2].dim_value = LINE_HEIGHT
    del graph.value_info[:]
    [pooling] = (node for node in graph.node if node.op_type == "AveragePool")
    for setting in pooling.attribute:
        if setting.name in ("kernel_shape", "strides"):
            setting.ints[0] = LINE_HEIGHT // 16


def _quantise(graph: onnx.GraphProto) -> None:
    """Wide 1×1 convolutions and the last layer take most of the time. They become int8."""
    tensors = {tensor.name: tensor for tensor in graph.initializer}

    def product(source: str, weights: NDArray[np.float32], result: str) -> onnx.NodeProto:
        scales = np.abs(weights).max(axis=0) / 63 + 1e-12  # 8 bits would overflow on AVX2
        factors: dict[str, NDArray[Any]] = {
            f"{result}.weights": np.round(weights / scales).astype(np.int8),
            f"{result}.scales": scales,
        }
        tensors.update({name: from_array(values, name) for name, values in factors.items()})
        return make_node("DynamicQuantizeMatMul", [source, *factors], [result], domain=_DOMAIN)

    nodes = []
    for node in graph.node:
        kernel = tensors.get(node.input[1]) if len(node.input) == 2 else None
        shape, name = kernel.dims if kernel else [], node.output[0]
        if node.op_type == "Conv" and shape[2:] == [1, 1] and min(shape[:2]) >= _FEWEST_CHANNELS:
            weights = to_array(tensors.pop(node.input[1]))[:, :, 0, 0].T
            nodes += [
                make_node("Transpose", node.input[:1], [f"{name}.in"], perm=[0, 2, 3, 1]),
                product(f"{name}.in", weights, f"{name}.out"),
                make_node("Transpose", [f"{name}.out"], [name], perm=[0, 3, 1, 2]),
            ]
        elif node.op_type == "MatMul" and max(shape, default=0) > _ALPHABET:
            nodes.append(product(node.input[0], to_array(tensors.pop(node.input[1])), name))
        else:
            nodes.append(node)
    graph.CopyFrom(make_graph(nodes, graph.name, graph.input, graph.output, [*tensors.values()]))
