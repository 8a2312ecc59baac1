"""Canvas's download: `name[_LATE]_user_file_…`, or `[LATE_]anon_code_file_…` without names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from plagdet.reading.submissions.names import Student, is_about_work, is_class_or_task

ADDED = re.compile(
    r"(?:^|/)(?:(?:LATE_)?anon_(?P<code>[A-Za-z\d]{5})"
    r"|(?P<name>[^/_\sA-Z]+)(?:_(?i:late))?_(?P<user>[1-9]\d*))"
    r"_(?:(?P<file>[1-9]\d*)_|(?=(?:text|link)\.html$))"
)
_FEWEST_USERS = 3
_NO_FILE_NUMBER = re.compile(r"\d{,3}|20\d\d(?:[01]\d[0-3]\d)?")  # a count, a year or a date
_COURSE_CODE = re.compile(r"[a-z]{2,4} \d{3,4}")


def is_link(path: str) -> bool:
    return path.endswith("_link.html") and bool(ADDED.search(path))


def students(paths: Iterable[str]) -> Iterator[tuple[str, Student]]:
    downloads = defaultdict(list)
    for match in filter(None, map(ADDED.search, paths)):
        if code := match["code"]:
            yield match.string, Student(f"anon {code}", f"Anonymous {code}")
        else:
            downloads[match.string[: match.start()]].append(match)
    for matches in downloads.values():
        matches = _as_canvas_numbers(matches)
        guessed = not _is_plainly_canvas(matches)
        if len({match["name"] for match in matches}) > 1:
            yield from ((m.string, Student(m["user"], m["name"], guessed)) for m in matches)


def _as_canvas_numbers(matches: list[re.Match[str]]) -> list[re.Match[str]]:
    """`essay_2026_10_ada` has the shape too, but Canvas gives each file and user its own number."""
    # A student's ZIP is one file, whatever it holds.
    files = {(m["file"], m.string[m.end() :].partition("/")[0]) for m in matches if m["file"]}
    uses = Counter(number for number, _ in files)
    names = Counter(user for user, _ in {(m["user"], m["name"]) for m in matches})
    wrong = {m["user"] for m in matches if uses[m["file"]] > 1 or names[m["user"]] > 1}
    return [m for m in matches if m["user"] not in wrong and not is_about_work(m["name"])]


def _is_plainly_canvas(matches: list[re.Match[str]]) -> bool:
    users = {f"{m['name']} {m['user']}" for m in matches}
    numbers = [m["file"] for m in matches if m["file"]]
    return (
        len(users) >= _FEWEST_USERS
        and not all(_COURSE_CODE.fullmatch(user) or is_class_or_task(user) for user in users)
        and 2 * sum(bool(_NO_FILE_NUMBER.fullmatch(number)) for number in numbers) <= len(numbers)
    )
