"""Build the thesaurus that ships with plagdet from WordNet's database files.

python scripts/build_thesaurus.py /usr/share/wordnet    # Debian's wordnet-base
"""

import gzip
import sys
from collections import Counter, defaultdict
from pathlib import Path

from plagdet.features.thesaurus import TABLE
from plagdet.text.stems import stem

SENSES = 3  # WordNet lists a word's senses commonest first; the rare ones link everything
PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")


def records(path: Path) -> list[list[str]]:
    return [line.split() for line in path.read_text().splitlines() if not line.startswith(" ")]


def senses_of_words(wordnet: Path, part: str) -> dict[str, list[str]]:
    # Adjectives hang around a head ("huge" around "large"), and share its sense.
    heads = {
        fields[0]: fields[fields.index("&") + 1]
        for fields in records(wordnet / f"data.{part}")
        if fields[2] == "s"
    }
    senses = {
        fields[0]: [part + heads.get(o, o) for o in fields[-int(fields[2]) :][:SENSES]]
        for fields in records(wordnet / f"index.{part}")
        if fields[0].isalpha() and len(fields[0]) > 1
    }
    for irregular, base, *_ in records(wordnet / f"{part}.exc"):
        if base in senses and irregular.isalpha():
            senses[irregular] = senses.get(irregular, []) + senses[base]
    return senses


def main(wordnet: Path) -> None:
    senses: dict[str, dict[str, None]] = defaultdict(dict)
    for part in PARTS_OF_SPEECH:
        for word, own in senses_of_words(wordnet, part).items():
            senses[stem(word)] |= dict.fromkeys(own)
    members = Counter(sense for own in senses.values() for sense in own)
    numbers = {s: str(n) for n, s in enumerate(s for s, count in members.items() if count > 1)}
    shared = {word: [numbers[s] for s in own if s in numbers] for word, own in senses.items()}
    table = "\n".join(f"{word}\t{' '.join(own)}" for word, own in sorted(shared.items()) if own)
    TABLE.write_bytes(gzip.compress(table.encode(), mtime=0))
    notice = [line for line in (wordnet / "index.noun").read_text().splitlines() if line[0] == " "]
    text = "".join(line.strip().partition(" ")[2] + "\n" for line in notice)
    TABLE.with_name("WORDNET-LICENSE").write_text(text)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
