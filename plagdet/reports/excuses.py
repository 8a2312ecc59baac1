"""The pairs whose matches have an innocent explanation, gathered so that none is silent."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from plagdet.reports.wording import REASONS as TITLES
from plagdet.reports.wording import count, isolated, one_line
from plagdet.results import SIDES, Comparison, Reason, Report
from plagdet.text.shares import coverage

REASONS: tuple[Reason, ...] = ("shared-source", "cited", "quoted", "own-files", "other-question")
MOSTLY = 0.5


class Excuse(NamedTuple):
    reason: Reason
    origin: str | None
    """The source's name. None if it is not among the sources."""
    pairs: list[Comparison]

    @property
    def files(self) -> list[str]:
        names = {getattr(pair, side).name for pair in self.pairs for side in SIDES}
        return sorted(names - {self.origin})

    @property
    def title(self) -> str:
        origin = isolated(one_line(self.origin or ""))
        if self.reason == "shared-source":
            return f"Both draw on {origin or 'a text that was not given'}"
        if self.reason in ("own-files", "other-question"):
            return TITLES[self.reason]
        if self.reason == "cited":
            return f"Cited paraphrases of {origin or 'a text that was not given'}"
        return f"Cited quotations of {origin}" if origin else "Cited quotations that both have"

    @property
    def size(self) -> str:
        return count(len(self.pairs), "pair")


def excuses(report: Report) -> list[Excuse]:
    """By reason and source. A pair is under each that applies to it."""
    sources = set(report.sources)
    found: dict[tuple[Reason, str | None], list[Comparison]] = defaultdict(list)
    for pair in _by_name(report.comparisons):
        source = pair.source.name if pair.source in sources else None
        for reason, origin in dict.fromkeys((m.reason, m.origin) for m in pair.excluded):
            if reason in REASONS:
                found[reason, origin or (None if reason == "shared-source" else source)].append(
                    pair
                )
    listed = (Excuse(*key, pairs) for key, pairs in found.items())
    return sorted(listed, key=lambda e: (REASONS.index(e.reason), -len(e.pairs), e.origin or ""))


def mostly_quoted(result: Comparison | Report) -> list[Comparison]:
    """Pairs in which most of each text is quotations that the other has too."""
    pairs = [result] if isinstance(result, Comparison) else result.comparisons
    return _by_name(filter(_is_mostly_quoted, pairs))


def quotations_note(pair: Comparison, short: Mapping[str, str] | None = None) -> str:
    """`short` gives the files' names. Without it, the pair is the one on show."""
    names = (isolated(one_line(short[getattr(pair, s).name])) for s in SIDES) if short else ()
    who = " and ".join(names) or "These two texts"
    return f"{who} are mostly the same quotations. Those are cited, so they do not count."


def _is_mostly_quoted(pair: Comparison) -> bool:
    quoted = [match for match in pair.excluded if match.reason == "quoted"]
    shares = (coverage(getattr(pair, s), [getattr(match, s) for match in quoted]) for s in SIDES)
    return bool(quoted) and all(share > MOSTLY for share in shares)


def _by_name(pairs: Iterable[Comparison]) -> list[Comparison]:
    """The input's order would give hidden names away."""
    return sorted(pairs, key=lambda pair: (pair.suspect.name, pair.source.name))
