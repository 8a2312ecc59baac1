"""Scans and photos. The pages are short, since each costs up to three seconds."""

import subprocess
import sys
import textwrap
from base64 import b64encode
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pypdfium2 as pdfium
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from plagdet.archive import entries, storage
from plagdet.reading import limits, read, read_batch, read_uploads
from plagdet.reading.ocr.slips import mended

FIRST = (
    "Sourdough rises because wild yeast and bacteria share the same jar of flour and water. I "
    "feed mine before breakfast and keep it beside the stove."
)
SECOND = "My grandmother judged the dough by pressing it with one knuckle, and then lit the oven."


def page(*columns, width=52):
    image = Image.new("L", (680 * len(columns), 300), 255)
    for number, text in enumerate(columns):
        rows = "\n".join(textwrap.wrap(text, width))
        place, font = (30 + 680 * number, 60), ImageFont.load_default(24)
        ImageDraw.Draw(image).text(place, rows, font=font, spacing=12)
    return image


def saved(image, format="PNG", **options):
    image.save(buffer := BytesIO(), format, **options)
    return buffer.getvalue()


def flat(document):
    return " ".join(document.text.split())


def kinds(document):
    return [notice.kind for notice in document.notices]


def test_a_tilted_dim_photo_is_read_and_labelled():
    pixels = np.asarray(page(FIRST).rotate(6, Image.BICUBIC, expand=True, fillcolor=255))
    dim = (0.4 * pixels + 40) * np.linspace(1, 0.6, pixels.shape[1])
    document = read(saved(Image.fromarray(dim.astype(np.uint8)), "JPEG"))
    assert flat(document) == FIRST
    assert document.pictured == ((0, len(document.text)),)
    assert kinds(document) == ["read-from-pictures"]


@pytest.mark.parametrize("angle", [90, 180])
def test_a_page_may_lie_any_way_up(angle):
    assert flat(read(saved(page(FIRST).rotate(angle, expand=True)))) == FIRST


def test_a_phones_own_format_is_read(files):
    assert flat(read(files / "photo.heic")) == FIRST


def test_columns_are_read_one_after_the_other():
    left, right = f"{FIRST} {SECOND}", f"{SECOND} {FIRST}"
    assert flat(read(saved(page(left, right)))) == f"{left} {right}"


@pytest.mark.parametrize("format", ["PDF", "TIFF"])
def test_a_sentence_runs_over_pages_and_an_unclear_page_is_named(format):
    start, end = FIRST.split(" of ")
    blurred = page(SECOND).filter(ImageFilter.GaussianBlur(4))
    rest = [page(f"of {end}"), page(""), blurred]
    document = read(saved(page(start), format, save_all=True, append_images=rest))
    assert flat(document) == FIRST and "\n\n" not in document.text
    assert document.page(document.text.index("stove")) == 2
    assert [notice.detail.split(":")[0] for notice in document.notices] == [
        "Pages 1–2 of 4",
        "Page 4 of 4",
    ]


def test_a_picture_beside_a_pdfs_text_is_read_too(files):
    with pdfium.PdfDocument(files / "rich.pdf") as file:
        picture, first = pdfium.PdfImage.new(file), file[0]
        picture.load_jpeg(BytesIO(saved(page(SECOND), "JPEG")))
        picture.set_matrix(pdfium.PdfMatrix().scale(340, 150).translate(72, 120))
        first.insert_obj(picture)
        first.gen_content()
        file.save(buffer := BytesIO())
    document = read(buffer.getvalue())
    [span] = document.pictured
    assert (" ".join(document[span].split()), document.page(span.start)) == (SECOND, 1)


@pytest.fixture
def illustrated(docx, zipped):
    """A Word file with a picture between a paragraph and a quotation."""

    def build(image, cropping=""):
        raw = docx(
            f"<w:p><w:r><w:t>{SECOND}</w:t>"
            f'<w:drawing><blip embed="scan"/>{cropping}</w:drawing></w:r></w:p>'
            '<w:p><w:pPr><w:ind w:left="720"/></w:pPr><w:r><w:t>The end.</w:t></w:r></w:p>'
        )
        with ZipFile(BytesIO(raw)) as package:
            parts = {name: package.read(name) for name in package.namelist()}
        links = '<Relationships><Relationship Id="scan" Target="scan.png"/></Relationships>'
        return zipped(
            parts | {"word/_rels/document.xml.rels": links, "word/scan.png": saved(image)}
        )

    return build


