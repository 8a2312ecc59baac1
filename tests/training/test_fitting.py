import json
from dataclasses import replace

import pytest

import plagdet
from plagdet.corpora import CLASS, PAIRS
from plagdet.detection.model import load_model
from plagdet.evaluation.held_out import further_splits, held_out_figures
from plagdet.features.sets import chosen_sets
from plagdet.training.corpora.cases import Copy
from plagdet.training.corpora.loading import load_corpus
from plagdet.training.train import train

ALL, LEXICAL = chosen_sets(None), ("words", "ngrams")
COPY = PAIRS / "susp/2-light-edits.txt", PAIRS / "src/source-2.txt"
HONEST = PAIRS / "susp/7-honest-same-topic.txt", PAIRS / "src/source-7.txt"


@pytest.fixture(scope="module")
def trained():
    return train([PAIRS, CLASS], features=LEXICAL, jobs=1, splits=further_splits)


def test_a_trained_model_loads_and_tells_a_copy_from_honest_work(trained, tmp_path):
    (file := tmp_path / "model.json").write_text(trained.model.to_json())
    assert plagdet.compare(*COPY, model=file).flagged
    assert not plagdet.compare(*HONEST, model=file).flagged


def test_the_same_input_gives_the_same_model(trained):
    again = train([PAIRS, CLASS], features=LEXICAL, jobs=2)
    assert again.model.to_json() == trained.model.to_json()


def test_even_a_tiny_corpus_gives_a_model_that_runs_with_every_subset():
    model = train(PAIRS, jobs=1).model
    flags = [plagdet.compare(*COPY, model=model, features=sets).flagged for sets in model.subsets]
    assert len(flags) == 31 and sum(flags) > 31 / 2


def test_labels_without_spans_change_only_the_decision_on_a_lone_pair(labelled):
    shipped, new = load_model().steps(ALL), train(labelled, features=ALL).model.steps(ALL)
    assert {name for name in shipped if new[name] != shipped[name]} == {"passage"}
    assert all(new["passage"].weights[n][1] == w[1] for n, w in shipped["passage"].weights.items())


def test_the_decision_follows_the_labels(labelled):
    """An institution that allows rewording labels it honest."""
    cases = load_corpus(labelled)
    strict = [replace(c, copies=(Copy(*(d.name for d in c.documents)),)) for c in cases[:-1]]
    lenient = [case if case.level == "cut" else replace(case, copies=()) for case in cases]
    pair = PAIRS / "susp/4-reworded.txt", PAIRS / "src/source-4.txt"
    models = (train(corpus, features=ALL).model for corpus in ([*strict, cases[-1]], lenient))
    assert [plagdet.compare(*pair, model=model).flagged for model in models] == [True, False]


def test_a_class_without_spans_changes_only_the_decision_in_a_class():
    (whole,) = load_corpus(CLASS)
    new = train([replace(whole, has_spans=False)], features=ALL).model.steps(ALL)["passage"]
    alone, in_class = zip(*new.biases.values(), strict=True)
    was_alone, was_in_class = zip(*load_model().steps(ALL)["passage"].biases.values(), strict=True)
    assert alone == was_alone and in_class != was_in_class


def test_held_out_figures_set_the_new_model_beside_the_shipped_one(labelled):
    figures = held_out_figures(train(labelled, features=ALL, splits=further_splits)).set_index(
        "model"
    )
    assert figures.copies.to_dict() == {"shipped": 14, "new": 14}
    assert figures.f1_gain["new"] == pytest.approx(figures.f1["new"] - figures.f1["shipped"])


def test_a_lone_class_is_not_called_held_out(trained):
    """Fine-tuning learns from it, and a fit without it is another kind of model."""
    assert set(held_out_figures(trained).corpus) == {"pairs"}


def test_a_model_is_fitted_for_another_encoder_and_names_it(tmp_path):
    st = pytest.importorskip("sentence_transformers")
    st.SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2").save(str(tmp_path / "own"))
    model = train(PAIRS, encoder=str(tmp_path / "own"), features=["contextual"]).model
    result = plagdet.compare(*COPY, model=model)
    assert result.flagged and result.settings.encoder == str((tmp_path / "own").resolve())

    (file := tmp_path / "model.json").write_text(model.to_json())
    assert load_model(file).encoder == model.encoder
    with (tmp_path / "own" / "model.safetensors").open("ab") as weights:
        weights.write(b" ")
    with pytest.raises(plagdet.PlagdetError, match="missing or has changed"):
        load_model(file)


def test_labels_without_spans_cannot_fit_another_encoder(labelled):
    with pytest.raises(plagdet.PlagdetError, match="fitted for another encoder"):
        train(labelled, encoder="sentence-transformers/paraphrase-MiniLM-L3-v2")


def test_a_corpus_with_one_label_is_refused(labelled):
    with pytest.raises(plagdet.PlagdetError, match="labelled has only one label"):
        train(load_corpus(labelled)[:6])
    with pytest.raises(plagdet.PlagdetError, match="pairs marks too few copied passages"):
        train(load_corpus(PAIRS)[6:])
    with pytest.raises(plagdet.PlagdetError, match="no pair is honest"):
        train(load_corpus(PAIRS)[:6])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: text.replace('"passage"', '"other"'), "damaged"),
        (lambda text: json.dumps(json.loads(text) | {"format": 999}), "newer"),
    ],
)
def test_a_bad_model_file_is_refused(trained, tmp_path, spoil, message):
    (file := tmp_path / "model.json").write_text(spoil(trained.model.to_json()))
    with pytest.raises(plagdet.PlagdetError, match=f"model.json .*{message}"):
        plagdet.compare(*COPY, model=file)
