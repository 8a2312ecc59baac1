"""Vector files. Ours is a NumPy archive of plain arrays: quick to load, and nothing in it runs."""

import os
from io import BytesIO
from pathlib import Path
from typing import IO, Any

import numpy as np
from scipy import sparse

from plagdet.embeddings.letter_runs import LetterRuns
from plagdet.embeddings.published import read_published
from plagdet.embeddings.vectors import Vectors
from plagdet.errors import PlagdetError, UnreadableError
from plagdet.reading import limits
from plagdet.saving import replacing, writing

VERSION = 1
_SPARSE_PARTS = ("data", "indices", "indptr")
_DAMAGED = (
    "The file is damaged, or holds no word vectors. "
    "Download it again, or make one with 'plagdet vectors train'."
)
_TOO_LARGE = "The vectors are too large for this computer's memory, or damaged. Take smaller ones."
_NEWER = "The file is from a newer version of plagdet. Upgrade, or train the vectors again."
NOT_DENSE = "word2vec's formats cannot hold sparse vectors. Choose a name that ends in .npz."


def load_vectors(file: str | os.PathLike[str] | bytes, name: str = "vectors") -> Vectors:
    """Read our own format, or a published word2vec, GloVe or fastText file, by its content."""
    if not isinstance(file, bytes):
        name = str(file)
    with limits.refusals_of(name):
        opened = BytesIO(file) if isinstance(file, bytes) else Path(file).open("rb")  # noqa: SIM115
    try:
        with opened:
            ours = opened.read(41)[30:] == b"plagdet.npy"  # the name of a ZIP's first member
            opened.seek(0)
            return _checked(_read_arrays(opened) if ours else read_published(opened))
    except limits.Refusal as refusal:
        raise UnreadableError(name, str(refusal)) from refusal
    except PlagdetError:
        raise
    except MemoryError as error:
        raise UnreadableError(name, _TOO_LARGE) from error
    except Exception as error:  # zipfile, NumPy, SciPy and gensim each have their own
        raise UnreadableError(name, _DAMAGED) from error


def save_vectors(vectors: Vectors, path: str | os.PathLike[str]) -> None:
    """Write word2vec's format to a name that ends in .bin, .txt or .vec, and else our own."""
    with writing(path), replacing(path) as file:
        write_vectors(vectors, file, path)


def write_vectors(vectors: Vectors, file: IO[bytes], name: str | os.PathLike[str]) -> None:
    """In the format that the name asks for."""
    if not is_word2vec_name(name):
        _write_arrays(vectors, file)
    elif vectors.is_sparse:
        raise PlagdetError(NOT_DENSE)
    else:
        _write_word2vec(vectors, file, binary=Path(name).suffix.lower() == ".bin")


def is_word2vec_name(path: str | os.PathLike[str]) -> bool:
    return Path(path).suffix.lower() in (".bin", ".txt", ".vec")


def _write_word2vec(vectors: Vectors, file: IO[bytes], binary: bool) -> None:
    file.write(f"{len(vectors)} {vectors.width}\n".encode())
    digits = b" %.9g" * vectors.width  # as many as a float32 needs to come back the same
    for word, row in zip(vectors.words, vectors.matrix, strict=True):
        numbers = b" " + row.astype("<f4").tobytes() if binary else digits % tuple(row.tolist())
        file.write(word.replace(" ", "_").encode() + numbers + b"\n")


def _write_arrays(vectors: Vectors, file: IO[bytes]) -> None:
    arrays: dict[str, Any] = {
        "plagdet": VERSION,
        "method": vectors.method,
        "words": np.frombuffer("\n".join(vectors.words).encode(), np.uint8),
    }
    if vectors.is_sparse:
        arrays |= {part: getattr(vectors.matrix, part) for part in (*_SPARSE_PARTS, "shape")}
    else:
        arrays["matrix"] = vectors.matrix
    if isinstance(runs := vectors.compose, LetterRuns):
        arrays |= {"buckets": runs.buckets, "run_lengths": [runs.shortest, runs.longest]}
    np.savez(file, **arrays)


def _read_arrays(file: IO[bytes]) -> Vectors:
    with np.load(file, allow_pickle=False) as arrays:
        if arrays["plagdet"] > VERSION:
            raise limits.Refusal(_NEWER)
        runs = None
        if "matrix" in arrays:
            matrix = arrays["matrix"]
            if "buckets" in arrays:
                runs = LetterRuns(arrays["buckets"], *map(int, arrays["run_lengths"]))
        else:
            parts = tuple(arrays[part] for part in _SPARSE_PARTS)
            matrix = sparse.csr_array(parts, tuple(arrays["shape"]))
            matrix.check_format(full_check=True)  # SciPy's C code trusts the indices
        words = arrays["words"].tobytes().decode().split("\n")
        return Vectors(words, matrix, str(arrays["method"]), runs)


def _checked(vectors: Vectors) -> Vectors:
    matrix = vectors.matrix
    numbers = [matrix.data if isinstance(matrix, sparse.csr_array) else matrix]
    shaped = vectors.width > 0 and matrix.shape == (len(vectors), vectors.width)
    if isinstance(runs := vectors.compose, LetterRuns):
        numbers.append(runs.buckets)
        shaped &= runs.buckets.shape[1:] == (vectors.width,) and runs.buckets.size > 0
        shaped &= runs.shortest >= 0
    if not (shaped and len(vectors) and all(np.isfinite(part).all() for part in numbers)):
        raise limits.Refusal(_DAMAGED)
    return vectors
