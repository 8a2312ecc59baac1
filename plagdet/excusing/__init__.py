"""Matches that do not count because of who wrote them, or of which question they answer."""

from plagdet.excusing.own_files import with_own_files_listed
from plagdet.excusing.questions import by_question
from plagdet.results import Report


def excused(report: Report) -> Report:
    """The last step of every check of a class."""
    return with_own_files_listed(by_question(report))
