"""Synthetic pairs on disk: PAN's layout, and a note that a machine made them."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from plagdet.adapting.folders import replacing_folder
from plagdet.adapting.synthesis.judging import OUTCOMES
from plagdet.adapting.synthesis.pairs import Pair, Synthesized
from plagdet.training.corpora.loading import MACHINE_MADE


def save_corpus(made: Synthesized, out: Path) -> None:
    with replacing_folder(out) as draft:
        for name, text in _files(made):
            (draft / name).parent.mkdir(exist_ok=True)
            # As bytes, since Windows would lengthen each line end and so shift the spans.
            (draft / name).write_bytes(text.encode(errors="replace"))


def tally(made: Synthesized) -> list[dict[str, Any]]:
    """For each rewriter: the sentences that it wrote, what became of them, and its pairs."""
    counts = Counter((rewrite.rewriter, rewrite.outcome) for rewrite in made.rewrites)
    pairs = Counter(pair.rewriter for pair in made.pairs)
    return [
        {"rewriter": name, "sentences": sum(counts[name, outcome] for outcome in OUTCOMES)}
        | {outcome: counts[name, outcome] for outcome in OUTCOMES}
        | {"pairs": pairs[name]}
        for name in made.models
    ]


def _files(made: Synthesized) -> Iterator[tuple[str, str]]:
    listing = []
    for number, pair in enumerate(made.pairs, 1):
        suspect, source = f"susp{number:04}", f"src{number:04}"
        listing.append(f"{suspect}.txt {source}.txt\n")
        yield f"susp/{suspect}.txt", pair.suspect + "\n"
        yield f"src/{source}.txt", pair.source + "\n"
        yield f"truth/{suspect}-{source}.xml", _truth(pair, f"{suspect}.txt", f"{source}.txt")
    yield "pairs", "".join(listing)
    note = {"made_by": "plagdet synthesize", "seed": made.seed, "models": made.models}
    yield MACHINE_MADE, json.dumps(note | {"rewriters": tally(made)}, indent=2) + "\n"
    lines = (json.dumps(rewrite._asdict(), ensure_ascii=False) for rewrite in made.rewrites)
    yield "rewrites.jsonl", "".join(line + "\n" for line in lines)


def _truth(pair: Pair, suspect: str, source: str) -> str:
    root = ElementTree.Element("document", reference=suspect)
    for spans in pair.spans:
        feature = {"name": "plagiarism", "type": "artificial", "obfuscation": pair.rewriter}
        for side, (start, end) in zip(("this", "source"), spans, strict=True):
            feature |= {f"{side}_offset": str(start), f"{side}_length": str(end - start)}
        ElementTree.SubElement(root, "feature", feature, source_reference=source)
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode") + "\n"
