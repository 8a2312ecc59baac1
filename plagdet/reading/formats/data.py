"""Tells data from prose. Two files of one structure would match by that alone."""

import re
from collections import Counter

_SUFFIXES = {
    *(".csv", ".tsv", ".arff", ".json", ".jsonl", ".geojson", ".yaml", ".yml", ".toml", ".ini"),
    *(".cfg", ".lock", ".log", ".bib", ".ris", ".ics", ".vcf", ".rproj", ".ps", ".eps"),
}
_JSON = re.compile(r'\s*(?:\[\s*)*(?:\{\s*"[^"\n]*"\s*:|\[\s*(?:"[^"\n]*"\s*,\s*){3})')
_SETTING = re.compile(r"""[\s-]*(?:[\w.-]+ ?[:=](?: *\S+)?|\[[\w. -]+\])\s*""")
_IDEOGRAPH = re.compile("[\u3040-\u9fff]")
_SAMPLE = 4_000
_FEWEST_ROWS = 8


def is_data(text: str, suffix: str) -> bool:
    if suffix in _SUFFIXES or _JSON.match(text):
        return True
    # From the middle too: an essay may open with a table of contents or of results.
    middle = max(len(text) - _SAMPLE, 0) // 2
    return _is_rows(text[:_SAMPLE]) and _is_rows(text[middle : middle + _SAMPLE])


def _is_rows(sample: str) -> bool:
    rows = [line for line in sample.splitlines() if line.strip()]
    if len(rows) < _FEWEST_ROWS:
        return False
    most, words = 0.85 * len(rows), len(sample.split())
    ideographic = len(_IDEOGRAPH.findall(sample)) > len(sample) / 2  # its words have no spaces
    for separator in ",;\t|":
        [(count, alike)] = Counter(row.count(separator) for row in rows).most_common(1)
        if count > 1 and alike > most and words < 2 * count * len(rows) and not ideographic:
            return True
    settings = sum(bool(_SETTING.fullmatch(row)) for row in rows if len(row) < 200)
    return settings > most or sum(map(str.isdecimal, sample)) > 2 * sum(map(str.isalpha, sample))
