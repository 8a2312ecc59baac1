"""The model file: JSON, with named weights for each subset of the feature sets."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from os import PathLike
from pathlib import Path

from plagdet.detection.maxent import Maxent
from plagdet.errors import PlagdetError

FORMAT = 1
SHIPPED = Path(__file__).parent / "data" / "default.json"


@dataclass(frozen=True)
class Steps:
    """A maxent for each decision, in the order in which they are taken."""

    link: Maxent
    join: Maxent
    edge: Maxent
    trim: Maxent
    passage: Maxent


@dataclass(frozen=True)
class Model:
    encoder: str
    subsets: dict[tuple[str, ...], Steps]
    name: str = ""

    def steps(self, sets: tuple[str, ...]) -> Steps:
        if sets not in self.subsets:
            raise PlagdetError(
                f"The model {self.name} was not fitted for {','.join(sets)}. "
                "Choose other features, or train a model for these."
            )
        return self.subsets[sets]

    def to_json(self) -> str:
        """A line for each subset."""
        head = json.dumps({"format": FORMAT, "encoder": self.encoder}).removesuffix("}")
        lines = (
            f'"{",".join(sets)}": {json.dumps(asdict(steps), separators=(",", ":"))}'
            for sets, steps in self.subsets.items()
        )
        return head + ', "subsets": {\n' + ",\n".join(lines) + "\n}}\n"


def load_model(path: str | PathLike[str] | None = None) -> Model:
    if path is None:
        return _shipped()
    try:
        return parse_model(Path(path).read_bytes(), Path(path).name)
    except OSError as error:
        raise PlagdetError(f"{path}: {error.strerror}. Check the model's path.") from error


@cache
def _shipped() -> Model:
    return parse_model(SHIPPED.read_bytes(), "default")


def parse_model(raw: bytes, name: str) -> Model:
    def numbers(table: dict[str, list[float]]) -> dict[str, tuple[float, float]]:
        return {key: (float(alone), float(in_class)) for key, (alone, in_class) in table.items()}

    def maxent(stored: dict[str, dict[str, list[float]]]) -> Maxent:
        return Maxent(numbers(stored["weights"]), numbers(stored["biases"]))

    try:
        stored = json.loads(raw, parse_constant=int)  # int refuses NaN and Infinity
        if stored["format"] > FORMAT:
            raise PlagdetError(f"{name} was made by a newer plagdet. Upgrade to use it.")
        subsets = {
            tuple(sets.split(",")): Steps(**{step: maxent(m) for step, m in steps.items()})
            for sets, steps in stored["subsets"].items()
        }
        return Model(str(stored["encoder"]), subsets, name)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise PlagdetError(
            f"{name} is damaged or not a plagdet model. Make one with plagdet train."
        ) from error
