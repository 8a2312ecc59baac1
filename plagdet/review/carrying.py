"""A reviewer's decisions, taken from one check to the next when the inputs have changed."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath

from plagdet.results import Report
from plagdet.review.decisions import MatchId, Note, Review
from plagdet.review.roster import roster
from plagdet.text.document import Document
from plagdet.text.span import Span

Names = tuple[str, str]


def carried_over(old: Review, new: Review) -> tuple[Review, int]:
    """The new review with the old one's decisions, and how many had nothing left to apply to.

    Those that need the detector are `Review.changed`'s.
    """
    moves = _Moves(old.checked, new)
    dismissed = tuple(filter(None, map(moves.match, old.dismissed)))
    notes = tuple(Note(to, text) for match, text in old.match_notes if (to := moves.match(match)))
    left_out = moves.pairs(old.left_out)
    student_notes = {
        moves.authors[author]: text
        for author, text in old.student_notes.items()
        if author in moves.authors
    }
    carried = replace(
        new,
        threshold=old.threshold,
        also_hidden=old.also_hidden,
        dismissed=dismissed,
        left_out=left_out,
        match_notes=notes,
        student_notes=student_notes,
        read_students=tuple(moves.authors[a] for a in old.read_students if a in moves.unchanged),
        read_pairs=moves.pairs(old.read_pairs),
    )
    return carried.hiding_names(old.hides_names), _decisions(old) - _decisions(carried)


def _decisions(review: Review) -> int:
    kinds = review.dismissed, review.left_out, review.match_notes, review.student_notes
    return sum(map(len, kinds))


class _Moves:
    """What became of each file, author and passage."""

    def __init__(self, old: Report, new: Review) -> None:
        self._review, self._old = new, {d.name: d for d in old.documents + old.sources}
        self._new = _successors(old.documents, new.checked.documents)
        self._new |= _successors(old.sources, new.checked.sources)
        self.authors = {student.name: student.name for student in roster(new.checked)}
        self.unchanged = set()
        for before in old.documents:
            if after := self._new.get(before.name):
                self.authors[author := before.author or before.name] = after.author or after.name
                self.unchanged |= {author} if before.text == after.text else set()

    def pairs(self, pairs: Iterable[Names]) -> tuple[Names, ...]:
        kept = (pair for pair in pairs if self._new.keys() >= set(pair))
        found = ((self._new[a].name, self._new[b].name) for a, b in kept)
        return tuple((b, a) if self._is_turned(a, b) else (a, b) for a, b in found)

    def match(self, match: MatchId) -> MatchId | None:
        suspect, source = self._span(match.a, match.suspect), self._span(match.b, match.source)
        if suspect is None or source is None:
            return None
        a, b = self._new[match.a].name, self._new[match.b].name
        if self._is_turned(a, b):
            return MatchId(b, a, source, suspect)
        return MatchId(a, b, suspect, source)

    def _is_turned(self, a: str, b: str) -> bool:
        return self._review.index_of((b, a)) is not None

    def _span(self, name: str, span: Span) -> Span | None:
        """A decision is about wording, so it never passes to other words in the same place."""
        if name not in self._new:
            return None
        passage, after = self._old[name][span], self._new[name]
        start = span.start if after[span] == passage else after.text.find(passage)
        return Span(start, start + len(passage)) if start >= 0 else None


def _successors(old: tuple[Document, ...], new: tuple[Document, ...]) -> dict[str, Document]:
    """By the old names. A ZIP's files get its name in front once another file lies beside it."""
    named = {document.name: document for document in new}
    found = {d.name: named.pop(d.name) for d in old if d.name in named}
    for before in (document for document in old if document.name not in found):
        same = [name for name, d in named.items() if d.text == before.text]
        # Classmates may hand in one text, and then only the path tells them apart.
        same = [name for name in same if _one_ends_the_other(name, before.name)] or same
        if len(same) == 1:
            found[before.name] = named.pop(same[0])
    return found


def _one_ends_the_other(*paths: str) -> bool:
    ends = zip(*(reversed(PurePosixPath(path).parts) for path in paths), strict=False)
    return all(one == other for one, other in ends)
