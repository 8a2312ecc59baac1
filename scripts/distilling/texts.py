"""The sentences that the small encoder learns from, as piece ids.

    python -m scripts.distilling.texts BENCH NLTK_CORPORA OUT.npz

None is in a corpus that accuracy is measured on.
"""

import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase

import numpy as np

from benchmarks import subjects
from plagdet.encoders.download import model_file
from plagdet.encoders.pieces import Splitter
from plagdet.encoders.pins import DEFAULT_AS_ONNX
from plagdet.features.collection import Collection
from plagdet.text.document import Document

_PLAIN = (
    "abc/*.txt",
    "europarl_raw/english/*.en",
    "gutenberg/*.txt",
    "inaugural/*.txt",
    "movie_reviews/*/*.txt",
    "state_union/*.txt",
    "webtext/*.txt",
)
_MISSPELT = 0.015  # of the words, since published prose has none of a pupil's slips


def documents(bench: Path, corpora: Path) -> Iterator[Document]:
    for folder in subjects.fitted(bench):
        yield from folder.documents * 2  # they are closest to what students write about
    for pattern in _PLAIN:
        for file in sorted(corpora.glob(pattern)):
            yield Document.from_text(file.read_text("latin-1"), file.name)
    for file in sorted(corpora.glob("masc_tagged/*/*.txt")):
        untagged = re.sub(r"_\S+", "", file.read_text("utf-8", "ignore"))
        yield Document.from_text(re.sub(" (?=n't|'[a-z])", "", untagged), file.name)
    for file in sorted(corpora.glob("wordnet/data.*")):
        glosses = re.findall(r"\| (.*)", file.read_text("latin-1"))
        yield Document.from_text("\n\n".join(glosses), file.name)


def misspelt(word: str, chance: random.Random) -> str:
    if len(word) < 4 or chance.random() > 2 * _MISSPELT:  # half of all words are too short
        return word
    at, letter = chance.randrange(1, len(word) - 1), chance.choice(ascii_lowercase)
    pair = word[at : at + 2]
    slip = chance.choice([pair[1], pair[::-1], pair[0] + pair, letter + pair[1]])
    return word[:at] + slip + word[at + 2 :]


def main(bench: Path, corpora: Path, out: Path) -> None:
    splitter = Splitter(model_file(DEFAULT_AS_ONNX, "tokenizer.json").read_text("utf-8"))
    chance, sentences = random.Random(0), []
    for document in documents(bench, corpora):
        if len(document.words):
            keys = Collection([document]).sentence_keys
            sentences += splitter.sentences([[misspelt(w, chance) for w in s] for s in keys])[0]
    chance.shuffle(sentences)
    np.savez_compressed(out, pieces=np.concatenate(sentences).astype(np.uint16))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
