"""What was found in a class: its pairs, its groups and each submission."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from plagdet.reading import NotChecked
from plagdet.results.comparison import SIDES, Comparison, Side
from plagdet.results.row import Role, Row
from plagdet.results.settings import Settings
from plagdet.text.document import Document
from plagdet.text.shares import ranked_shares
from plagdet.text.span import Span

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class CommonText:
    """Wording that much of the class shares."""

    text: str
    files: tuple[str, ...]
    in_doubt: bool = False
    """A long passage with no known origin. Only the teacher knows whether it was given out."""
    counted: bool = False
    """Whether it counts as copying all the same."""


@dataclass(frozen=True)
class SourceShare:
    """A text that a submission matches. A classmate's draft and final are one."""

    name: str
    share: float
    """Of the submission's own words. Each goes to the largest source that has it."""
    documents: tuple[Document, ...]
    """The one that gives `name` comes first."""


@dataclass(frozen=True)
class Submission:
    """One author's files, and what was found in them."""

    author: str
    """The file's name, where the input does not say who wrote it."""
    documents: tuple[Document, ...]
    coverage: float
    """The share of the author's own words inside any passage, with anyone."""
    closest: Document | None
    """The other side of the author's strongest pair, flagged or not."""
    probability: float
    in_doubt: bool = False
    """Whether the author has a common passage that does not count, but may have been copied."""
    sources: tuple[SourceShare, ...] = ()
    """Largest first. The shares add up to `coverage`."""