def test_a_picture_of_text_in_a_document_is_read_in_its_place(illustrated):
    document = read(illustrated(page(FIRST)))
    assert flat(document) == f"{SECOND} {FIRST} The end."
    assert [document[span].split() for span in document.pictured] == [FIRST.split()]
    assert [document[span] for span in document.block_quotes] == ["The end."]


def test_what_was_cropped_off_is_not_read(illustrated):
    document = read(illustrated(page("Filler " * 20, FIRST), '<srcRect l="50000"/>'))
    assert flat(document) == f"{SECOND} {FIRST} The end."


def test_an_illustration_leaves_no_trace(illustrated):
    document = read(illustrated(page("Figure 1")))
    assert (document.text, document.notices) == (f"{SECOND}\n\nThe end.", ())


def test_pictures_inside_other_formats_are_read(zipped):
    png = saved(page(SECOND))
    odt = {
        "mimetype": "application/vnd.oasis.opendocument.text",
        "content.xml": '<document><body><p><image href="a.png"/></p></body></document>',
        "a.png": png,
    }
    html = b'<p><img src="data:image/png;base64,%s">' % b64encode(png)
    rtf = b"{\\rtf1\\cf1\\fs2{\\pict\\pngblip %s}\\par}" % png.hex().encode()
    for raw in (zipped(odt), html, rtf):
        assert flat(read(raw)) == SECOND


def test_writing_that_cannot_be_read_is_not_checked(refusal):
    pixels = np.asarray(page(f"{FIRST} {SECOND}"))
    rows, columns = np.indices(pixels.shape)
    shaky = pixels[
        (rows + 3 * np.sin(columns / 4)).astype(int).clip(0, 299),
        (columns + 3 * np.sin(rows / 3)).astype(int).clip(0, 679),
    ]
    assert "handwritten" in refusal(saved(Image.fromarray(shaky)))
    assert "no text" in refusal(saved(page("")))


def test_without_ocr_pictures_are_reported_as_not_checked(illustrated, tmp_path):
    (tmp_path / "ada.png").write_bytes(saved(page(FIRST)))
    (tmp_path / "ben.docx").write_bytes(illustrated(page(FIRST)))
    batch = read_batch(tmp_path, ocr=False)
    assert [(file.file, file.reason) for file in batch.not_checked] == [("ada.png", limits.OCR_OFF)]
    assert kinds(batch.documents[0]) == ["unread-pages"]


def test_pages_past_the_limit_are_named_and_progress_counts_the_rest(monkeypatch):
    monkeypatch.setattr(limits, "PICTURES", 1)
    steps = []
    raw = saved(page(SECOND), "TIFF", save_all=True, append_images=[page(FIRST)] * 2)
    document = read(raw, progress=lambda *step: steps.append(step))
    assert document.notices[-1].detail.startswith("Pages 2–3 of 3: not checked")
    assert steps == [("Reading pictures", 0, 1), ("Reading pictures", 1, 1)]


def test_usual_slips_are_mended_and_other_misspellings_are_kept():
    assert mended("The governrnent wil1 recieve 100 pili，Abara", "en") == (
        "The government will recieve 100 pili, Abara"
    )


def test_an_archive_keeps_which_text_was_pictured(files, tmp_path):
    document = read(files / "photo.heic")
    storage.create(tmp_path / "past.db", {})
    with storage.opened(tmp_path / "past.db") as db:
        entries.insert(db, entries.Identity.of(document), document, 1, "en")
        assert entries.load(db, entries.select(db)[0]).pictured == document.pictured


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    st.sampled_from(["PNG", "JPEG", "TIFF", "WEBP", "PDF"]), st.integers(0), st.binary(max_size=8)
)
def test_a_damaged_picture_is_read_or_refused(format, place, damage):
    raw = bytearray(saved(page("Reef").resize((170, 75)), format))
    place %= len(raw)
    raw[place : place + len(damage)] = damage
    batch = read_uploads([("photo", bytes(raw))])
    assert len(batch.documents) + len(batch.not_checked) == 1


def test_ocr_is_switched_off_from_every_command(files, tmp_path):
    photo = files / "photo.heic"
    for command in (["compare", photo], ["scan"], ["archive", "add", tmp_path / "past.db"]):
        program = [sys.executable, "-m", "plagdet.cli", *command, photo, "--no-ocr"]
        done = subprocess.run(program, capture_output=True, text=True)
        assert done.returncode == 1 and "OCR is switched off" in done.stderr
