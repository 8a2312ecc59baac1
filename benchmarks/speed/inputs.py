"""Each job's files. A maker fills a folder, and says how much a sound run must find in it.

What the job checks goes in `texts/`, which is also what the recipe is given.
"""

import csv
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from math import ceil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.speed import texts
from benchmarks.speed.browsing import browser_tab
from benchmarks.speed.measuring import PLAGDET, finished

COPIED_PARAGRAPHS = 5
SMALL_CLASS = 30


@dataclass(frozen=True)
class Place:
    bench: Path
    folder: Path
    scale: float

    def scaled(self, size: int, least: int = 2) -> int:
        return max(least, round(size * self.scale))

    def write(self, subfolder: str, files: Mapping[str, str]) -> None:
        (self.folder / subfolder).mkdir(exist_ok=True)
        for name, text in files.items():
            (self.folder / subfolder / name).write_bytes(text.encode())


Maker = Callable[[Place], int]


def nothing(place: Place) -> int:
    return 1


def pair(place: Place) -> int:
    essays, (suspect, source) = texts.planted(place.bench), texts.copies(place.bench)[0]
    place.write("texts", {"a.txt": essays[suspect], "b.txt": essays[source]})
    return 1


def essays(size: int, among: Callable[[Path], texts.Texts] = texts.planted) -> Maker:
    def make(place: Place) -> int:
        copies = texts.copies(place.bench)
        chosen, copied = texts.sample(among(place.bench), copies, place.scaled(size))
        place.write("texts", chosen)
        return ceil(copied / 2)

    return make


def books(words: int) -> Maker:
    def make(place: Place) -> int:
        a, b = (
            texts.paragraphs(place.bench, book, place.scaled(words, 2_000))
            for book in ("sociology", "us-history")
        )
        long = [paragraph for paragraph in b if len(paragraph.split()) >= 50]
        for n in range(COPIED_PARAGRAPHS):
            a.insert(len(a) * n // COPIED_PARAGRAPHS, long[-1 - len(long) * n // COPIED_PARAGRAPHS])
        place.write("texts", {"a.txt": "\n\n".join(a), "b.txt": "\n\n".join(b)})
        return ceil(COPIED_PARAGRAPHS / 2)

    return make


def prose(words: int) -> Maker:
    def make(place: Place) -> int:
        for book in ("sociology", "us-history", "economics"):
            kept = texts.paragraphs(place.bench, book, place.scaled(words, 21_000) // 3)
            place.write("texts", {f"{book}.txt": "\n\n".join(kept)})
        return 1

    return make


def pan(name: str, numbers: range, fewest: int = 1) -> Maker:
    """Those pairs of a set, in PAN's layout and as one folder. A lone pair is `a` and `b`."""

    def make(place: Place) -> int:
        corpus = place.bench / "align" / name
        lines = (corpus / "pairs").read_text("utf-8").splitlines()
        lines = [lines[n] for n in numbers[: place.scaled(len(numbers), fewest)]]
        place.write("corpus", {"pairs": "\n".join(lines)})
        for suspect, source in map(str.split, lines):
            truth = f"{Path(suspect).stem}-{Path(source).stem}.xml"
            for part, file in (("susp", suspect), ("src", source), ("truth", truth)):
                text = (corpus / part / file).read_bytes().decode()
                place.write(f"corpus/{part}", {file: text})
                if part != "truth":
                    alone = "a.txt" if part == "susp" else "b.txt"
                    place.write("texts", {alone if len(numbers) == 1 else file: text})
        return 1

    return make


def labelled_answers(place: Place) -> int:
    """`short-answers`, as a CSV that holds the texts."""
    import plagdet

    folder = place.bench / "short-answers"
    rows = csv.DictReader((folder / "file_information.csv").read_text("utf-8").splitlines())
    answers = [row for row in rows if row["Category"] != "orig"]
    with (place.folder / "labelled.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(("suspect", "source", "label"))
        for row in answers[: place.scaled(len(answers), 15)]:
            files = row["File"], f"orig_task{row['Task']}.txt"
            table.writerow([*(plagdet.read(folder / f).text for f in files), row["Category"]])
    return 1


def class_and_sources(place: Place) -> int:
    """Thirty who copied, and the rest of `planted` as earlier work."""
    essays, copies = texts.planted(place.bench), texts.copies(place.bench)
    copied = copies[: place.scaled(SMALL_CLASS)]
    place.write("texts", {suspect: essays.pop(suspect) for suspect, _ in copied})
    sources = {source: essays[source] for _, source in copied if source in essays}
    earlier, _ = texts.sample(essays, [], place.scaled(len(essays)))
    place.write("sources", earlier | sources)
    return ceil(len(copied) / 2)


def one_and_sources(place: Place) -> int:
    """An essay, its source, and a sample of all the other texts."""
    everything, (suspect, source) = texts.many_essays(place.bench), texts.copies(place.bench)[0]
    chosen, _ = texts.sample(everything, [(suspect, source)], place.scaled(401))
    place.write("texts", chosen)
    place.write("one", {suspect: chosen.pop(suspect)})
    place.write("sources", chosen)
    return 1


def short_texts(size: int) -> Maker:
    def make(place: Place) -> int:
        every = texts.short_texts(place.bench)
        chosen, _ = texts.sample(every, [], place.scaled(size) - 1)
        place.write("texts", chosen | {"copy.txt": next(iter(chosen.values()))})
        return 1

    return make


def class_and_archive(place: Place) -> int:
    least = class_and_sources(place)
    finished([*PLAGDET, "archive", "add", "past.db", "sources", "--label", "past"], place.folder)
    return least


def pdf_book(place: Place) -> int:
    place.write("texts", {})
    shutil.copy(place.bench.parent / "pdf-samples/GeoTopo-komprimiert.pdf", place.folder / "texts")
    return 1


def as_files(plain: Maker, *suffixes: str) -> Maker:
    """The same texts, in these formats by turns. Chromium prints the PDFs."""

    def make(place: Place) -> int:
        least = plain(place)
        with browser_tab() as page:
            for n, file in enumerate(sorted((place.folder / "texts").iterdir())):
                lines = [escape(line) for line in file.read_text("utf-8").splitlines() if line]
                target = file.with_suffix(suffixes[n % len(suffixes)])
                if target.suffix == ".pdf":
                    page.set_content("".join(f"<p>{line}</p>" for line in lines))
                    page.pdf(path=target)
                else:
                    _write_docx(place.bench.parent / "cases/files/plain.docx", lines, target)
                file.unlink()
        return least

    return make


def _write_docx(example: Path, lines: list[str], target: Path) -> None:
    """A real Word file, styles and all, with another body."""
    body = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in lines)
    with ZipFile(example) as old, ZipFile(target, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            part = old.read(name)
            if name == "word/document.xml":
                head = part.partition(b"<w:body>")[0]
                part = head + f"<w:body>{body}</w:body></w:document>".encode()
            new.writestr(name, part)
