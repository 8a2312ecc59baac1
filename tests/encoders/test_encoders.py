import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import plagdet
from plagdet.arrays import unit
from plagdet.corpora import CLASS
from plagdet.encoders import onnx_encoder
from plagdet.encoders.download import model_file
from plagdet.encoders.export import ONNX_FILE, export_int8
from plagdet.encoders.loading import DEFAULT_ENCODER, MULTILINGUAL_ENCODER, load_encoder
from plagdet.encoders.onnx_encoder import OnnxEncoder
from plagdet.encoders.pins import DEFAULT_AS_ONNX, PINS
from plagdet.encoders.torch_encoder import TorchEncoder
from plagdet.errors import PlagdetError

SENTENCES = [["the", "keeper", "polished", "reflectors"], ["fog", "settled", "unaccountably"]]
COMPARE = [sys.executable, "-m", "plagdet.cli", "compare", "a.txt", "a.txt"]


def test_the_int8_encoder_agrees_with_sentence_transformers():
    fast, full = load_encoder(DEFAULT_ENCODER), TorchEncoder(DEFAULT_ENCODER)
    for ours, theirs in zip(fast.encode(SENTENCES), full.encode(SENTENCES), strict=True):
        assert (unit(ours) * unit(theirs)).sum(axis=1).min() > 0.93
    ours, theirs = (unit(encoder.static_vectors(SENTENCES[0])) for encoder in (fast, full))
    assert (ours * theirs).sum(axis=1).min() > 0.99


def test_a_sentences_vectors_do_not_depend_on_its_neighbours():
    (alone,) = load_encoder().encode(SENTENCES[:1])
    assert np.array_equal(alone, next(load_encoder().encode(SENTENCES, jobs=2)))


def published():
    return OnnxEncoder(*(model_file(DEFAULT_AS_ONNX, f) for f in (ONNX_FILE, "tokenizer.json")))


def test_the_fused_copy_gives_the_vectors_of_the_published_file():
    ours, theirs = (own.word_vectors(SENTENCES) for own in (load_encoder(), published()))
    assert np.array_equal(ours, theirs)


def test_without_a_temporary_folder_the_network_is_used_as_it_is(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "missing"))
    network = model_file(DEFAULT_AS_ONNX, ONNX_FILE)
    assert onnx_encoder.fused(network) == network.read_bytes()


def test_threads_that_start_together_load_the_network_once(monkeypatch):
    encoder, opened, real = published(), [], onnx_encoder._opened
    monkeypatch.setattr(onnx_encoder, "_opened", lambda file: opened.append(file) or real(file))
    assert len(list(encoder.encode(SENTENCES * 4, jobs=4))) == 8
    assert len(opened) == 1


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


@pytest.mark.parametrize("name", [f"{DEFAULT_ENCODER}@2", f"{MULTILINGUAL_ENCODER}@12"])
def test_a_cut_or_exported_network_agrees_with_its_source(name):
    model, layers = name.split("@")
    sentences = [*SENTENCES, list("看守人每天早上擦亮反射镜")]
    ours, theirs = (
        unit(encoder.word_vectors(sentences))
        for encoder in (load_encoder(name), TorchEncoder(model, int(layers)))
    )
    assert (ours * theirs).sum(axis=1).min() > 0.95


@pytest.mark.parametrize("kind", ["bert", "distilbert", "roberta"])
def test_each_kind_of_bert_is_exported_faithfully(tmp_path, kind):
    import torch
    from transformers import AutoConfig, AutoModelForMaskedLM, AutoTokenizer

    torch.manual_seed(0)
    size = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}
    config = AutoConfig.for_model(kind, vocab_size=30522, initializer_range=0.05, **size)
    AutoModelForMaskedLM.from_config(config).save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(DEFAULT_ENCODER).save_pretrained(tmp_path)
    source = TorchEncoder(str(tmp_path))
    export_int8(tmp_path)
    exported = load_encoder(str(tmp_path))
    assert isinstance(exported, OnnxEncoder)
    ours, theirs = (unit(encoder.word_vectors(SENTENCES)) for encoder in (exported, source))
    assert (ours * theirs).sum(axis=1).min() > 0.99


def test_chinese_is_read_in_words_though_it_is_matched_by_character():
    first, second, *_, last = load_encoder(MULTILINGUAL_ENCODER).word_vectors([list("我们去学校")])
    assert np.array_equal(first, second) and not np.array_equal(first, last)


def test_a_gpu_flags_the_same_pairs_and_asking_for_one_that_is_not_there_is_an_error():
    import torch

    def flagged(**options):
        pairs = plagdet.scan(CLASS / "essays", **options).flagged_pairs
        return {(pair.suspect.name, pair.source.name) for pair in pairs}

    if torch.accelerator.is_available():
        assert flagged(gpu=True) == flagged()
    else:
        with pytest.raises(PlagdetError, match="no GPU"):
            flagged(gpu=True)


def test_a_gpu_is_called_from_one_thread_with_what_fits_and_a_full_one_gets_a_remedy():
    import torch

    encoder, threads, room = TorchEncoder(DEFAULT_ENCODER, 1), set(), 3

    def called(module, inputs):
        threads.add(threading.get_ident())
        if len(inputs[0]["input_ids"]) > room:
            raise torch.OutOfMemoryError("CUDA out of memory")

    expected = encoder.word_vectors(SENTENCES * 16)
    encoder.on_gpu, encoder.at_once = True, 8
    encoder._model.register_forward_pre_hook(called)
    vectors = np.concatenate(list(encoder.encode(SENTENCES * 16, jobs=4)))
    assert len(threads) == 1 and np.allclose(vectors, expected, atol=1e-4)
    room = 0
    with pytest.raises(PlagdetError, match=r"out of memory.*--gpu"):
        encoder.word_vectors(SENTENCES)


@pytest.mark.parametrize("keep", [0, 0.5])
@pytest.mark.parametrize("name", ["tokenizer.json", "onnx/model_quantized.onnx"])
def test_a_cut_off_file_in_a_folder_is_named(tmp_path, name, keep):
    (tmp_path / "onnx").mkdir()
    for file in PINS[DEFAULT_AS_ONNX]:
        shutil.copyfile(model_file(DEFAULT_AS_ONNX, file), tmp_path / file)
    os.truncate(tmp_path / name, int(keep * (tmp_path / name).stat().st_size))
    for use in (
        lambda: load_encoder(str(tmp_path)).word_vectors(SENTENCES),
        lambda: load_encoder(str(tmp_path)).static_vectors(SENTENCES[0]),
        lambda: load_encoder(f"{tmp_path}@2").width,
    ):
        with pytest.raises(PlagdetError, match=f"{Path(name).name} is damaged.*Copy"):
            use()


def test_cut_off_weights_are_named_with_or_without_pytorch(tmp_path, monkeypatch):
    for file in PINS[DEFAULT_ENCODER]:
        with model_file(DEFAULT_ENCODER, file).open("rb") as whole:
            (tmp_path / file).write_bytes(whole.read(1_000_000))
    monkeypatch.setenv("PLAGDET_ENCODER", str(tmp_path))
    with pytest.raises(PlagdetError, match=r"model\.safetensors is damaged"):
        load_encoder()
    with pytest.raises(PlagdetError, match=f"{tmp_path.name} cannot be loaded"):
        TorchEncoder(str(tmp_path))
