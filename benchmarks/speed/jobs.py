"""The table of jobs: each one's input, and its form in each interface that has it."""

import csv
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.speed import browsing, calls, inputs, texts
from plagdet.adapting.synthesis.rewriters import WITHOUT_PYTORCH

ENGLISH, MULTILINGUAL = "all-MiniLM-L6-v2", "paraphrase-multilingual-MiniLM-L12-v2"

Count = Callable[[str, Path], int]
"""How much a command found, from what it printed and the folder that it ran in."""


@dataclass(frozen=True)
class Job:
    title: str = ""
    make: inputs.Maker = inputs.nothing
    command: str | None = None
    count: Count | None = None
    python: Callable[..., int] | None = None
    app: Callable[..., int] | None = None
    recipe: str | None = None
    """The encoder to run the recipe with."""
    turns: int = 1

    def on(self, title: str, make: inputs.Maker, **changes: object) -> Job:
        return replace(self, title=title, make=make, **changes)


def printed(words: str) -> Count:
    """The number that stands before these words."""
    return lambda text, _: browsing.number(rf"(\d[\d,]*)\s+{words}", text)


def mentions(words: str, files: str | None = None) -> Count:
    """How often these words stand in the files that were written, or else in what was printed."""
    return lambda text, folder: sum(
        part.count(words)
        for part in ([f.read_text("utf-8") for f in folder.glob(files)] if files else [text])
    )


def found_by_top_rung(text: str, folder: Path) -> int:
    *_, top = csv.DictReader((folder / "table.csv").read_text("utf-8-sig").splitlines())
    return int(top["found"])


COMPARE = Job(
    command="compare texts/a.txt texts/b.txt",
    count=printed("matching passage"),
    python=calls.compare,
    app=browsing.compare,
)
SCAN = Job(
    command="scan texts --csv scan.csv",
    count=printed("pairs? to look at"),
    python=calls.scan,
    app=browsing.scan,
)
TRAIN = Job(count=mentions('"passage"', "model.json"), python=calls.train)
VECTORS = Job(count=printed("words in"))
ENCODER = Job(count=printed("steps on"))

PLANTED, CLASS, PROSE = inputs.essays(192), inputs.essays(30), inputs.prose(60_000)
ESSAYS_200, ESSAYS_2000 = (inputs.essays(size, texts.many_essays) for size in (200, 2_000))
REWRITES = inputs.pan("llm-rewrite", range(30), fewest=30)

