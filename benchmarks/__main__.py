"""Print the speed and accuracy tables, or only the parts that are named."""

import argparse
from pathlib import Path
from pkgutil import resolve_name

from benchmarks.speed.interfaces import INTERFACES
from benchmarks.speed.jobs import GROUPS, JOBS

USUAL = {
    "speed": "speed.run:measure",
    "cross-validated": "cross_validation:measure",
    "shipped": "accuracy:shipped",
    "languages": "languages:measure",
    "floor": "floor:check",
}
ONLY_BY_NAME = {
    "archive": "archive:measure",
    "rules": "rules:measure",
    "false-alarms": "cross_validation:store_false_alarms",
}
PARTS = USUAL | ONLY_BY_NAME

parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument("bench", type=Path, help="the benchmark's folder")
parser.add_argument(
    "parts", nargs="*", help=f"{', '.join(USUAL)}; and only by name: {', '.join(ONLY_BY_NAME)}"
)
speed = parser.add_argument_group("speed")
speed.add_argument(
    "--rows",
    nargs="+",
    default=[],
    choices=[*GROUPS, *JOBS],
    metavar="NAME",
    help="groups or rows. " + " ".join(f"{name}: {', '.join(g)}." for name, g in GROUPS.items()),
)
speed.add_argument("--through", nargs="+", default=[], choices=INTERFACES, help="only these")
speed.add_argument("--turns", type=int, metavar="N", help="runs to take each median from")
speed.add_argument("--scale", type=float, default=1, help="shrink the inputs, to try things out")
options = vars(parser.parse_args())
bench, parts = options.pop("bench"), options.pop("parts")
if unknown := set(parts) - PARTS.keys():
    parser.error(f"there is no part {unknown.pop()}")
for part in parts or USUAL:
    resolve_name(f"benchmarks.{PARTS[part]}")(bench, **(options if part == "speed" else {}))
