"""The files that word2vec, GloVe and fastText publish."""

import re
import struct
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator, Sequence
from functools import partial
from io import BytesIO
from itertools import takewhile
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import IO, Any

import numpy as np

from plagdet.arrays import Floats
from plagdet.embeddings.install_gensim import check_gensim
from plagdet.embeddings.letter_runs import LetterRuns
from plagdet.embeddings.vectors import Vectors
from plagdet.reading.limits import Refusal
from plagdet.text.words import match_key

_FASTTEXT = struct.pack("<i", 793712314)
_DICTIONARY = struct.Struct("<64x3i2q")  # after the settings: entries, words, labels, two totals
_AFTER_WORD = 10  # a zero byte, the word's count and its type
_HEADER = re.compile(rb"\s*(\d+)[ \t]+(\d+)[ \t\r]*\n")
_CONTROL_BYTE = re.compile(rb"[\x00-\x08]")  # floats are full of them
_REFUSED = {
    (b"PK", b"\x1f\x8b", b"BZh9", b"\xfd7zXZ"): "The file is compressed. Unpack it first.",
    (BOM_UTF16_LE, BOM_UTF16_BE): "The file is in UTF-16. Save it as UTF-8.",
    (b"\x80",): (
        "This is a Python pickle, which could run code. "
        "Ask for the vectors in word2vec's format (save_word2vec_format in gensim)."
    ),
}


def read_published(file: IO[bytes]) -> Vectors:
    head = file.read(4096)
    if head.startswith(_FASTTEXT):
        return _read_fasttext(_path(file))
    for signatures, reason in _REFUSED.items():
        if head.startswith(signatures):
            raise Refusal(reason)
    start = len(BOM_UTF8) * head.startswith(BOM_UTF8)
    header = _HEADER.match(head, start)
    file.seek(start)
    if header and _CONTROL_BYTE.search(head):
        file.seek(header.end())
        return _read_binary(file, int(header[1]), int(header[2]))
    words, matrix = _read_text(file, bool(header))
    if header and matrix.shape != (int(header[1]), int(header[2])):
        raise Refusal(
            f"Its first line promises {int(header[1]):,} words of {int(header[2])} numbers, but it "
            f"holds {len(words):,} of {matrix.shape[1]}. Download it again, or correct that line."
        )
    return _folded(words, matrix, "published")


def from_gensim(keyed: Any, method: str) -> Vectors:
    runs = None
    if getattr(keyed, "bucket", 0):
        runs = LetterRuns(keyed.vectors_ngrams, keyed.min_n, keyed.max_n)
    return _folded(keyed.index_to_key, keyed.vectors, method, runs)


def _folded(
    words: Sequence[str], matrix: Floats, method: str, runs: LetterRuns | None = None
) -> Vectors:
    """Of "Paris" and "paris" the first stays, since files list the commoner first."""
    rows: dict[str, int] = {}
    for row, word in enumerate(words):
        rows.setdefault(match_key(word), row)
    kept = matrix if len(rows) == len(matrix) else matrix[list(rows.values())]
    return Vectors(list(rows), kept, method, runs)


def _read_text(file: IO[bytes], has_header: bool) -> tuple[list[str], Floats]:
    """NumPy parses this faster than gensim, and notices a line that is too short."""
    words: list[str] = []
    line_number = 0

    def numbers() -> Iterator[bytes]:
        nonlocal line_number
        lines = ((number, line) for number, line in enumerate(file, 1) if line.strip())
        if has_header:
            next(lines)
        for line_number, line in lines:  # noqa: B007 (for the message)
            word, rest = line.split(maxsplit=1)  # as bytes, since words may hold Unicode spaces
            words.append(word.decode(errors="replace"))
            yield rest
        if not words:
            raise Refusal("The file holds no vectors. Download it again.")

    try:
        return words, np.loadtxt(numbers(), np.float32, comments=None, ndmin=2)
    except ValueError as error:
        raise Refusal(
            f"Line {line_number:,} is not a word and its numbers, parted by spaces. "
            "Give a word2vec, GloVe or fastText file, or download this one again."
        ) from error


def _read_binary(file: IO[bytes], count: int, width: int) -> Vectors:
    """After the header, each word is followed by a space and its float32s."""
    words, numbers = [], bytearray()
    for _ in range(count):
        word = b"".join(takewhile(lambda byte: byte != b" ", iter(partial(file.read, 1), b"")))
        words.append(word.lstrip(b"\n").decode(errors="replace"))
        if len(row := file.read(4 * width)) < max(4 * width, 1):
            raise EOFError
        numbers += row
    return _folded(words, np.frombuffer(numbers, "<f4").reshape(count, width), "published")


def _read_fasttext(path: str) -> Vectors:
    check_gensim("A fastText model")
    from gensim.models.fasttext import load_facebook_vectors

    # gensim would read on for ever in a model that ends inside its dictionary.
    with Path(path).open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as model:
        entries, _, labels, *_ = _DICTIONARY.unpack_from(model)
        position = _DICTIONARY.size
        for _ in range(entries):
            if (end := model.find(b"\0", position)) < 0:
                raise EOFError
            position = end + _AFTER_WORD
    if labels:
        raise Refusal("This is a fastText classifier. Give its .vec file instead.")
    return from_gensim(load_facebook_vectors(path), "fasttext")


def _path(file: IO[bytes]) -> str:
    """Absolute, because gensim would take some other names for addresses to fetch."""
    if isinstance(file, BytesIO):
        raise Refusal(
            "A fastText model is read from disk only. Run 'plagdet vectors convert' on it."
        )
    return str(Path(file.name).absolute())
