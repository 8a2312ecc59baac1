"""Moodle's download: `Name_123_assignsubmission_file`, or `Team-Name_123_…` for each member."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from statistics import median_low

from plagdet.reading.submissions.names import Student, is_team, words_of

ADDED = re.compile(r"(?:^|/)(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_(?:[a-z]+_?)?")
_ANONYMOUS = "Participant"
_FEWEST_RECURRING = 2

type Member = tuple[str, str]
"""A name and a number."""
type Files = frozenset[tuple[str, str | None]]


def students(paths: Iterable[str]) -> Iterator[tuple[str, Student]]:
    downloads = _downloads(paths)
    recurring = _in_several_assignments(downloads)
    for members in downloads:
        for (name, number), matches in members.items():
            shown = f"{name} {number}" if name == _ANONYMOUS else name
            student = Student("" if name in recurring else number, shown)
            yield from ((match.string, student) for match in matches)


def _downloads(paths: Iterable[str]) -> list[dict[Member, list[re.Match[str]]]]:
    found: defaultdict[str, dict[Member, list[re.Match[str]]]] = defaultdict(dict)
    for m in filter(None, map(ADDED.search, paths)):
        found[m.string[: m.start()]].setdefault((m["name"], m["id"]), []).append(m)
    return list(found.values())


def _in_several_assignments(downloads: list[dict[Member, list[re.Match[str]]]]) -> set[str]:
    """A student has a new number in each assignment. If the class recurs, so does the person."""
    rosters = [Counter(name for name, _ in members if _is_person(name)) for members in downloads]
    rosters = [roster for roster in rosters if roster]
    everyone = sum(rosters, Counter())
    recurring = {name for name, numbers in everyone.items() if numbers > 1}
    doubtful: set[str] = set()
    for roster in rosters:
        again = len(recurring & roster.keys())
        is_same_class = again >= _FEWEST_RECURRING and any(
            2 * len(recurring & roster.keys() & other.keys()) > len(other) for other in rosters
        )
        usual = median_low(roster.values())  # over one, where downloads were unpacked together
        doubtful |= {name for name in roster if not is_same_class or roster[name] > usual}
    return recurring - doubtful


def _is_person(name: str) -> bool:
    is_full_name = len(words_of(name)) > 1 or not name.isascii()
    return is_full_name and not is_team(name) and not any(map(str.isdigit, name))


def teams(hashes: Mapping[str, str | None]) -> Iterator[tuple[str, Student | None]]:
    """The team of each of the first member's files, and None for the other members' copies.

    `hashes` has every path, with None for a file that was not read.
    """
    for members in _downloads(hashes):
        files = {
            member: frozenset((m.string[m.end() :], hashes[m.string]) for m in matches)
            for member, matches in members.items()
        }
        found = dict(_by_prefix(list(members), files, 1))
        # Mary-Ann and Mary-Jane may hand in one file too, but their classmates have no prefix.
        is_whole_class = sum(map(len, found.values())) == len(members) > len(found) > 1
        for team, mates in found.items():
            if is_whole_class or is_team(team):
                student = Student(mates[0][1], _with_members(team, mates))
                for mate in mates:
                    kept = student if mate == mates[0] else None
                    yield from ((match.string, kept) for match in members[mate])


def _by_prefix(
    members: list[Member], files: Mapping[Member, Files], hyphens: int
) -> Iterator[tuple[str, list[Member]]]:
    """Members with one prefix and the very same files. Names of teams hold hyphens too."""
    for prefix, mates in _prefixes(members, hyphens).items():
        deeper = _prefixes(mates, hyphens + 1)
        splits_again = sum(map(len, deeper.values())) == len(mates) > len(deeper)
        if splits_again or len({files[mate] for mate in mates}) > 1:
            yield from _by_prefix(mates, files, hyphens + 1)
        else:
            yield prefix, mates


def _prefixes(members: list[Member], hyphens: int) -> dict[str, list[Member]]:
    found = defaultdict(list)
    for member in members:
        if len(parts := member[0].split("-")) > hyphens:
            found["-".join(parts[:hyphens])].append(member)
    return found


def _with_members(team: str, mates: list[Member]) -> str:
    """With their names, a reviewer knows whom to ask, and the names can be hidden or erased."""
    names = sorted({name.removeprefix(f"{team}-") for name, _ in mates} - {_ANONYMOUS})
    return f"{team} ({', '.join(names)})" if names else team
