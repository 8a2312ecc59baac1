"""The exact files of the built-in encoders. The shipped weights were fitted on these bytes."""

from typing import NamedTuple

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
DEFAULT_AS_ONNX = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class Pin(NamedTuple):
    size: int
    sha256: str


REVISIONS = {
    DEFAULT_ENCODER: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    DEFAULT_AS_ONNX: "751bff37182d3f1213fa05d7196b954e230abad9",
    MULTILINGUAL_ENCODER: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
PINS = {
    DEFAULT_ENCODER: {
        "config.json": Pin(612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"),
        "tokenizer.json": Pin(
            466_247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"
        ),
        "model.safetensors": Pin(
            90_868_376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"
        ),
    },
    DEFAULT_AS_ONNX: {
        "tokenizer.json": Pin(
            711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
        ),
        "onnx/model_quantized.onnx": Pin(
            22_972_370, "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
        ),
    },
    MULTILINGUAL_ENCODER: {
        "config.json": Pin(645, "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"),
        "tokenizer.json": Pin(
            9_081_518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"
        ),
        "model.safetensors": Pin(
            470_641_600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"
        ),
    },
}
