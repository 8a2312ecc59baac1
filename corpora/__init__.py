"""Sample texts, installed with the package."""

from pathlib import Path

CLASS = Path(__file__).parent / "class"
ESSAYS = CLASS / "essays"
ASSIGNMENT = CLASS / "assignment.txt"
PAIRS = Path(__file__).parent / "pairs"
TRANSLATED = Path(__file__).parent / "translated"
