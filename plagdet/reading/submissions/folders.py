"""Which folders are one student's: as the user says, or by their look."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from plagdet.reading.submissions.names import Student, is_about_work, is_class_or_task, words_of
from plagdet.reading.submissions.versions import without_stages

_MOST_FILES = 6  # more than a student usually hands in
_ZIP = re.compile(r"(?i)\.zip$")


def folder_name(folder: str) -> str:
    return _ZIP.sub("", folder)


def of_file(path: str) -> Student:
    return Student(path, PurePosixPath(path).stem or path)


def students(paths: Sequence[str], stated: bool) -> Iterator[tuple[str, Student]]:
    """`stated`: the user says that there is a folder for each author."""
    pending = [("", paths)]
    while pending:
        prefix, paths = pending.pop()
        folders: defaultdict[str, list[str]] = defaultdict(list)
        for path in paths:
            folder, slash, rest = path.removeprefix(prefix).partition("/")
            if slash:
                folders[folder].append(rest)
            else:
                yield path, of_file(path)._replace(identity=without_stages(path), guessed=True)
        wraps = len(folders) == 1 and sum(map(len, folders.values())) == len(paths)
        own = set() if wraps else _stated(folders) if stated else _guessed(folders)
        for folder, files in folders.items():
            inside = [f"{prefix}{folder}/{file}" for file in files]
            if folder in own:
                identity = without_stages(prefix + folder)
                student = Student(identity, folder_name(folder), guessed=not stated)
                yield from ((path, student) for path in inside)
            else:
                pending.append((f"{prefix}{folder}/", inside))


def _stated(folders: Mapping[str, list[str]]) -> set[str]:
    """All but those of a class or a task that only hold the authors' folders."""
    return {
        folder
        for folder, files in folders.items()
        if not (is_class_or_task(folder_name(folder)) and _holds_students(files))
    }


def _holds_students(files: list[str]) -> bool:
    below = {file.partition("/")[0] for file in files}
    named = [f for f in below if not (is_class_or_task(f) or any(map(is_about_work, words_of(f))))]
    return all("/" in file for file in files) and 2 * len(named) > len(below) > 1


def _guessed(folders: Mapping[str, list[str]]) -> set[str]:
    sizes = [len(files) for files in folders.values()]
    mostly_single = 2 * sizes.count(1) >= len(sizes) > 2
    stems = Counter(_stem(file) for files in folders.values() for file in files)
    # Files in folders by topic are named after people, and so each in its own way.
    of_work = any(uses > 1 or any(map(is_about_work, stem)) for stem, uses in stems.items())
    return {
        folder
        for folder, files in folders.items()
        if _is_one_students(folder_name(folder), files, len(folders), mostly_single, of_work)
    }


def _stem(path: str) -> tuple[str, ...]:
    return tuple(words_of(PurePosixPath(path).stem))


def _is_one_students(
    folder: str, files: list[str], folders: int, mostly_single: bool, of_work: bool
) -> bool:
    if is_class_or_task(folder) or len(files) > _MOST_FILES or _holds_students(files):
        return False
    name, stems = words_of(folder), list(map(_stem, files))
    # "draft" and "ada_final" name pieces of work; "ben" and "ben_essay" may name other people.
    about_work = [bool(s) and all(word in name or is_about_work(word) for word in s) for s in stems]
    numbered = len(files) > 2 and len(set(stems)) == 1 and not any("/" in file for file in files)
    full_name = sum(len(word) > 1 for word in name) >= 2
    return (
        len(files) == 1
        or (2 * sum(about_work) >= len(files) and not (numbered and folders <= len(files)))
        or (mostly_single and len(files) <= 3)
        or (full_name and of_work and folders > 2 * len(files))
    )
