"""The commands that train and explore word vectors."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from plagdet import embeddings
from plagdet.cli import options
from plagdet.cli.outputs import check_outputs, write
from plagdet.cli.progress import progress_bar, say
from plagdet.embeddings.methods import METHODS, checked_method
from plagdet.errors import PlagdetError
from plagdet.progress import Progress

if TYPE_CHECKING:
    from plagdet.embeddings.vectors import Neighbour

BUILT_IN = "builtin"

app = typer.Typer(help="Train and explore word vectors.", no_args_is_help=True)


def _number(description: str, most: int | None = None, least: int = 1) -> Any:
    return typer.Option(min=least, max=most, metavar="N", help=description)


def _checked_measure(measure: str) -> str:
    from plagdet.embeddings.measures import MEASURES

    if measure not in MEASURES:
        raise typer.BadParameter(f"Choose from {', '.join(MEASURES)}.")
    return measure


Texts = Annotated[list[Path], typer.Argument(metavar="TEXT...", help="Files, folders or ZIPs.")]
Source = Annotated[
    str,
    typer.Argument(metavar="VECTORS", help=f"A vector file, or '{BUILT_IN}' for the encoder's."),
]
Word = Annotated[str, typer.Argument(metavar="WORD")]
Out = Annotated[
    Path,
    typer.Option(metavar="FILE", help="A name that ends in .bin or .txt gets word2vec's format."),
]
Count = Annotated[int, _number("How many words to show.")]
Measure = Annotated[
    str,
    typer.Option(
        metavar="NAME", callback=_checked_measure, help="cosine, jaccard, dice or jensen-shannon."
    ),
]


@app.command()
def train(
    texts: Texts,
    method: Annotated[str, typer.Option("--method", metavar="METHOD", help=", ".join(METHODS))],
    out: Out,
    window: Annotated[int | None, _number("Words of context to each side.", 1000)] = None,
    dimensions: Annotated[int | None, _number("The length of a dense vector.", 2000)] = None,
    epochs: Annotated[int | None, _number("Passes of training.")] = None,
    min_count: Annotated[int | None, _number("Leave out words that occur less often.")] = None,
    most_words: Annotated[int | None, _number("The vocabulary's limit.", least=2)] = None,
    seed: Annotated[int | None, _number("Another gives other vectors.", 2**32 - 1, 0)] = None,
    jobs: Annotated[int | None, _number("Cores to use. Only 1 is repeatable.", 256)] = None,
) -> None:
    """Train vectors on your own texts. The defaults follow from how much text there is."""
    from plagdet.embeddings.storage import NOT_DENSE, is_word2vec_name

    given = {"window": window, "dimensions": dimensions, "epochs": epochs, "seed": seed}
    given |= {"min_count": min_count, "most_words": most_words, "jobs": jobs}
    chosen = {name: value for name, value in given.items() if value is not None}
    try:
        is_dense = checked_method(method, **chosen).dimensions > 0
    except PlagdetError as error:
        raise typer.BadParameter(str(error)) from error
    if is_word2vec_name(out) and not is_dense:
        raise PlagdetError(NOT_DENSE)
    check_outputs([out], texts)
    with progress_bar() as progress:
        vectors = embeddings.train_vectors(_corpus(texts, progress), method, progress, **chosen)
    _save(vectors, out)


@app.command()
def nearest(source: Source, word: Word, count: Count = 10, as_json: options.AsJson = False) -> None:
    """Show a word's nearest neighbours."""
    _show(_vectors(source, word).nearest(word, count), as_json)


@app.command()
def analogy(
    source: Source,
    words: Annotated[tuple[str, str, str], typer.Argument(metavar="A B C")],
    count: Count = 5,
    as_json: options.AsJson = False,
) -> None:
    """A is to B as C is to what? Try: man king woman."""
    _show(_vectors(source, *words).analogy(*words, count), as_json)


@app.command()
def similarity(
    source: Source,
    words: Annotated[tuple[str, str], typer.Argument(metavar="WORD WORD")],
    measure: Measure = "cosine",
) -> None:
    """Show how alike two words are."""
    vectors = _vectors(source, *words)
    print(f"{embeddings.similarity(vectors[words[0]], vectors[words[1]], measure):.4f}")


