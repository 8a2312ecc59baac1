import pytest
from playwright.sync_api import expect


@pytest.fixture
def shown(page):
    """Whichever tab of the Embeddings page is open."""
    page.get_by_role("link", name="Embeddings").click()
    return page.get_by_role("tabpanel")


def enter(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def test_the_built_in_vectors_answer_on_every_tab(page, shown):
    expect(shown.get_by_role("cell", name="essays", exact=True)).to_be_visible()
    page.get_by_role("tab", name="Analogies").click()
    expect(shown.get_by_role("cell").first).to_have_text("queen")
    page.get_by_role("tab", name="Map").click()
    expect(shown.locator("svg text", has_text="violin")).to_be_visible()
    page.get_by_role("tab", name="One word").click()
    expect(shown.get_by_role("row", name="read in each")).to_contain_text("0.")
    expect(shown.get_by_role("row", name="static vector")).to_contain_text("1.00")
    enter(page, "One word", "<b>owl</b>")
    expect(shown.get_by_role("alert")).to_contain_text("“<b>owl</b>” is not a word of")


def test_uploaded_vectors_are_used_and_their_words_stay_text(page, shown):
    expect(shown).to_be_visible()
    page.get_by_text("Use other word vectors").click()
    file = {"name": "mine.txt", "mimeType": "text/plain", "buffer": b"essay 1 0\n<i>*a*</i> 1 1\n"}
    page.locator("input[type=file]").set_input_files(file)
    expect(shown.get_by_role("cell").first).to_have_text("<i>*a*</i>")
    enter(page, "Words close to", "esay")
    expect(shown.get_by_role("alert")).to_contain_text("Try “essay”")
    page.locator("input[type=file]").set_input_files(file | {"buffer": b"Dear reader,"})
    expect(page.get_by_role("alert")).to_contain_text("mine.txt: Line 1")
