from itertools import groupby

import numpy as np
import pytest

from plagdet.adapting.encoders.masking import UNASKED, Masking, Pieces

OPEN, CLOSE, MASK, PAD = range(4)


def batches(spans):
    rng = np.random.default_rng(0)
    for _ in range(150):
        sentences = []
        for _ in range(32):
            starts = np.cumsum([1, *rng.choice([1, 1, 1, 2, 3], rng.integers(4, 46))]).tolist()
            ids = [OPEN, *rng.integers(4, 9000, starts[-1] - 1).tolist(), CLOSE]
            sentences.append(Pieces(ids, starts))
        yield sentences, Masking(MASK, PAD, np.arange(4, 9000), spans)(sentences, rng)


@pytest.mark.parametrize("spans", [False, True])
def test_15_percent_are_asked_and_of_those_80_masked_10_random_and_10_unchanged(spans):
    given, wanted, pieces = [], [], 0
    for sentences, batch in batches(spans):
        asked = batch["labels"] != UNASKED
        for row, (ids, _) in enumerate(sentences):
            restored = np.where(asked, batch["labels"], batch["input_ids"])[row]
            assert restored[batch["attention_mask"][row] == 1].tolist() == ids
            pieces += len(ids) - 2
        given += batch["input_ids"][asked].tolist()
        wanted += batch["labels"][asked].tolist()
    given, wanted = np.array(given), np.array(wanted)
    assert wanted.min() > PAD and not np.isin(given, [OPEN, CLOSE, PAD]).any()
    assert len(wanted) / pieces == pytest.approx(0.15, abs=0.003)
    assert (given == MASK).mean() == pytest.approx(0.8, abs=0.02)
    assert (given == wanted).mean() == pytest.approx(0.1, abs=0.015)


def test_spans_are_runs_of_whole_words():
    lengths = []
    for sentences, batch in batches(spans=True):
        for (_, starts), labels in zip(sentences, batch["labels"], strict=True):
            words = np.split(labels != UNASKED, starts)[1:-1]
            assert all(word.all() or not word.any() for word in words)
            lengths += [len(list(run)) for hidden, run in groupby(map(any, words)) if hidden]
    assert 2.5 < np.mean(lengths) < 3.5
