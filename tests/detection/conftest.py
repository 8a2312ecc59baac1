from importlib.resources import files
from pathlib import Path

import pytest

import plagdet
from plagdet.reading import Batch

CORPORA = Path(str(files("plagdet.corpora")))
INVOLVED = {"dmitri", "leo", "farah", "jonas", "imani"}


@pytest.fixture(scope="session")
def corpora():
    return CORPORA


@pytest.fixture(scope="session")
def essays():
    """Essays on one prompt that share no copied text."""
    paths = sorted((CORPORA / "class" / "essays").iterdir())
    return [path.read_text("utf-8") for path in paths if path.stem not in INVOLVED]


@pytest.fixture(scope="session")
def strangers():
    """Texts on eight different subjects."""
    return [path.read_text("utf-8") for path in sorted((CORPORA / "pairs" / "src").iterdir())]


@pytest.fixture(scope="session")
def paragraph():
    return (
        "The first lighthouse on the reef was finished in the winter of a difficult year, and its "
        "keepers did not expect it to stand. Supplies arrived fortnightly from a shop in the "
        "harbour, whose owner financed the boat that carried them. Each evening the senior keeper "
        "filtered the paraffin, polished the reflectors and recorded the weather in a register. "
        "When fog settled over the channel, a clockwork hammer struck the bell until morning"
    )


@pytest.fixture(scope="session")
def compare():
    def compare_texts(suspect, source, **options):
        texts = plagdet.Document.from_text(suspect, "a"), plagdet.Document.from_text(source, "b")
        return plagdet.compare(*texts, **options)

    return compare_texts


@pytest.fixture(scope="session")
def batch():
    def of(texts, prefix=""):
        return Batch(
            tuple(plagdet.Document.from_text(t, f"{prefix}{n}") for n, t in enumerate(texts))
        )

    return of
