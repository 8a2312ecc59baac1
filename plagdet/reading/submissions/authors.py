"""Whose each file is.

One author's files are never compared, so a wrong guess here hides copying. Files stay apart
unless a course system, or the look of their folder, says that they belong together.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from pathlib import PurePosixPath

from plagdet.reading.submissions.exports import MOST_FILES, Student, students
from plagdet.text.document import Document

_WORDS = re.compile(r"[^\W\d_]+")
_ZIP = re.compile(r"(?i)\.zip$")
_SHARED_FOLDER = re.compile(
    r"(?:group|gruppe|groupe|grupo|team|section|class|klasse|period|block|cohort|course|module|set"
    r"|seminar|tutorial|lab|assignment|homework|hw|task|essay|paper|report|project|exam|quiz|unit"
    r"|week|term|semester|year|grade|morning|afternoon|evening"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|late|(?:re)?submission|draft|final|batch|part"
    r"|upload|download|file|doc|docx|pdf|txt|old|new|other|mr|mrs|ms|dr|prof)s?"
)
_CLASS_CODE = re.compile(r"^\d{,2}\W?[A-Za-z]\d?$|(?<!\d)20\d\d(?!\d)")  # "7B", "Spring 2026"
_WORK = re.compile(
    r"(?:draft|final|essay|paper|report|version|v|rev|revised|revision|first|second|rough|copy|my"
    r"|outline|note|appendix|bibliography|reference|cover|main|submission|assignment|chapter)s?"
)


def has_known_author(document: Document) -> bool:
    """Whether a course system or a folder said who wrote it."""
    path = PurePosixPath(document.name)
    from_the_name = None, document.name, path.stem, f"{path.stem} ({document.name})"
    return document.author not in from_the_name or document.author in path.parent.parts


def authors(
    paths: Sequence[str], receipts: dict[str, Student], readable: Container[str]
) -> dict[str, str]:
    """A name for each file's author. Different people never get the same one."""
    found = students(paths, receipts)
    found |= _by_folder([path for path in paths if path not in found and path in readable])
    namesakes = Counter(student.name for student in set(found.values()))
    return {
        path: name if namesakes[name] == 1 else f"{name} ({identity})"
        for path, (identity, name) in found.items()
    }


def owners(unread: Sequence[str], documents: Sequence[Document]) -> dict[str, str]:
    """Whose the unread files are, where a course system or a student's folder says so."""
    if not unread:
        return {}
    author = {document.name: document.author for document in documents if document.author}
    found = students([*unread, *author], {})
    called = {found[path]: name for path, name in author.items() if path in found}
    names = set(author.values())
    in_folders = {
        path: name
        for path in unread
        for folder in PurePosixPath(path).parent.parts
        if (name := _ZIP.sub("", folder)) in names
    }
    return in_folders | {p: called.get(found[p], found[p].name) for p in unread if p in found}


def _by_folder(paths: Sequence[str]) -> Iterator[tuple[str, Student]]:
    pending = [("", paths)]
    while pending:
        prefix, paths = pending.pop()
        folders: defaultdict[str, list[str]] = defaultdict(list)
        for path in paths:
            folder, slash, _ = path.removeprefix(prefix).partition("/")
            if slash:
                folders[folder].append(path)
            else:
                yield path, Student(path, PurePosixPath(path).stem or path)
        sizes = [len(files) for files in folders.values()]
        alone = len(folders) == 1 and sizes[0] == len(paths)  # it only wraps the class
        mostly_single = 2 * sizes.count(1) >= len(sizes) > 2
        for folder, files in folders.items():
            name = _ZIP.sub("", folder)
            if not alone and _is_one_students(name, files, len(folders), mostly_single):
                yield from ((path, Student(prefix + folder, name)) for path in files)
            else:
                pending.append((f"{prefix}{folder}/", files))


def _is_one_students(folder: str, files: list[str], folders: int, mostly_single: bool) -> bool:
    name = _WORDS.findall(folder.lower())
    shared = _CLASS_CODE.search(folder) or any(map(_SHARED_FOLDER.fullmatch, name))
    if shared or len(files) > MOST_FILES:
        return False
    stems = [_WORDS.findall(PurePosixPath(path).stem.lower()) for path in files]
    # "draft" and "ada_final" name pieces of work; "ben" and "ben_essay" may name other people.
    about_work = [
        bool(words) and all(word in name or _WORK.fullmatch(word) for word in words)
        for words in stems
    ]
    numbered = len(files) > 2 and all(words == stems[0] for words in stems)
    full_name = sum(len(word) > 1 for word in name) >= 2
    return (
        len(files) == 1
        or (2 * sum(about_work) >= len(files) and not (numbered and folders <= len(files)))
        or (mostly_single and len(files) <= 3)
        or (full_name and folders > 2 * len(files))
    )
