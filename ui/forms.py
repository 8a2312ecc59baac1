"""What a user has entered. The server holds it, since a page forgets it on the way to the next."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from plagdet.features.resources import Known
from plagdet.reading.submissions.batch import AlreadyRead
from plagdet.text.document import Document


class Upload(NamedTuple):
    name: str
    content: bytes


def uploads(*paths: Path) -> tuple[Upload, ...]:
    return tuple(Upload(path.name, path.read_bytes()) for path in paths)


@dataclass
class Analysed:
    """What is known of a form's texts already, so that checking again is quick."""

    sentences: Known = field(default_factory=dict)
    batches: AlreadyRead = field(default_factory=dict)
    files: dict[Upload, Document] = field(default_factory=dict)


@dataclass
class Form:
    """Two are equal if the same is entered in them."""

    values: dict[str, Any] = field(default_factory=dict)
    """A field that is as it began has no entry."""
    key: str = field(default_factory=lambda: uuid4().hex, compare=False)
    """Keeps this form's widgets apart from another's."""
    analysed: Analysed = field(default_factory=Analysed, compare=False)
    replaced: dict[str, tuple[Upload, ...]] = field(default_factory=dict, compare=False)
    """For each field, the files that gave way to namesakes in its last drop."""
    is_cleared: bool = field(default=False, compare=False)

    def get(self, name: str, default: Any = None) -> Any:
        return self.values.get(name, default)

    def set(self, name: str, value: Any, default: Any = None) -> None:
        if value == default:
            self.values.pop(name, None)
        else:
            self.values[name] = value

    def files(self, name: str) -> tuple[Upload, ...]:
        return tuple(self.get(name, ()))

    def add(self, name: str, new: Iterable[Upload]) -> None:
        """A file takes the place of one with its name."""
        added = tuple(new)
        names = {file.name for file in added}
        namesakes = [file for file in self.files(name) if file.name in names]
        self.remove(name, namesakes)
        self.set(name, self.files(name) + added, ())
        self.replaced[name] = tuple(file for file in namesakes if file not in added)

    def keep_both(self, name: str) -> None:
        self.set(name, self.replaced.pop(name, ()) + self.files(name), ())

    def remove(self, name: str, files: Iterable[Upload]) -> None:
        gone = set(map(id, files))  # two uploads can be alike
        self.set(name, tuple(file for file in self.files(name) if id(file) not in gone), ())
        self.replaced.pop(name, None)

    def copy(self) -> Form:
        """For a job, whose inputs must not change under it."""
        return replace(self, values=dict(self.values), replaced={})

    def clear(self) -> None:
        self.values, self.analysed, self.replaced, self.is_cleared = {}, Analysed(), {}, True
