import pytest

from plagdet.adapting.synthesis.layout import save_corpus
from plagdet.adapting.synthesis.pairs import synthesize
from plagdet.corpora import PAIRS
from plagdet.reading import read_batch


@pytest.fixture(scope="session")
def documents():
    folders = PAIRS.parent / "class/essays", PAIRS / "src", PAIRS.parent / "ladder"
    return [document for folder in folders for document in read_batch(folder).documents]


@pytest.fixture(scope="session")
def made(documents):
    return synthesize(documents, pairs=90, rewriters=["verbatim", "synonyms"])


@pytest.fixture(scope="session")
def corpus(made, tmp_path_factory):
    save_corpus(made, folder := tmp_path_factory.mktemp("corpus") / "ours")
    return folder
