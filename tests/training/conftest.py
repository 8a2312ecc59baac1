import shutil

import pytest

from plagdet.corpora import PAIRS
from plagdet.training.estimators import load_pairs

LABELLED = PAIRS.with_name("labelled.csv")


@pytest.fixture
def labelled():
    return LABELLED


@pytest.fixture(scope="session")
def analysed():
    """X, y and groups of the sample list of pairs."""
    return load_pairs(LABELLED, jobs=1)


@pytest.fixture
def samples(tmp_path):
    """A copy of all the sample corpora, to damage."""
    return shutil.copytree(PAIRS.parent, tmp_path / "samples")
