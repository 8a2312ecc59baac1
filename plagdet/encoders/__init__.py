"""Transformer encoders: running them through ONNX or PyTorch, downloading and exporting them."""