@dataclass(frozen=True)
class Report:
    """A scanned class."""

    documents: tuple[Document, ...]
    sources: tuple[Document, ...]
    """Texts that the documents were compared with, but that were not compared with each other."""
    not_checked: tuple[NotChecked, ...]
    comparisons: tuple[Comparison, ...]
    common: tuple[CommonText, ...]
    settings: Settings
    templates: tuple[Document, ...] = ()
    """The assignment's wording."""
    earlier_work: tuple[str, ...] = ()
    """The names of those sources that are other students' work, such as an archive's entries."""
    set_reading: Literal["given", "missing"] | None = None
    """Whether the class writes from a text and, if so, whether that is among the sources."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """The archive's label for each source that has one."""
    unread_sources: tuple[str, ...] = ()
    """Those files of `not_checked` that nobody handed in."""
    notes: Mapping[str, str] = field(default_factory=dict)
    """The reviewer's note on each author."""
    marked_wording: tuple[str, ...] = ()
    """What the reviewer marked as the assignment's."""
    hidden: Mapping[str, Mapping[str, int]] | None = None
    """While names are hidden: for each file, how many of each kind of detail were crossed out."""

    @classmethod
    def of(cls, pair: Comparison, templates: tuple[Document, ...] = ()) -> Report:
        """A lone pair, as a class of two."""
        return cls((pair.suspect, pair.source), (), (), (pair,), (), pair.settings, templates)

    @cached_property
    def pairs(self) -> tuple[Comparison, ...]:
        """Every pair with a passage or a near miss, strongest first."""
        found = (pair for pair in self.comparisons if pair.matches)
        return tuple(sorted(found, key=lambda pair: -pair.probability))

    @cached_property
    def flagged_pairs(self) -> tuple[Comparison, ...]:
        return tuple(pair for pair in self.pairs if pair.flagged)

    @cached_property
    def dismissed_pairs(self) -> tuple[Comparison, ...]:
        """Those that are not in `pairs`, but bear a reviewer's decision or note."""
        return tuple(p for p in self.comparisons if not p.matches and (p.dismissals or p.notes))

    @cached_property
    def _submitted(self) -> frozenset[Document]:
        return frozenset(self.documents)

    def role(self, document: Document) -> Role:
        if document in self._submitted:
            return "submission"
        return "archive" if document.name in self.earlier_work else "source"

    def party(self, document: Document) -> str | Document:
        """The same for all the files of one student. A source stands alone."""
        return (document in self._submitted and document.author) or document

    @cached_property
    def groups(self) -> tuple[tuple[Document, ...], ...]:
        """The files of three or more students that flagged pairs connect, the largest first."""
        group_of: dict[object, frozenset[Document]] = {}
        for pair in (pair for pair in self.flagged_pairs if pair.source in self._submitted):
            files = pair.suspect, pair.source
            one, other = (group_of.get(self.party(d), frozenset()) for d in files)
            if one is not other or not one.issuperset(files):
                joined = one.union(other, files)
                group_of.update(dict.fromkeys(map(self.party, joined), joined))
        students = Counter(group_of.values())
        groups = (group for group, size in students.most_common() if size >= 3)
        return tuple(tuple(sorted(group, key=lambda d: d.name)) for group in groups)

    @cached_property
    def submissions(self) -> tuple[Submission, ...]:
        """One for each author, the strongest match first."""
        files: dict[str, list[Document]] = defaultdict(list)
        for document in self.documents:
            files[document.author or document.name].append(document)
        sides: dict[str, list[tuple[Comparison, Side, Document]]] = defaultdict(list)
        for pair in self.pairs:
            for side, other in zip(SIDES, (pair.source, pair.suspect), strict=True):
                if (own := getattr(pair, side)) in self._submitted:
                    sides[own.author or own.name].append((pair, side, other))
        in_doubt = {f for c in self.common if c.in_doubt and not c.counted for f in c.files}
        submissions = []
        for author, documents in files.items():
            share, sources = self._shares(documents, sides[author])
            strongest = ((other, pair.probability) for pair, _, other in sides[author])
            closest, probability = next(strongest, (None, 0.0))
            doubt = any(document.name in in_doubt for document in documents)
            submissions.append(
                Submission(author, tuple(documents), share, closest, probability, doubt, sources)
            )
        return tuple(sorted(submissions, key=lambda submission: -submission.probability))

    def _shares(
        self, documents: list[Document], sides: list[tuple[Comparison, Side, Document]]
    ) -> tuple[float, tuple[SourceShare, ...]]:
        claims: dict[object, list[tuple[Document, Span]]] = defaultdict(list)
        lengths: dict[object, Counter[Document]] = defaultdict(Counter)
        # Of two texts with the same words, a source is the likelier origin than a classmate.
        for pair, side, other in sorted(sides, key=lambda found: found[2] in self._submitted):
            for span in pair.counted(side):
                claims[self.party(other)].append((getattr(pair, side), span))
                lengths[self.party(other)][other] += span.end - span.start
        total, shares = ranked_shares(documents, claims)
        texts = {party: tuple(d for d, _ in lengths[party].most_common()) for party in shares}
        return total, tuple(SourceShare(texts[p][0].name, shares[p], texts[p]) for p in shares)

    def rows(self) -> list[Row]:
        return [
            Row(
                rank=rank,
                a=pair.suspect.name,
                b=pair.source.name,
                flagged=pair.flagged,
                probability=pair.probability,
                passages=len(pair.passages),
                near_misses=len(pair.near_misses),
                a_coverage=pair.coverage("suspect"),
                b_coverage=pair.coverage("source"),
                a_author=pair.suspect.author,
                b_author=pair.source.author,
                same_author=pair.same_author,
                a_language=pair.suspect.language,
                b_language=pair.source.language,
                credit=" ".join(sorted({passage.credit for passage in pair.passages})),
                excluded=" ".join(sorted({match.reason for match in pair.excluded})),
                b_role=self.role(pair.source),
                b_label=self.labels.get(pair.source.name, ""),
                dismissed=pair.dismissals,
                notes="\n".join(pair.notes),
                a_note=self.notes.get(pair.suspect.author or pair.suspect.name, ""),
                b_note=self.notes.get(pair.source.author or pair.source.name, ""),
                marked_wording="\n".join(self.marked_wording),
                questions="\n".join(pair.questions),
            )
            for rank, pair in enumerate(self.pairs + self.dismissed_pairs, 1)
        ]

    def to_frame(self) -> pd.DataFrame:
        """The CSV's rows: one for each pair."""
        import pandas as pd

        return pd.DataFrame(self.rows(), columns=list(Row._fields))

    def at(self, threshold: float) -> Report:
        """The same findings under another threshold."""
        return replace(
            self,
            comparisons=tuple(pair.at(threshold) for pair in self.comparisons),
            settings=replace(self.settings, threshold=threshold),
        )
