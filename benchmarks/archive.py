"""What an archive finds, and what it costs at 2,000 and at 20,000 documents. Needs Unix.

`python -m benchmarks.archive BENCH FOLDER` keeps the archives in FOLDER, and uses them again.
"""

import csv
import json
import resource
import shutil
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import islice, pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from benchmarks.filler import filler
from benchmarks.speed import PLAGDET, measured

SMALL, LARGE = 2_000, 20_000
TIMED = 1_000  # the last documents of the large archive are added against the clock
CLASS = 30
TURNS = 3


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float


def measure(bench: Path, folder: Path | None = None) -> None:
    if folder is None:
        with TemporaryDirectory() as scratch:
            return measure(bench, Path(scratch))
    planted = bench / "classes" / "planted"
    copies = {(row["suspect"], row["source"]) for row in _rows(planted / "copies.csv")}
    if not (folder / "texts").exists():
        _apart(_write_texts, bench, {suspect for suspect, _ in copies}, folder / "texts")
    texts, small, large = folder / "texts", folder / "small.db", folder / "large.db"

    for part in ("planted", "first"):
        _cost("archive", "add", small, texts / part)
    flagged, _ = _scanned(texts / "copiers", small)
    print(f"\nFound {len(flagged & copies)} of {len(copies)}; {len(flagged - copies)} false alarms")

    adding = folder / "adding.json"
    if not adding.exists():
        if not large.exists():
            shutil.copy(small, large)
        for part in sorted(texts.glob("more-*")):
            _cost("archive", "add", large, part)
        costs = _cost("archive", "add", large, texts / "last"), _apart(_encoding, texts / "last")
        adding.write_text(json.dumps(costs))
    ours, encoder = (Cost(*cost) for cost in json.loads(adding.read_text()))
    print(
        f"Adding the last {TIMED}: {ours.seconds:.1f} s, {ours.processor_seconds:.1f} processor-s,"
        f" {ours.megabytes:.0f} MB; {encoder.seconds / ours.seconds:.0%} of the encoder's speed,"
        f" {encoder.processor_seconds / ours.processor_seconds:.0%} by processor time"
    )
    print(f"{large.stat().st_size / LARGE / 1000:.1f} KB a document")

    print("| Archive | Seconds | Processor seconds | Peak MB | Found | False alarms |")
    turns = [[_scanned(texts / "class", a) for a in (small, large)] for _ in range(TURNS)]
    for archive, runs in zip((small, large), zip(*turns, strict=True), strict=True):
        cost, flagged = Cost(*map(median, zip(*(c for _, c in runs), strict=True))), runs[0][0]
        print(
            f"| {archive.stem} | {cost.seconds:.1f} | {cost.processor_seconds:.1f} |"
            f" {cost.megabytes:.0f} | {len(flagged & copies)} | {len(flagged - copies)} |"
        )
    differing = (turns[0][0][0] ^ turns[0][1][0]) & copies
    print(f"Copies found with one archive only: {sorted(differing) or 'none'}")
    return None


def _write_texts(bench: Path, copiers: set[str], folder: Path) -> None:
    essays = sorted((bench / "classes" / "planted" / "essays").iterdir())
    parts = {
        "planted": [essay for essay in essays if essay.name not in copiers],
        "copiers": [essay for essay in essays if essay.name in copiers],
    }
    for name, files in (parts | {"class": parts["copiers"][:CLASS]}).items():
        (folder / name).mkdir(parents=True)
        for file in files:
            shutil.copy(file, folder / name)
    total = LARGE - len(parts["planted"])
    for number, text in enumerate(islice(filler(bench), total)):
        later = "last" if number >= total - TIMED else f"more-{number // 5_000}"
        part = folder / ("first" if number < SMALL else later)
        part.mkdir(exist_ok=True)
        (part / f"filler-{number}.txt").write_text(text, "utf-8")


def _encoding(folder: Path) -> Cost:
    """The encoder alone, already loaded, on sentences that are already split."""
    from plagdet.detection.model import load_model
    from plagdet.encoders.loading import load_encoder
    from plagdet.reading import read_batch
    from plagdet.text.sentences import split_sentences
    from plagdet.workers import cores

    sentences = [
        document.words.keys[first:stop]
        for document in read_batch(folder).documents
        for first, stop in pairwise([*split_sentences(document).firsts, len(document.words)])
    ]
    encoder = load_encoder(load_model().encoder)
    next(encoder.encode(sentences[:1]))
    start, used = time.perf_counter(), time.process_time()
    for _ in encoder.encode(sentences, cores()):
        pass
    return Cost(time.perf_counter() - start, time.process_time() - used, 0)


def _scanned(essays: Path, archive: Path) -> tuple[set[tuple[str, str]], Cost]:
    table = archive.with_suffix(".csv")
    cost = _cost("scan", essays, "--against", archive, "--csv", table)
    return {(row["a"], row["b"]) for row in _rows(table) if row["flagged"] == "true"}, cost


def _cost(*arguments: Any) -> Cost:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = used()
    seconds, megabytes = measured([*PLAGDET, *arguments])
    return Cost(seconds, used() - before, megabytes)


def _rows(file: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))


def _apart(work: Callable[..., Any], *arguments: Any) -> Any:
    """In another process, since a child's peak memory starts from its parent's."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(work, *arguments).result()


if __name__ == "__main__":
    measure(*map(Path, sys.argv[1:]))
