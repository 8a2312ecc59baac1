"""What the texts' languages meant for a check, in the words of every view."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement

from plagdet.features.sets import usable_sets
from plagdet.reports.wording import FEATURES
from plagdet.results import Comparison, Report
from plagdet.text.document import Document
from plagdet.text.languages import BY_CHARACTER, ENCODER_LANGUAGES, language_name

Result = Comparison | Report
Languages = tuple[str, str]


def texts(result: Result) -> tuple[Document, ...]:
    if isinstance(result, Comparison):
        return result.suspect, result.source
    return result.documents + result.sources


def usual(result: Result) -> str:
    """The language that most of the texts are in."""
    return Counter(document.language for document in texts(result)).most_common(1)[0][0]


def all_english(result: Result) -> bool:
    return all(document.language == "en" for document in texts(result))


def spoken(documents: Iterable[Document]) -> str:
    return ", ".join(dict.fromkeys(language_name(document.language) for document in documents))


def unit(document: Document) -> str:
    """What `Document.words` are in this text."""
    return "character" if document.language in BY_CHARACTER else "word"


def is_wording_only(document: Document) -> bool:
    return document.language not in ENCODER_LANGUAGES


def language_note(result: Result) -> str | None:
    """The languages, and what was done otherwise for them. None where all is English."""
    if all_english(result):
        return None
    sentences = [_census(texts(result)), *_across(result), *_unused(result)]
    if unknown := spoken(filter(is_wording_only, texts(result))):
        sentences.append(
            f"In {unknown} only the wording was compared, "
            "so a reworded or translated copy is not found."
        )
    return " ".join(sentences)


def _census(documents: Sequence[Document]) -> str:
    counts = Counter(language_name(document.language) for document in documents)
    if len(counts) == 1:
        return f"The texts are in {spoken(documents)}."
    if len(documents) == 2:
        return f"The texts are in {' and '.join(counts)}."
    return f"The texts are in {', '.join(f'{name} ({n})' for name, n in counts.most_common())}."


def _across(result: Result) -> Iterator[str]:
    """How texts were compared whose languages differ, and are both known to the encoder."""
    crossed = (c for c in compared(result) if c[0] != c[1] and set(c) <= ENCODER_LANGUAGES)
    if (languages := next(crossed, None)) is None:
        return
    if "contextual" not in result.settings.features:
        yield "Across languages only the wording was compared, so a translated copy is not found."
    else:
        yield "Across languages the meaning of sentences was compared, to find translations."
    if unused := _unused_sets(result, languages):
        yield f"Not used there: {_plainly(unused)}."


def _unused(result: Result) -> Iterator[str]:
    places: dict[tuple[tuple[str, ...], str], set[str]] = defaultdict(set)
    for languages in compared(result):
        if codes := set(languages) - ENCODER_LANGUAGES:
            why = "plagdet does not know the meanings of its words"
        elif languages[0] == languages[1]:
            codes, why = set(languages), "the thesaurus is English"
        else:
            continue
        if unused := _unused_sets(result, languages):
            places[unused, why] |= codes
    for (unused, why), codes in places.items():
        where = ", ".join(sorted(map(language_name, codes)))
        yield f"Not used for {where}: {_plainly(unused)} ({why})."


def _plainly(sets: Iterable[str]) -> str:
    return ", ".join(FEATURES.get(name, name).lower() for name in sets)


def _unused_sets(result: Result, languages: Languages) -> tuple[str, ...]:
    if isinstance(result, Comparison):
        return result.settings.unused
    usable = usable_sets(result.settings.features, *languages)
    return tuple(name for name in result.settings.features if name not in usable)


def _languages(pair: Comparison) -> Languages:
    one, other = sorted(document.language for document in texts(pair))
    return one, other


def compared(result: Result) -> list[Languages]:
    """The languages of the pairs of texts that were compared."""
    if isinstance(result, Comparison):
        return [_languages(result)]
    submitted = {document.language for document in result.documents}
    counts = Counter(document.language for document in texts(result))
    return [
        (one, other)
        for one, other in combinations_with_replacement(sorted(counts), 2)
        if {one, other} & submitted and (one != other or counts[one] > 1)
    ]
