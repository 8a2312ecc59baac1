from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from plagdet.errors import UnreadableError
from plagdet.reading import read

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


@pytest.fixture(scope="session")
def files():
    """LibreOffice made `disguised.*` from the .fodt, and `rich.*` without its last paragraph."""
    return Path(__file__).parent / "files"


@pytest.fixture(scope="session")
def zipped():
    def build(members):
        buffer = BytesIO()
        with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return buffer.getvalue()

    return build


@pytest.fixture(scope="session")
def docx(files, zipped):
    """A real Word file, with another body."""

    def build(body, prologue=""):
        with ZipFile(files / "block-quotation.docx") as package:
            parts = {name: package.read(name) for name in package.namelist()}
        main = f"{prologue}<w:document {WORD}><w:body>{body}</w:body></w:document>"
        return zipped(parts | {"word/document.xml": main})

    return build


@pytest.fixture(scope="session")
def pdf():
    """A PDF with a page for each content stream. `/F` is a font, and `/Scan` a grey picture."""

    def build(*pages, extra=""):
        kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
        objects = [
            "<</Type/Catalog/Pages 2 0 R>>",
            f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
            "<</Type/Font/Subtype/Type1/BaseFont/Courier>>",
            "<</Subtype/Image/Width 1/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8/Length 1>>"
            "\nstream\nz\nendstream",
        ]
        for content in pages:
            objects += [
                f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
                f"{extra}/Resources<</Font<</F 3 0 R>>/XObject<</Scan 4 0 R>>>>>>",
                f"<</Length {len(content)}>>\nstream\n{content}\nendstream",
            ]
        file, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
        for number, body in enumerate(objects, 1):
            table += f"{len(file):010} 00000 n \n"
            file += f"{number} 0 obj\n{body}\nendobj\n"
        trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF"
        return (file + table + trailer).encode()

    return build


@pytest.fixture(scope="session")
def refusal():
    def reason(file, name=None):
        with pytest.raises(UnreadableError) as error:
            read(file, name)
        assert "\n" not in error.value.reason
        return error.value.reason

    return reason
