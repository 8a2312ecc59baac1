"""Copies made on the spot, of kinds that corpora lack: shared by many, edited, or spun."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

from plagdet.features.thesaurus import senses
from plagdet.text.sentences import split_sentences
from plagdet.text.span import Span
from plagdet.text.stems import stem
from plagdet.training.augmentation.planting import laid_out, sentence_spans
from plagdet.training.corpora.cases import Case, Copy

Rewrite = Callable[[list[str]], list[str]]

# Essays, how many of them share one paragraph, and the share of its words that each one changes.
RINGS = [(30, 5, 0), (30, 10, 0), (30, 5, 0.1), (30, 4, 0.2), (8, 4, 0), (8, 3, 0.15), (4, 2, 0.3)]
RINGS += [(3, 3, 0.1), (4, 3, 0.2), (5, 4, 0.15)]
RINGS += [(2, 2, share / 100) for share in range(8, 40, 2)]
# Essays, and the share of the words with a synonym that one copy swaps for it.
SPINS = [(size, share) for size in (2, 2, 2, 4, 8) for share in (0.5, 0.75, 1)]
_SHORT_SPINS, _FEWEST_SPUN = (0.75, 1, 1, 1) * 4, 25  # for texts that are little more than the copy
_SHORTEST_SWAPPED = 4  # letters. The thesaurus reads "a", "in" and "was" as nouns.


def edited_rings(whole: Case, rng: random.Random) -> Iterator[Case]:
    honest = whole.uninvolved
    for size, members, share in RINGS:
        if size <= len(honest):
            case = whole.among(rng.sample(honest, size))
            yield ring(case, members, partial(edited, share, case.documents[-1].words.keys, rng))


def spun_copies(whole: Case) -> Iterator[Case]:
    """As a thesaurus tool makes them: the sentences stay, and the words change."""
    honest, rng = whole.uninvolved, random.Random(whole.documents[-1].sha256)
    by_sense = defaultdict(list)
    for word in sorted({key for document in whole.documents for key in document.words.keys}):
        for sense in senses(stem(word)) if len(word) >= _SHORTEST_SWAPPED else ():
            by_sense[sense].append(word)

    def spun(share: float, words: list[str]) -> list[str]:
        swapped = []
        for word in words:
            own = stem(word.lower()) if len(word) >= _SHORTEST_SWAPPED else ""
            others = [w for sense in senses(own) for w in by_sense[sense] if stem(w) != own]
            swapped.append(rng.choice(others) if others and rng.random() < share else word)
        return swapped

    for size, share in SPINS:
        if size <= len(honest):
            case = ring(whole.among(rng.sample(honest, size)), 2, partial(spun, share))
            yield replace(case, first_stage="screen")
    for share in _SHORT_SPINS if len(honest) >= 3 else ():
        giver, *others = (
            [d[span] + "." for span in sentence_spans(d)] for d in rng.sample(honest, 3)
        )
        original = " ".join(giver[rng.randrange(len(giver)) :][:3])
        texts = " ".join(spun(share, original.split())), original
        (one, ours), (other, theirs) = (
            laid_out(name, [rng.choice(own), text, rng.choice(own)])
            for name, own, text in zip(("spun", "original"), others, texts, strict=True)
        )
        if len(original.split()) >= _FEWEST_SPUN:
            copies = (Copy(one.name, other.name, ours[1], theirs[1], "ring"),)
            yield replace(whole, documents=(one, other), copies=copies, first_stage="edge")


def ring(case: Case, members: int, rewrite: Rewrite) -> Case:
    """The class, with a few sentences of its first essay handed to some classmates."""
    first, *rest = case.documents
    edges = [*split_sentences(first).firsts.tolist(), len(first.words)]
    start = edges[len(edges) // 3]
    origin = first.words.span(start, next((e for e in edges if e >= start + 50), edges[-1]))
    spans, documents = {first.name: origin}, [first]
    for document in rest[: members - 1]:
        copy = " ".join(rewrite(first[origin].split()))
        text = f"{document.text}\n\n{copy}"
        spans[document.name] = Span(len(text) - len(copy), len(text))
        documents.append(replace(document, text=text))
    copies = tuple(Copy(b, a, spans[b], spans[a], "ring") for a, b in combinations(spans, 2))
    return replace(case, documents=(*documents, *rest[members - 1 :]), copies=copies)


def edited(share: float, vocabulary: list[str], rng: random.Random, words: list[str]) -> list[str]:
    """The words, with that share of them dropped, replaced, or given a neighbour."""
    changed = []
    for word in words:
        other = rng.choice(vocabulary)
        changed += rng.choice([[], [other], [other, word]]) if rng.random() < share else [word]
    return changed
