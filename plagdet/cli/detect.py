"""The commands that look for copied passages."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from plagdet.cli import options
from plagdet.cli.outputs import check_folder, check_outputs, make_folder, write
from plagdet.cli.progress import progress_bar

if TYPE_CHECKING:
    from plagdet.results import Comparison, Report

Hide = Annotated[
    list[str] | None,
    typer.Option(metavar="TEXT", help="Hide names, and this text too. May be repeated."),
]


def compare(
    context: typer.Context,
    suspect: Annotated[Path, typer.Argument(metavar="SUSPECT", help="The text to check.")],
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="The text to check against.")],
    as_json: options.AsJson = False,
    html: options.Html = None,
    anonymise: options.Anonymise = False,
    hide: Hide = None,
    template: options.Template = None,
    no_ocr: options.NoOcr = False,
    threshold: options.Threshold = None,
    count_quotes: options.CountQuotes = False,
    count_references: options.CountReferences = False,
    features: options.Features = None,
    model: options.Model = None,
    jobs: options.Jobs = None,
) -> None:
    """Show the passages that two documents share."""
    from plagdet import api

    chosen = options.for_detector(context)
    check_outputs([html], [suspect, source, *(template or []), model])
    with progress_bar() as progress:
        pair = api.compare(
            suspect, source, template=template, ocr=not no_ocr, progress=progress, **chosen
        )
    _publish(pair, anonymise, hide, as_json, html)


def scan(
    context: typer.Context,
    submissions: Annotated[
        Path, typer.Argument(metavar="INPUT", help="A folder, a ZIP, a table or a file.")
    ],
    as_json: options.AsJson = False,
    csv: options.Csv = None,
    html: options.Html = None,
    html_dir: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Write a report for each submission, to hand to its author."
        ),
    ] = None,
    anonymise: options.Anonymise = False,
    hide: Hide = None,
    template: options.Template = None,
    no_ocr: options.NoOcr = False,
    against: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH",
            help="Sources or past work: a file, a folder, a ZIP or an archive. May be repeated.",
        ),
    ] = None,
    authors: options.Authors = None,
    author_column: options.AuthorColumn = None,
    columns: options.Columns = None,
    threshold: options.Threshold = None,
    count_quotes: options.CountQuotes = False,
    count_references: options.CountReferences = False,
    count_common: options.CountCommon = False,
    features: options.Features = None,
    model: options.Model = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    gpu: options.Gpu = False,
) -> None:
    """Compare a whole class, and rank the pairs."""
    from plagdet import api

    chosen = options.for_detector(context)
    sources = against or []
    inputs = [submissions, *sources, *(template or []), model]
    check_outputs([csv, html], inputs)
    if html_dir:
        check_folder(html_dir, inputs)
    with progress_bar() as progress:
        report = api.scan(
            submissions,
            against=sources,
            authors=authors,
            author_column=author_column,
            columns=columns or (),
            template=template,
            ocr=not no_ocr,
            progress=progress,
            **chosen,
        )
    _publish(report, anonymise, hide, as_json, html, csv, html_dir)


def align(
    context: typer.Context,
    pairs: Annotated[Path, typer.Argument(metavar="PAIRS", help="'SUSPECT SOURCE' on each line.")],
    src_dir: Annotated[Path, typer.Argument(metavar="SRC_DIR", help="The sources.")],
    susp_dir: Annotated[Path, typer.Argument(metavar="SUSP_DIR", help="The suspects.")],
    out_dir: Annotated[Path, typer.Argument(metavar="OUT_DIR", help="Gets an XML file a pair.")],
    threshold: options.Threshold = None,
    count_quotes: options.CountQuotes = False,
    count_references: options.CountReferences = False,
    features: options.Features = None,
    model: options.Model = None,
    jobs: options.Jobs = None,
) -> None:
    """Compare listed pairs, in the format of PAN's text-alignment task."""
    from plagdet import api
    from plagdet.reading.pan import read_pairs
    from plagdet.reports.pan import to_pan_xml

    chosen = options.for_detector(context)
    listed = read_pairs(pairs, src_dir, susp_dir)
    outputs = [out_dir / f"{suspect.stem}-{source.stem}.xml" for suspect, source in listed]
    make_folder(out_dir)
    check_outputs(set(outputs), [pairs, model, *(path for pair in listed for path in pair)])
    with progress_bar() as progress:
        for output, pair in zip(outputs, api.align(listed, progress, **chosen), strict=True):
            write(output, to_pan_xml(pair))


def _publish(
    result: Comparison | Report,
    anonymise: bool,
    hide: list[str] | None,
    as_json: bool,
    html: Path | None,
    csv: Path | None = None,
    html_dir: Path | None = None,
) -> None:
    from plagdet.review.decisions import Review

    review = Review.of(result).hiding_also(hide or ()).hiding_names(anonymise or bool(hide))
    result = review.result
    if csv:
        from plagdet.reports.csv import to_csv

        write(csv, to_csv(review.report))
    if html:
        from plagdet.reports.html import to_html

        write(html, to_html(result, review.report))
    if html_dir:
        from plagdet.reports.handouts import handouts

        for name, page in handouts(review.report):
            write(html_dir / name, page)
    if as_json:
        from plagdet.reports.json import to_json

        print(to_json(result, review.report), end="")
    else:
        from plagdet.reports.terminal import show

        show(result, scan=review.report)
