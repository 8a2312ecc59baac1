"""Print the accuracy tables and the speed ratios, or only the parts that are named."""

import argparse
from pathlib import Path

from benchmarks import accuracy, floor, speed

PARTS = {
    "speed": speed.compare_with_recipe,  # first: a child inherits this process's peak memory
    "cross-validated": accuracy.cross_validated,
    "shipped": accuracy.shipped,
    "floor": floor.check,
}

parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument("bench", type=Path, help="the benchmark's folder")
parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
arguments = parser.parse_args()
if unknown := set(arguments.parts) - PARTS.keys():
    parser.error(f"there is no part {unknown.pop()}")
for part in arguments.parts or PARTS:
    PARTS[part](arguments.bench)
