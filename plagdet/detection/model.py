"""The model file: JSON, with named weights for each subset of the feature sets."""

import hashlib
import json
from dataclasses import asdict, dataclass, replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, get_args

from plagdet.detection.maxent import Maxent, Steps
from plagdet.detection.stages import STAGES
from plagdet.encoders.loading import MULTILINGUAL_ENCODER, weights_hash
from plagdet.errors import PlagdetError
from plagdet.features.sets import Sets, chosen_sets, uses_encoder
from plagdet.results import FalseAlarms, Situation

FORMAT = 3
_NEEDED = {stage.name for stage in STAGES if not stage.is_optional}
SHIPPED = Path(__file__).parent / "data"


@dataclass(frozen=True)
class VectorsFile:
    """The user's own static vectors that a model was fitted with."""

    path: Path
    sha256: str

    @classmethod
    def of(cls, path: Path) -> VectorsFile:
        try:
            with path.open("rb") as file:
                return cls(path.resolve(), hashlib.file_digest(file, "sha256").hexdigest())
        except OSError as error:
            raise PlagdetError(f"{path}: {error.strerror}. Check the vectors' path.") from error

    def found(self, beside: Path) -> VectorsFile:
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
    subsets: dict[Sets, Steps]
    vectors: VectorsFile | None = None
    name: str = ""
    languages: tuple[str, ...] = ("en",)
    """Those of the texts that it was fitted on."""
    encoder_sha256: str | None = None
    """That of the encoder's weights, if they are in a folder and so may change."""
    false_alarms: tuple[FalseAlarms, ...] = ()
    """Measured with all its feature sets, on English texts."""

    def steps(self, sets: Sets) -> Steps:
        if sets not in self.subsets:
            raise PlagdetError(
                f"The model {self.name} was not fitted for {','.join(sets)}. "
                "Choose other features, or train a model for these."
            )
        return self.subsets[sets]

    def reads_as(self, other: Model, sets: Sets) -> bool:
        """Whether these feature sets give both models the same features."""
        same = (self.encoder, self.vectors) == (other.encoder, other.vectors)
        return same or not uses_encoder(sets)

    @property
    def sets(self) -> Sets:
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
                "false_alarms": [asdict(rate) for rate in self.false_alarms],
            },
            default=Path.as_posix,
        )
        lines = (
            f'"{",".join(sets)}": {json.dumps(steps, default=_stored, separators=(",", ":"))}'
            for sets, steps in self.subsets.items()
        )
        return head.removesuffix("}") + ', "subsets": {\n' + ",\n".join(lines) + "\n}}\n"


def _stored(maxent: Maxent) -> dict[str, Any]:
    return {"weights": maxent.weights, "biases": maxent.biases}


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
    return parse_model((SHIPPED / f"{name}.json").read_bytes(), name, is_users=name != "default")


def completed(steps: Steps, sets: Sets) -> Steps:
    """With the shipped maxents for the stages that were not fitted, and that use no encoder."""
    default = shipped("default")
    nearest = max((own for own in default.subsets if set(own) <= set(sets)), key=len, default=None)
    usual = default.subsets[nearest] if nearest else {}
    return {s.name: usual[s.name] for s in STAGES if s.is_portable and s.name in usual} | steps


def shipped_for(encoder: str, sets: Sets) -> Model:
    """The shipped model for that encoder if these sets use one, and otherwise the English one."""
    is_multilingual = encoder == MULTILINGUAL_ENCODER and uses_encoder(sets)
    return shipped("multilingual" if is_multilingual else "default")


def parse_model(raw: bytes, name: str, is_users: bool = True) -> Model:
    def numbers(table: dict[str, list[float]]) -> dict[str, tuple[float, float]]:
        return {key: (float(alone), float(in_class)) for key, (alone, in_class) in table.items()}

    def maxent(stored: dict[str, dict[str, list[float]]]) -> Maxent:
        return Maxent(numbers(stored["weights"]), numbers(stored["biases"]))

    try:
        stored = json.loads(raw, parse_constant=int)  # int refuses NaN and Infinity
        if stored["format"] > FORMAT:
            raise PlagdetError(f"{name} was made by a newer plagdet. Upgrade to use it.")
        subsets = {
            chosen_sets(sets.split(",")): {step: maxent(m) for step, m in steps.items()}
            for sets, steps in stored["subsets"].items()
        }
        if not subsets or any(_NEEDED - steps.keys() for steps in subsets.values()):
            raise ValueError("missing weights")
        if is_users:
            subsets = {sets: completed(steps, sets) for sets, steps in subsets.items()}
        file = stored["vectors"]
        vectors = VectorsFile(Path(file["path"]), str(file["sha256"])) if file else None
        languages = tuple(map(str, stored["languages"]))
        encoder, sha256 = str(stored["encoder"]), stored.get("encoder_sha256")
        rates = tuple(map(_false_alarms, stored.get("false_alarms", ())))
        return Model(encoder, subsets, vectors, name, languages, sha256, rates)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise PlagdetError(
            f"{name} is damaged or not a plagdet model. Make one with plagdet train."
        ) from error


def _false_alarms(stored: dict[str, Any]) -> FalseAlarms:
    thresholds, flagged = (
        tuple(map(float, stored["thresholds"])),
        tuple(map(int, stored["flagged"])),
    )
    if stored["kind"] not in get_args(Situation) or len(thresholds) != len(flagged):
        raise ValueError("not a rate of false alarms")
    return FalseAlarms(stored["kind"], int(stored["pairs"]), thresholds, flagged)
