"""The commands that keep an archive of past work."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from plagdet.cli import options
from plagdet.cli.progress import progress_bar

app = typer.Typer(
    help="Keep past work in one file, to scan classes against.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

ArchiveFile = Annotated[Path, typer.Argument(metavar="ARCHIVE", help="The archive's file.")]
Author = Annotated[str | None, typer.Option(metavar="NAME", help="Only this author's entries.")]
Label = Annotated[str | None, typer.Option(metavar="TEXT", help="Only entries with this label.")]


@app.command()
def add(
    archive: ArchiveFile,
    work: Annotated[
        Path, typer.Argument(metavar="INPUT", help="A file, a folder, a ZIP or a table.")
    ],
    label: Annotated[str, typer.Option(metavar="TEXT", help="Such as a course and a year.")] = "",
    author: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who wrote all of INPUT, if one person did.")
    ] = None,
    authors: options.Authors = None,
    author_column: options.AuthorColumn = None,
    columns: options.Columns = None,
    no_ocr: options.NoOcr = False,
    model: options.Model = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Store work in an archive, which is made if it is missing."""
    from plagdet.archive import Archive
    from plagdet.reports.wording import count, one_line

    with progress_bar() as progress:
        result = Archive(archive).add(
            work,
            label=label,
            author=author,
            authors=authors,
            author_column=author_column,
            columns=columns or (),
            ocr=not no_ocr,
            model=model,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )
    for notice in result.notices:
        print(one_line(notice.detail), file=sys.stderr)
    for file in result.not_added:
        print(one_line(f"Not added: {file.file}: {file.reason}"), file=sys.stderr)
    print(
        f"{count(result.added, 'document')} added, {result.already_there:,} already there,"
        f" {len(result.not_added):,} not added."
    )


@app.command("list")
def list_entries(
    archive: ArchiveFile,
    author: Author = None,
    label: Label = None,
    as_json: options.AsJson = False,
) -> None:
    """Show an archive's entries."""
    from plagdet.archive import Archive
    from plagdet.reports.wording import count

    opened = Archive(archive)
    entries = opened.entries(author=author, label=label)
    if opened.holds_traces:
        print("An erasure was cut short. Run its 'remove' again to finish it.", file=sys.stderr)
    if as_json:
        listed = {"encoder": opened.encoder, "entries": [asdict(entry) for entry in entries]}
        print(json.dumps(listed, indent=1))
        return
    rows = [
        (
            str(e.id),
            e.name,
            e.author if e.author_known else "(unknown)",
            e.label,
            str(e.words),
            e.added,
        )
        for e in entries
    ]
    if rows:
        _print_columns([("Id", "Document", "Author", "Label", "Words", "Added"), *rows])
    print(f"{count(len(entries), 'document')}.")


@app.command()
def remove(
    archive: ArchiveFile,
    document: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this document, as 'list' names it.")
    ] = None,
    author: Author = None,
    label: Label = None,
    ids: Annotated[
        list[int] | None,
        typer.Option("--id", metavar="N", help="Only the entry with this id. May be repeated."),
    ] = None,
) -> None:
    """Erase entries for good, by document, author or label."""
    from plagdet.archive import Archive
    from plagdet.reports.wording import count, one_line

    names = [name.strip() for name in (document, author, label) if name is not None]
    if not all(names) or not (names or ids):
        raise typer.BadParameter("Say what to erase, with --document, --author, --label or --id.")
    opened = Archive(archive)
    removed = opened.remove(document=document, author=author, label=label, ids=ids or None)
    for entry in removed:
        print(one_line(f"Erased {entry.name}"))
    print(f"{count(len(removed), 'document')} erased." if removed else "The erasure is finished.")
    for entry in opened.with_same_text(removed):
        print(one_line(f"Entry {entry.id}, {entry.name}, has the same text."), file=sys.stderr)


@app.command()
def reindex(
    archive: ArchiveFile,
    model: options.Model = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Index the stored texts again, with the present encoder or a model's."""
    from plagdet.archive import Archive
    from plagdet.reports.wording import count, one_line

    opened = Archive(archive)
    with progress_bar() as progress:
        done = opened.reindex(model=model, jobs=jobs, scheduler=scheduler, progress=progress)
    print(one_line(f"{count(done, 'document')} indexed with {opened.encoder}."))


def _print_columns(rows: list[tuple[str, ...]]) -> None:
    """A line an entry, for grep. A rich table of 20,000 rows is slow to lay out."""
    from plagdet.reports.wording import one_line

    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [min(60, max(map(len, column))) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths, strict=False)).rstrip())
