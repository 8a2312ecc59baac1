"""The library's messages as the app says them.

A message is a cause and then remedies, each a sentence. A remedy that names an option or a command
gives way to the app's own for that option, or is left out if the app has none.
"""

import re
from dataclasses import replace

from plagdet.results import Report
from plagdet.review.amending import amended, with_documents

_LAYOUT = "under “Who wrote what, and a table’s columns”"
REMEDIES = {
    "plagdet archive reindex": "Press “Re-index” on the Archive page, under “The encoder”.",
    "plagdet vectors convert": "Give its .vec file instead.",
    "plagdet vectors train": "Download it again, or make vectors under “Train and compare”.",
    "--authors": f"If it is one student’s, say so {_LAYOUT}.",
    "--column": f"Name the columns of answers {_LAYOUT}.",
    "--min-count": "Give more text.",
    "--model": "To check it again, start the app with the model that made this review.",
    "--test": "Give more questions or sources, with copied and honest pairs in at least two.",
}

_COMMAND_LINE = re.compile(r"(?<![\w/.-])--[a-z]|\bplagdet (?:archive reindex|vectors|train)\b")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.?]) (?=[A-Z])|(?<=\.)(?=\))")


def in_app_words(message: str) -> str:
    # The first sentence stays whole, since it may quote a file's name or a user's words.
    cause, *remedies = _BETWEEN_SENTENCES.split(message)
    if not any(map(_COMMAND_LINE.search, remedies)):
        return message
    return " ".join([cause, *filter(None, map(_remedy, remedies))]).replace(". )", ".)")


def _remedy(sentence: str) -> str:
    if not _COMMAND_LINE.search(sentence):
        return sentence
    return next((own for option, own in REMEDIES.items() if option in sentence), "")


def worded_for_app(report: Report) -> Report:
    """With its notices, and its reasons for not checking a file, in the app's words."""
    changed = {}
    for document in report.documents + report.sources:
        notices = tuple(replace(n, detail=in_app_words(n.detail)) for n in document.notices)
        if notices != document.notices:
            changed[document] = amended(document, notices=notices)
    unread = tuple(replace(f, reason=in_app_words(f.reason)) for f in report.not_checked)
    return replace(with_documents(report, changed), not_checked=unread)