@app.command()
def evaluate(
    source: Source,
    ratings: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Rows of word, word, rating; or wordsim353, simlex999."),
    ] = None,
    analogies: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Four words a line; or google-analogies."),
    ] = None,
    measure: Measure = "cosine",
    as_json: options.AsJson = False,
) -> None:
    """Test against people's judgements. The default is all three standard sets."""
    from plagdet.embeddings.ratings import STANDARD_ANALOGIES, STANDARD_RATINGS

    if not ratings and not analogies:
        ratings, analogies = list(STANDARD_RATINGS), list(STANDARD_ANALOGIES)
    pairs = {name: embeddings.read_ratings(name) for name in ratings or []}
    questions = {name: embeddings.read_analogies(name) for name in analogies or []}
    vectors = _vectors(source)
    coverages = {"": False, "+subwords": True} if vectors.compose else {"": False}
    scores = [
        (name + suffix, "spearman", embeddings.rank_correlation(vectors, rated, measure, composed))
        for name, rated in pairs.items()
        for suffix, composed in coverages.items()
    ] + [
        (name, "accuracy", embeddings.analogy_accuracy(vectors, asked))
        for name, asked in questions.items()
    ]
    if as_json:
        rows = {
            name: {figure: score.value, "covered": score.covered, "total": score.total}
            for name, figure, score in scores
        }
        print(json.dumps(rows, indent=2))
        return
    for name, figure, score in scores:
        value = "none" if score.value is None else f"{score.value:.3f}"
        print(f"{name:<20} {figure} {value:>6}  ({score.covered:,} of {score.total:,} covered)")


@app.command()
def convert(source: Source, out: Out) -> None:
    """Save vectors in another format. plagdet's own loads fastest."""
    check_outputs([out], [Path(source)])
    _save(_vectors(source), out)


@app.command()
def subwords(
    texts: Texts,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Gets the vocabulary, as JSON.")],
    size: Annotated[int, _number("How many pieces to learn.", 1_000_000)] = 8_000,
) -> None:
    """Learn a byte-pair vocabulary."""
    check_outputs([out], texts)
    with progress_bar() as progress:
        vocabulary = embeddings.Subwords.train(_corpus(texts, progress), size)
    write(out, vocabulary.to_json())
    say(f"Wrote {len(vocabulary):,} pieces to {out}.")


@app.command()
def split(
    vocabulary: Annotated[Path, typer.Argument(metavar="VOCABULARY", help="From 'subwords'.")],
    words: Annotated[list[str], typer.Argument(metavar="WORD...")],
) -> None:
    """Show the pieces that a byte-pair vocabulary splits words into."""
    pieces = embeddings.Subwords.load(vocabulary)
    for word in words:
        print(*pieces.split(word))


@app.command()
def context(
    sentences: Annotated[tuple[str, str], typer.Argument(metavar="SENTENCE SENTENCE")],
    word: Annotated[str | None, typer.Option(help="Compare this word's two senses.")] = None,
    encoder: Annotated[
        str | None, typer.Option(metavar="NAME", help="A model's hub name or folder.")
    ] = None,
) -> None:
    """Compare two sentences, or one word in both, with a transformer."""
    chosen = {"encoder": encoder} if encoder else {}
    if word is None:
        pair = list(embeddings.sentence_vectors(sentences, **chosen))
    else:
        pair = [embeddings.word_sense(word, sentence, **chosen) for sentence in sentences]
    print(f"{embeddings.cosine(*pair):.4f}")


def _corpus(texts: list[Path], progress: Progress) -> embeddings.Corpus:
    return embeddings.read_corpus(
        *texts, skipped=lambda error: say(f"Skipped {error}"), progress=progress
    )


def _vectors(source: str, *asked: str) -> embeddings.Vectors:
    built_in = source == BUILT_IN
    vectors = embeddings.encoder_vectors() if built_in else embeddings.load_vectors(source)
    for caution in filter(None, map(vectors.caution, asked)):
        say(caution)
    return vectors


def _save(vectors: embeddings.Vectors, out: Path) -> None:
    embeddings.save_vectors(vectors, out)
    say(f"Wrote {len(vectors):,} words in {vectors.width:,} dimensions to {out}.")


def _show(neighbours: list[Neighbour], as_json: bool) -> None:
    from plagdet.reports.wording import one_line

    if as_json:
        print(json.dumps([neighbour._asdict() for neighbour in neighbours], indent=2))
        return
    for word, cosine in neighbours:
        print(f"{cosine:6.3f}  {one_line(word)}")
