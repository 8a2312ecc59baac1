import os
import subprocess
import sys

import numpy as np

from plagdet.arrays import unit
from plagdet.embeddings.encoders import DEFAULT_ENCODER, TorchEncoder, load_encoder
from plagdet.embeddings.hub import model_file

SENTENCES = [["the", "keeper", "polished", "reflectors"], ["fog", "settled", "unaccountably"]]
COMPARE = [sys.executable, "-m", "plagdet.cli", "compare", "a.txt", "a.txt"]


def test_the_int8_encoder_agrees_with_sentence_transformers():
    fast, full = load_encoder(), TorchEncoder(DEFAULT_ENCODER)
    for ours, theirs in zip(fast.encode(SENTENCES), full.encode(SENTENCES), strict=True):
        assert (unit(ours) * unit(theirs)).sum(axis=1).min() > 0.93
    ours, theirs = (unit(encoder.static_vectors(SENTENCES[0])) for encoder in (fast, full))
    assert (ours * theirs).sum(axis=1).min() > 0.99


def test_a_sentences_vectors_do_not_depend_on_its_neighbours():
    (alone,) = load_encoder().encode(SENTENCES[:1])
    assert np.array_equal(alone, next(load_encoder().encode(SENTENCES, jobs=2)))


def test_every_word_of_a_sentence_of_monsters_gets_a_vector():
    (vectors,) = load_encoder().encode([["zq" * 45] * 44 + ["\ufffd"]])
    assert len(vectors) == 45 and vectors.any(axis=1).all()


def test_without_network_or_model_the_error_names_two_ways_on_and_both_work(tmp_path):
    (tmp_path / "a.txt").write_text("The keeper of the light wrote down the weather. " * 3)
    offline = os.environ | {"HF_HOME": str(tmp_path / "empty"), "HF_HUB_OFFLINE": "1"}
    offline.pop("HF_HUB_CACHE", None)

    def run(*options, **variables):
        command, environment = [*COMPARE, *options], offline | variables
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    refused = run()
    assert refused.returncode == 1 and len(refused.stderr.splitlines()) == 1
    assert "PLAGDET_ENCODER" in refused.stderr and "words,ngrams,synonyms" in refused.stderr
    assert run("--features", "words,ngrams,synonyms").returncode == 0
    load_encoder()
    folder = model_file("Xenova/all-MiniLM-L6-v2", "tokenizer.json").parent
    assert run(PLAGDET_ENCODER=str(folder)).returncode == 0