GROUPS = {
    "targets": {
        "help": Job("`--help`", command="--help", count=mentions("Usage:"), turns=5),
        "pair": COMPARE.on("Two essays", inputs.pair, recipe=ENGLISH, turns=5),
        "planted": SCAN.on("The 192 essays of `planted`", PLANTED, recipe=ENGLISH, turns=3),
        "essays-200": SCAN.on("200 essays", ESSAYS_200, app=None, turns=3),
        "essays-2000": SCAN.on("2,000 essays", ESSAYS_2000, app=None, recipe=ENGLISH),
        "sources-400": Job(
            "One essay against 400 sources",
            inputs.one_and_sources,
            "scan one --against sources --csv scan.csv",
            mentions(",true,", "scan.csv"),
            recipe=ENGLISH,
            turns=3,
        ),
        "short-1000": SCAN.on("1,000 short texts", inputs.short_texts(1_000), app=None),
        "short-10000": SCAN.on("10,000 short texts", inputs.short_texts(10_000), app=None),
        "books-20k": COMPARE.on("Two books of 20,000 words", inputs.books(20_000), turns=3),
        "books-200k": COMPARE.on("Two books of 200,000 words", inputs.books(200_000)),
    },
    "detecting": {
        "class": SCAN.on("30 essays", CLASS, recipe=ENGLISH),
        "against": SCAN.on(
            "30 essays against a folder of 162",
            inputs.class_and_sources,
            command="scan texts --against sources",
        ),
        "align": Job(
            "`align`, four pairs of papers from `pan25`",
            inputs.pan("pan25", range(22, 18, -1)),
            "align corpus/pairs corpus/src corpus/susp out",
            mentions("detected-plagiarism", "out/*.xml"),
            calls.align,
            recipe=ENGLISH,
        ),
    },
    "languages": {
        "translated": COMPARE.on(
            "A text and its source in another language",
            inputs.pan("translated", range(1)),
            recipe=MULTILINGUAL,
        ),
        "russian": SCAN.on(
            "Ten Russian texts", inputs.pan("russian", range(5)), app=None, recipe=MULTILINGUAL
        ),
        "mixed": SCAN.on(
            "28 texts in 15 languages", inputs.pan("translated", range(14)), recipe=MULTILINGUAL
        ),
    },
    "formats": {
        "pair-files": COMPARE.on(
            "Two essays, as DOCX and PDF",
            inputs.as_files(inputs.pair, ".docx", ".pdf"),
            command="compare texts/a.docx texts/b.pdf",
        ),
        "class-files": SCAN.on(
            "30 essays, as DOCX and PDF", inputs.as_files(CLASS, ".docx", ".pdf")
        ),
        "read-docx": Job(
            "Read 192 DOCX files", inputs.as_files(PLANTED, ".docx"), python=calls.read
        ),
        "read-pdf": Job("Read a PDF book of 33,000 words", inputs.pdf_book, python=calls.read),
    },
    "reviewing": {
        "report": Job(
            "The HTML report on `planted`; the command scans too",
            PLANTED,
            "scan texts --html report.html",
            mentions('class="card passage', "report.html"),
            calls.report,
            browsing.report,
        ),
        "open-pair": Job("Open a pair, among 30 essays", CLASS, app=browsing.open_pair),
        "threshold": Job("Move the threshold, on `planted`", PLANTED, app=browsing.move_threshold),
        "reopen": Job("Reopen a review of 30 essays", CLASS, app=browsing.reopen),
    },
    "archive": {
        "archive-add": Job(
            "Add 200 essays",
            ESSAYS_200,
            "archive add new.db texts",
            printed("documents added"),
            calls.archive_add,
        ),
        "archive-scan": SCAN.on(
            "30 essays against an archive of 162",
            inputs.class_and_archive,
            command="scan texts --against past.db",
            app=None,
        ),
        "archive-list": Job(
            "List 162 entries",
            inputs.class_and_archive,
            "archive list past.db",
            printed(r"documents\."),
            calls.archive_list,
        ),
        "archive-remove": Job(
            "Erase 162 entries",
            inputs.class_and_archive,
            "archive remove past.db --label past",
            printed("documents erased"),
            calls.archive_remove,
        ),
    },
    "training": {
        "ladder": Job("The feature lab's sample pair", app=browsing.ladder),
        "train": TRAIN.on(
            "`train`, 95 labelled pairs; the command tests too",
            inputs.labelled_answers,
            command="train labelled.csv --out model.json",
        ),
        "ablate": Job(
            "`ablate`, 95 labelled pairs",
            inputs.labelled_answers,
            "ablate labelled.csv --csv table.csv",
            found_by_top_rung,
            calls.ablate,
            browsing.ablate,
        ),
        "synthesize": Job(
            "`synthesize` 30 pairs without a language model",
            PROSE,
            f"synthesize texts --out made --pairs 30 --rewriters {WITHOUT_PYTORCH}",
            printed("machine-made pairs"),
            calls.synthesize,
        ),
        "pretrain": ENCODER.on(
            "`encoder pretrain`, 3 steps", PROSE, command="encoder pretrain texts --out e --steps 3"
        ),
        "finetune": ENCODER.on(
            "`encoder finetune`, 3 steps",
            REWRITES,
            command="encoder finetune corpus --out e --steps 3",
        ),
    },
    "vectors": {
        "ppmi": VECTORS.on(
            "Train PPMI on 900,000 words",
            inputs.prose(900_000),
            command="vectors train texts --method ppmi --out v.npz",
            python=calls.ppmi,
        ),
        "skipgram": VECTORS.on(
            "Train skip-gram on 60,000 words",
            PROSE,
            command="vectors train texts --method skipgram --out v.npz",
            python=calls.skipgram,
        ),
        "nearest": Job(
            "A word's neighbours",
            command="vectors nearest builtin essay --json",
            count=mentions("cosine"),
            python=calls.nearest,
            app=browsing.nearest,
        ),
        "evaluate": Job(
            "Evaluate the built-in vectors",
            command="vectors evaluate builtin",
            count=printed("of [\\d,]+ covered"),
        ),
    },
}
JOBS = {name: job for group in GROUPS.values() for name, job in group.items()}
