"""Files that are plainly versions of one work, such as `draft.docx` and `final.pdf`."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from plagdet.reading.submissions.exports import as_handed_in
from plagdet.reading.submissions.names import words_of
from plagdet.text.document import Document

_EARLY = re.compile(
    r"(?<![^\W\d_])(?:(?:(?:first|second|third|rough)[\W_]*)?(?:drafts?|entwurf|borrador|brouillon)"
    r"(?:[\W_]*\d(?!\d))?|(?:v|ver|version|rev|revision)[\W_]*\d(?!\d)"
    r"|revised|revisions?|resubmi\w+|corrected|edited|updated)(?![^\W\d_])"
)
_LAST = re.compile(r"(?<![^\W\d_])finals?(?![^\W\d_])")
_GENERIC = frozenset({"essay", "paper", "report", "assignment", "submission", "my", "version"})
_TOKEN = re.compile(r"[^\W\d_]+|\d+")
_SHARED = 0.5  # of the shorter one's runs of three words


def without_stages(path: str) -> str:
    """The path without folders such as `drafts` and `final`."""
    *folders, name = path.split("/")
    kept = (f for f in folders if _title(f.removesuffix(".zip")) or not _stage(f))
    return "/".join([*kept, name])


def works(documents: Sequence[Document], author: str) -> dict[str, str]:
    """For the name of each of one supposed author's files, that of its work's first version."""
    found: list[list[Document]] = []
    for document in documents:
        same = (w for w in found if all(_are_versions(document, other, author) for other in w))
        if work := next(same, None):
            work.append(document)
        else:
            found.append([document])
    return {document.name: work[0].name for work in found for document in work}


def _are_versions(one: Document, other: Document, author: str) -> bool:
    """The names must say so: `essay_1` and `essay_2` may be two people's, however alike."""
    if one.answers:  # two rows of a table
        return False
    files = [PurePosixPath(d.name).parent / as_handed_in(d.name) for d in (one, other)]
    names = [f"{file.parent}/{file.stem}" for file in files]
    titles = [[word for word in _title(name) if word not in words_of(author)] for name in names]
    if titles[0] != titles[1]:
        return False
    if _EARLY.findall(names[0].lower()) != _EARLY.findall(names[1].lower()):
        return True
    # "essay.docx", "essay.pdf" and "final.docx" are what classmates call their files too.
    differ = files[0].suffix != files[1].suffix or _stage(names[0]) != _stage(names[1])
    runs = _runs(one.text), _runs(other.text)
    return differ and len(runs[0] & runs[1]) >= _SHARED * min(map(len, runs))


def _stage(name: str) -> list[str]:
    return _EARLY.findall(name.lower()) + _LAST.findall(name.lower())


def _title(name: str) -> list[str]:
    bare = _LAST.sub(" ", _EARLY.sub(" ", name.lower().replace(".zip/", "/")))
    return [word for word in _TOKEN.findall(bare) if word not in _GENERIC]


def _runs(text: str) -> set[tuple[str, ...]]:
    words = words_of(text)
    return set(zip(words, words[1:], words[2:], strict=False))
