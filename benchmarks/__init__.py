"""Accuracy and speed, measured on the benchmark's folder: `python -m benchmarks FOLDER`."""
