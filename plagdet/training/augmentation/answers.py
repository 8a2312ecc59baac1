"""Short answers, alone or in worksheets. Many are alike, since there is a right one."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from plagdet.text.document import Document
from plagdet.text.spelling import is_misspelt
from plagdet.training.augmentation.planting import laid_out, sentences_of
from plagdet.training.augmentation.rings import edited
from plagdet.training.corpora.cases import Case, Copy

_QUESTIONS = (
    "Question one. State your view, and give the main reason for it.",
    "Give one example.",
    "Question three. What might someone who disagrees with you say, and how would you answer?",
)
_STUDENTS = (2, 4, 8, 16, 16)
_BRIEF, _LONGER = (8, 14), (22, 45)  # words in an answer


def worksheets(whole: Case) -> Iterator[Case]:
    """The answers are sentences from a class's essays, and one student has another's."""
    rng = random.Random(whole.documents[-2].sha256)
    template, _ = laid_out("worksheet", _QUESTIONS)
    for size, lengths in ((size, lengths) for size in _STUDENTS for lengths in (_BRIEF, _LONGER)):
        for count in (1, len(_QUESTIONS)):
            writers = [d for d in whole.uninvolved if len(sentences_of(d, *lengths)) >= count]
            if size > len(writers):
                continue
            writers = rng.sample(writers, size)
            answers = [
                [d[s] for s in rng.sample(sentences_of(d, *lengths), count)] for d in writers
            ]
            is_copied = (_brief_copy if lengths == _BRIEF else _longer_copy)(answers, writers, rng)
            sheets = [
                _sheet(d.name, own, count > 1) for d, own in zip(writers, answers, strict=True)
            ]
            (one, ours), (other, theirs) = sheets[:2]
            yield replace(
                whole,
                documents=tuple(sheet for sheet, _ in sheets),
                templates=(template,) if count > 1 else (),
                copies=(Copy(one.name, other.name, ours[-1], theirs[-1]),) if is_copied else (),
                first_stage="screen" if is_copied else "pool",
                made_for=("pool",),
            )


def stock_worksheets(whole: Case) -> Iterator[Case]:
    """One question has a right answer, which all give in much the same words, as from a reading."""
    rng = random.Random(whole.documents[-3].sha256)
    template, _ = laid_out("worksheet", _QUESTIONS)
    able = [d for d in whole.uninvolved if len(sentences_of(d, *_LONGER)) >= len(_QUESTIONS)]
    for size in (size for size in (12, 16, 20, 24) if size <= len(able)):
        writers = rng.sample(able, size)
        answers = [
            [d[s] for s in rng.sample(sentences_of(d, *_LONGER), len(_QUESTIONS))] for d in writers
        ]
        stock = [own[0].split() for own in answers[: size // 4]]
        for own, writer in zip(answers, writers, strict=True):
            own[0] = " ".join(edited(0.15, writer.words.keys, rng, rng.choice(stock)))
        takers = range(0, size // 2, 2)
        for n in takers:
            share, words = rng.uniform(0, 0.5), answers[n + 1][-1].split()
            answers[n][-1] = " ".join(edited(share, writers[n].words.keys, rng, words))
        sheets, spans = zip(
            *(_sheet(d.name, own, True) for d, own in zip(writers, answers, strict=True)),
            strict=True,
        )
        copies = (
            Copy(sheets[n].name, sheets[n + 1].name, spans[n][-1], spans[n + 1][-1]) for n in takers
        )
        yield replace(
            whole,
            documents=sheets,
            templates=(template,),
            copies=tuple(copies),
            first_stage="origin",
            made_for=("origin",),
            weight=2,
        )


def _sheet(name: str, answers: Sequence[str], with_questions: bool) -> tuple[Document, list]:
    if not with_questions:
        return laid_out(name, answers)
    return laid_out(name, [part for both in zip(_QUESTIONS, answers, strict=True) for part in both])


def _longer_copy(answers: list[list[str]], writers: list[Document], rng: random.Random) -> bool:
    share, vocabulary = rng.choice([0, 0.1, 0.2, 0.3]), writers[0].words.keys
    answers[0][-1] = " ".join(edited(share, vocabulary, rng, answers[1][-1].split()))
    return True


def _brief_copy(answers: list[list[str]], writers: list[Document], rng: random.Random) -> bool:
    """Some give the same brief answer. Only the same misspellings make that a copy."""
    words = [word for word in answers[1][-1].split() if not is_misspelt(word.lower().strip(",."))]
    for own in answers[: rng.randint(2, max(2, len(answers) // 3))]:
        own[-1] = " ".join(words)
    places = [n for n, word in enumerate(words) if word.islower() and is_misspelt(_slip(word))]
    if not places or rng.random() < 0.4:
        return False
    for place in rng.sample(places, min(len(places), rng.randint(1, 3))):
        words[place] = _slip(words[place])
    answers[0][-1] = answers[1][-1] = " ".join(words)
    return True


def _slip(word: str) -> str:
    """With two letters in its middle changed round."""
    at = len(word) // 2
    return word[: at - 1] + word[at : at + 1] + word[at - 1 : at] + word[at + 1 :]
