import socket
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import load_file

from plagdet.adapting import devices, pretrained
from plagdet.adapting.encoders import running
from plagdet.adapting.encoders.finetuning import finetune
from plagdet.adapting.encoders.pretraining import pretrain
from plagdet.adapting.encoders.training_config import Settings
from plagdet.adapting.encoders.triplets import triplets_of
from plagdet.adapting.sentences import for_encoder, sentences_of
from plagdet.arrays import unit
from plagdet.corpora import PAIRS
from plagdet.encoders.loading import load_encoder
from plagdet.encoders.onnx_encoder import OnnxEncoder
from plagdet.encoders.torch_encoder import TorchEncoder
from plagdet.errors import PlagdetError
from plagdet.text.document import Document
from plagdet.training.corpora.loading import load_corpus
from plagdet.training.train import HELD_OUT

SCRATCH = Settings(start=None, steps=6)


@pytest.fixture(scope="module")
def small(documents, tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoders") / "small"
    return folder, pretrain(documents, folder, replace(SCRATCH, steps=120, learning_rate=3e-3))


@pytest.fixture(params=["pretrain", "finetune"])
def job(request, documents, corpus, small):
    """Either kind of training, given where to write and how to show progress."""
    if request.param == "pretrain":
        return lambda out, *progress: pretrain(documents, out, SCRATCH, *progress)
    return lambda out, *progress: finetune(corpus, out, Settings(str(small[0]), steps=6), *progress)


def interrupt_after(step):
    def progress(stage, done, total):
        if stage in ("Pretraining", "Fine-tuning") and done == step:
            raise KeyboardInterrupt

    return progress


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_pretraining_lowers_the_loss_and_learns_the_texts_own_subwords(small):
    from tokenizers import Tokenizer

    folder, result = small
    first, last = result.first_and_last_loss
    assert len(result.losses) == 120 and last < first - 0.2
    assert len(Tokenizer.from_file(str(folder / "tokenizer.json")).encode("students").ids) == 3


def test_finetuning_lowers_the_loss_and_sends_nothing(corpus, small, tmp_path, monkeypatch):
    load_encoder(pretrained.CHECKPOINT)
    attempts = []

    def refuse(*arguments, **named):
        attempts.append(arguments)
        raise OSError

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    settings = Settings(str(small[0]), steps=20, learning_rate=1e-3)
    first, last = finetune(corpus, tmp_path / "out", settings).first_and_last_loss
    assert last < 0.7 * first and attempts == []
    suffixes = {path.suffix for path in contents(tmp_path)}
    assert suffixes == {".json", ".safetensors", ".onnx", ""}  # no pickle, and no model card


def test_a_resumed_run_ends_as_one_that_never_stopped(job, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "SECONDS_BETWEEN_SAVES", 0)
    whole, out = job(tmp_path / "out"), tmp_path / "out"
    earlier, weights = contents(out), load_file(out / "model.safetensors")
    with pytest.raises(KeyboardInterrupt):
        job(out, interrupt_after(3))
    assert contents(out) == earlier

    seen = []
    resumed = job(out, lambda stage, done, total: seen.append(done) if total == 6 else None)
    assert (resumed.resumed_at, seen) == (3, [3, 4, 5, 6])
    assert resumed.losses == pytest.approx(whole.losses, rel=1e-4)
    for name, values in load_file(out / "model.safetensors").items():
        np.testing.assert_allclose(values, weights[name], atol=1e-6)
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_another_run_s_checkpoint_or_a_damaged_one_is_not_used(documents, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "SECONDS_BETWEEN_SAVES", 0)
    with pytest.raises(KeyboardInterrupt):
        pretrain(documents, tmp_path / "out", SCRATCH, interrupt_after(1))
    with pytest.raises(PlagdetError, match="other texts or settings"):
        pretrain(documents[1:], tmp_path / "out", SCRATCH)
    file = tmp_path / "out.unfinished"
    file.write_bytes(file.read_bytes()[:5000])
    with pytest.raises(PlagdetError, match="cannot be used"):
        pretrain(documents, tmp_path / "out", SCRATCH)


def test_a_folder_with_the_checkpoint_s_name_is_never_lost(documents, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "SECONDS_BETWEEN_SAVES", 0)
    (folder := tmp_path / "out.unfinished").mkdir()
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(PlagdetError, match="Move it"):
        pretrain(documents, tmp_path / "out", SCRATCH)
    assert (folder / "notes.txt").read_text() == "mine"


def test_a_full_gpu_gets_a_remedy_and_costs_no_checkpoint(documents, tmp_path, monkeypatch):
    import torch

    def run_out_of_memory(*arguments):
        full.setattr(devices, "device", lambda: torch.device("cuda"))
        raise torch.OutOfMemoryError("CUDA out of memory")

    monkeypatch.setattr(running, "SECONDS_BETWEEN_SAVES", 0)
    with pytest.raises(KeyboardInterrupt):
        pretrain(documents, tmp_path / "out", SCRATCH, interrupt_after(1))
    with monkeypatch.context() as full, pytest.raises(PlagdetError, match="ACCELERATE_USE_CPU=1"):
        full.setattr(torch.optim.AdamW, "load_state_dict", run_out_of_memory)
        pretrain(documents, tmp_path / "out", SCRATCH)
    assert pretrain(documents, tmp_path / "out", SCRATCH).resumed_at == 1


def test_a_gpu_is_taken_unless_the_trainers_are_told_not_to(monkeypatch):
    import torch

    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda **_: torch.device("mps"))
    monkeypatch.delenv("ACCELERATE_USE_CPU", raising=False)
    assert devices.device().type == "mps" and not devices.has_fast_bfloat16()
    monkeypatch.setenv("ACCELERATE_USE_CPU", "1")
    assert devices.device().type == "cpu"


