"""The model file: JSON, with named weights for each subset of the feature sets."""

import hashlib
import json
from dataclasses import asdict, dataclass, replace
from functools import cache
from os import PathLike
from pathlib import Path

from plagdet.detection.maxent import Maxent
from plagdet.encoders.loading import weights_hash
from plagdet.errors import PlagdetError
from plagdet.features.sets import chosen_sets

FORMAT = 1
SHIPPED = Path(__file__).parent / "data"


@dataclass(frozen=True)
class Steps:
    """A maxent for each decision, in the order in which they are taken."""

    link: Maxent
    join: Maxent
    edge: Maxent
    trim: Maxent
    screen: Maxent
    passage: Maxent


@dataclass(frozen=True)
class VectorsFile:
    """The user's own static vectors that a model was fitted with."""

    path: Path
    sha256: str

    @classmethod
    def of(cls, path: Path) -> "VectorsFile":
        try:
            with path.open("rb") as file:
                return cls(path.resolve(), hashlib.file_digest(file, "sha256").hexdigest())
        except OSError as error:
            raise PlagdetError(f"{path}: {error.strerror}. Check the vectors' path.") from error

    def found(self, beside: Path) -> "VectorsFile":
        """The same vectors, where they were or beside the model, as when both were handed on."""
        for place in (beside / self.path.name, self.path):
            if place.is_file() and (found := VectorsFile.of(place)).sha256 == self.sha256:
                return found
        raise PlagdetError(
            f"The model needs the vectors {self.path.name}, which are missing or have changed. "
            "Put the original beside the model, or train again."
        )


@dataclass(frozen=True)
class Model:
    encoder: str
    subsets: dict[tuple[str, ...], Steps]
    vectors: VectorsFile | None = None
    name: str = ""
    languages: tuple[str, ...] = ("en",)
    """Those of the texts that it was fitted on."""
    encoder_sha256: str | None = None
    """That of the encoder's weights, if they are in a folder and so may change."""

    def steps(self, sets: tuple[str, ...]) -> Steps:
        if sets not in self.subsets:
            raise PlagdetError(
                f"The model {self.name} was not fitted for {','.join(sets)}. "
                "Choose other features, or train a model for these."
            )
        return self.subsets[sets]

    def rung_below(self, sets: tuple[str, ...]) -> Maxent | None:
        """What judges passages by these sets without the encoder's, if it is among them."""
        below = self.subsets.get(sets[:-1]) if sets[-1] == "contextual" else None
        return below.passage if below else None

    @property
    def sets(self) -> tuple[str, ...]:
        """The most feature sets that it was fitted for."""
        return max(self.subsets, key=len)

    def to_json(self) -> str:
        """A line for each subset."""
        vectors = asdict(self.vectors) if self.vectors else None
        head = json.dumps(
            {
                "format": FORMAT,
                "encoder": self.encoder,
                "encoder_sha256": self.encoder_sha256,
                "vectors": vectors,
                "languages": self.languages,
            },
            default=Path.as_posix,
        )
        lines = (
            f'"{",".join(sets)}": {json.dumps(asdict(steps), separators=(",", ":"))}'
            for sets, steps in self.subsets.items()
        )
        return head.removesuffix("}") + ', "subsets": {\n' + ",\n".join(lines) + "\n}}\n"


def load_model(path: str | PathLike[str] | None = None) -> Model:
    if path is None:
        return shipped("default")
    try:
        model = parse_model(Path(path).read_bytes(), Path(path).name)
    except OSError as error:
        raise PlagdetError(f"{path}: {error.strerror}. Check the model's path.") from error
    if model.encoder_sha256 and weights_hash(model.encoder) != model.encoder_sha256:
        raise PlagdetError(
            f"{model.name} was fitted for the encoder {model.encoder}, which is missing or has "
            "changed. Put the original back, or train again."
        )
    return replace(model, vectors=model.vectors.found(Path(path).parent) if model.vectors else None)


@cache
def shipped(name: str) -> Model:
    return parse_model((SHIPPED / f"{name}.json").read_bytes(), name)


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
            chosen_sets(sets.split(",")): Steps(**{step: maxent(m) for step, m in steps.items()})
            for sets, steps in stored["subsets"].items()
        }
        if not subsets:
            raise ValueError("no weights")
        file = stored["vectors"]
        vectors = VectorsFile(Path(file["path"]), str(file["sha256"])) if file else None
        languages = tuple(map(str, stored["languages"]))
        return Model(
            str(stored["encoder"]), subsets, vectors, name, languages, stored.get("encoder_sha256")
        )
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise PlagdetError(
            f"{name} is damaged or not a plagdet model. Make one with plagdet train."
        ) from error
