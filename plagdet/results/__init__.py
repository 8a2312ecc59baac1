"""What a comparison or a scan found. Every view renders these."""

from plagdet.results.comparison import (
    DECIDED,
    SIDES,
    Comparison,
    Credit,
    Exclusion,
    Kind,
    Passage,
    Reason,
    Side,
)
from plagdet.results.report import CommonText, Report, SourceShare, Submission
from plagdet.results.row import Role, Row
from plagdet.results.settings import (
    DEFAULT_THRESHOLD,
    LOWEST_THRESHOLD,
    SHORTEST_PASSAGE,
    TOO_SHORT,
    FalseAlarms,
    Settings,
    Situation,
)

__all__ = [
    "DECIDED",
    "DEFAULT_THRESHOLD",
    "LOWEST_THRESHOLD",
    "SHORTEST_PASSAGE",
    "SIDES",
    "TOO_SHORT",
    "CommonText",
    "Comparison",
    "Credit",
    "Exclusion",
    "FalseAlarms",
    "Kind",
    "Passage",
    "Reason",
    "Report",
    "Role",
    "Row",
    "Settings",
    "Side",
    "Situation",
    "SourceShare",
    "Submission",
]