def test_a_cluster_s_tracking_service_is_not_used(monkeypatch, tmp_path):
    from transformers import TrainingArguments

    monkeypatch.setenv("KUBEFLOW_TRAINER_SERVER_URL", "unused")
    assert running._arguments(TrainingArguments, str(tmp_path), 1).report_to == []


def test_the_export_agrees_with_its_source(job, tmp_path):
    job(out := tmp_path / "out")
    fast, source = load_encoder(str(out)), TorchEncoder(str(out))
    sentences = [("students", "should", "leave", "their", "phones", "at", "home", "zugzwang")]
    ours, theirs = (unit(next(encoder.encode(sentences))) for encoder in (fast, source))
    assert isinstance(fast, OnnxEncoder) and (ours * theirs).sum(axis=1).min() > 0.98


def test_a_missing_head_learns_alone_at_first(documents, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "SECONDS_BETWEEN_SAVES", 0)
    with pytest.raises(KeyboardInterrupt):
        pretrain(documents, tmp_path / "out", Settings(steps=6), interrupt_after(1))
    saved = load_file(tmp_path / "out.unfinished")
    start = load_file(pretrained.model_folder(pretrained.CHECKPOINT) / "model.safetensors")
    name = "encoder.layer.5.output.dense.weight"
    assert (saved[f"model.bert.{name}"] == start[name]).all()
    assert saved["model.cls.predictions.transform.dense.bias"].any()


def test_triplets_pair_true_copies_and_leave_out_what_train_tests_on(corpus, made):
    def keyed(text):
        return for_encoder(Document.from_text(text).words.keys)

    cases = load_corpus(corpus)
    triplets = triplets_of(cases)
    true = {(keyed(r.rewritten), keyed(r.original)) for r in made.rewrites}
    cut_verbatim = [t for t in triplets if t.copy in t.original]
    reworded = [t for t in triplets if (t.copy, t.original) in true]
    assert len(reworded) > 30 and len(reworded + cut_verbatim) > 0.9 * len(triplets)
    sources = [keyed(case.documents[1].text) for case in cases]
    assert all(any(t.original in s and t.other in s for s in sources) for t in triplets)
    assert all(t.other not in (t.copy, t.original) for t in triplets)
    tested = {
        for_encoder(sentence.keys)
        for case in cases
        if case.copies and case.fold == HELD_OUT
        for sentence in sentences_of(case.documents[1])
        if sentence.span.overlaps(case.copies[0].source_span)
    }
    assert tested and tested.isdisjoint(text for triplet in triplets for text in triplet)


@pytest.mark.parametrize("layout", ["class", "labelled.csv"])
def test_classes_and_pairs_without_spans_give_triplets_too(layout):
    assert len(triplets_of(load_corpus(PAIRS.with_name(layout)))) > 5
