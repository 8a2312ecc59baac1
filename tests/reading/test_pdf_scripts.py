"""Chromium and LibreOffice each printed `scripts.html` as a PDF, with a page for each language."""

import pytest

from plagdet.reading import read
from plagdet.text.words import split_words


@pytest.mark.parametrize("maker", ["chromium", "libreoffice"])
def test_arabic_hebrew_and_hindi_are_read_as_they_were_written(files, maker):
    written, printed = read(files / "scripts.html"), read(files / f"scripts-{maker}.pdf")
    assert printed.words.keys == written.words.keys
    assert "(ובהן Aurora Borealis)" in " ".join(printed.text.split())
    assert not printed.block_quotes
    first_page = printed.text[: printed.page_starts[1]].strip()
    assert [split_words(part).keys[0] for part in first_page.split("\n\n")] == ["كان", "لم"]
