import pytest
from gensim.models import KeyedVectors
from playwright.sync_api import expect

from plagdet.corpora import ESSAYS

from .steps import enter, press, saved, upload, visit


@pytest.fixture
def shown(page):
    """Whichever tab of the Embeddings page is open."""
    visit(page, "Embeddings")
    return page.get_by_role("tabpanel")


def test_the_built_in_vectors_answer_on_every_tab(page, shown):
    expect(shown.get_by_role("cell", name="essays", exact=True)).to_be_visible()
    page.get_by_role("tab", name="Analogies").click()
    expect(shown.get_by_role("cell").first).to_have_text("queen")
    page.get_by_role("tab", name="Map").click()
    expect(shown.locator("svg text", has_text="violin")).to_be_visible()
    page.get_by_role("tab", name="Word pieces").click()
    expect(shown.get_by_role("row", name="unemployable")).to_contain_text("##ble")
    page.get_by_role("tab", name="One word").click()
    same, other = (
        float(shown.get_by_role("row", name=name).get_by_role("cell").nth(1).inner_text())
        for name in ("the same sense", "another sense")
    )
    assert same > other + 0.25
    enter(page, "One word", "<b>owl</b>")
    expect(shown.get_by_role("alert")).to_contain_text("“<b>owl</b>” is not a word of")


def test_an_unknown_word_says_so_and_what_it_was_built_from(page, shown):
    enter(page, "Words close to", "xqzzvbk")
    expect(shown.get_by_role("status")).to_contain_text("built from the pieces x, ##q")
    for word in ("猫", "!!!"):
        enter(page, "Words close to", word)
        expect(shown.get_by_role("alert")).to_contain_text(f"“{word}” is unknown")
        expect(shown.get_by_role("cell")).to_have_count(0)


def test_uploaded_vectors_give_the_default_words_which_stay_text(page, shown):
    page.get_by_text("Use a file of word vectors").click()
    upload(page, "word2vec", ("mine.txt", b"heron 1 0\n<i>*a*</i> 1 1\n"))
    expect(page.get_by_label("Words close to")).to_have_value("heron")
    expect(shown.get_by_role("cell").first).to_have_text("<i>*a*</i>")
    enter(page, "Words close to", "herons")
    expect(shown.get_by_role("alert")).to_contain_text("Try “heron”")
    upload(page, "word2vec", ("mine.txt", b"Dear reader,"))
    expect(page.get_by_role("alert").first).to_contain_text("mine.txt: Line 1")


def test_two_methods_are_trained_compared_and_opened_by_gensim(page, shown, tmp_path):
    page.get_by_role("tab", name="Train").click()
    upload(page, "Texts to train on", ESSAYS / "leo.txt", ESSAYS / "hugo.txt", ("blank.txt", b""))
    press(page, "Train")
    expect(shown.get_by_role("alert")).to_contain_text("Skipped blank.txt")
    expect(shown.locator(".cosines")).to_have_count(2)
    expect(shown.get_by_text("WordSim353")).to_have_count(2)
    word = page.get_by_label("Neighbours of").input_value()
    for file in ("ppmi.bin", "lsa.bin"):
        assert word in KeyedVectors.load_word2vec_format(saved(page, file, tmp_path), binary=True)
    page.get_by_role("tab", name="Word pieces").click()
    expect(shown).to_contain_text("learnt from your texts")
