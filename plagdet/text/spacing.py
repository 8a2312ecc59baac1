"""Letters that were typed with spaces between them: "T h e   r e e f"."""

import re
from math import log

from plagdet.text.lexicon import longest_word_list
from plagdet.text.notices import Notice
from plagdet.text.recognition import recognise
from plagdet.text.words import is_unspaced, split_words

_JOINER = "\u2060"  # it is not seen, and a word's key ignores it
_SPACE = "[ \xa0\u2000-\u200a\u202f]"
_SIGN = re.compile(_SPACE + rf"[^\W\d]{_SPACE}" * 4)
_RUN = re.compile(r"(?<!\S)\S(?:(?:[^\S\n]{1,6}|[^\S\n]*\n[^\S\n]*)\S(?!\S)){15,}")
_LETTERS = re.compile(rf"[^\W_](?:{_SPACE}(?:['’]{_SPACE})?[^\W_])*")
_FEWEST_KINDS = 8
_LONGEST_WORD = 20
_UNKNOWN = -14.0  # the log-probability of a letter that is in no word
_RARE = 1e-6
_KNOWN_SHARE = 0.7


def closed_up(text: str) -> tuple[str, tuple[Notice, ...]]:
    """A copy with the same offsets, in which such letters are words again; and a notice."""
    if not (_SIGN.search(text) and _RUN.search(text)):
        return text, ()
    language = recognise(split_words(_RUN.sub(lambda run: _by_gaps(run[0]), text)).keys)
    frequency = longest_word_list(language)
    samples: list[str] = []

    def close(run: re.Match[str]) -> str:
        if len(set(run[0])) < _FEWEST_KINDS:  # such as answers to multiple-choice questions
            return run[0]
        all_alike = not re.search(f"\\w{_SPACE}{{2,}}\\w", run[0])
        closed = _LETTERS.sub(lambda letters: _words(letters[0], frequency, all_alike), run[0])
        keys, length = split_words(closed).keys, len(run[0].split())
        known = sum(len(key) for key in keys if len(key) > 1 and frequency.get(key, 0) > _RARE)
        # A row of a table, a formula, the alphabet and Chinese make no words, or short ones.
        if known < _KNOWN_SHARE * length or known < 2.8 * len(keys) or any(map(is_unspaced, keys)):
            return run[0]
        samples.append(run[0])
        return closed

    closed = _RUN.sub(close, text)
    if not samples:
        return text, ()
    detail = (
        f"{sum(len(sample.split()) for sample in samples):,} letters are typed with spaces between "
        f"them, such as “{' '.join(samples[0].split()[:16])}”. They were matched as words."
    )
    return closed, (Notice("spaced-letters", detail),)


def _by_gaps(run: str) -> str:
    return re.sub(rf"(?<=\S){_SPACE}(?=\S)", "", run)


def _words(spaced: str, frequency: dict[str, float], all_alike: bool) -> str:
    """Letters with one space after each. Where no wider gaps part the words, the likeliest."""
    letters = spaced[::2]
    if letters.isdecimal() or (len(letters) <= _LONGEST_WORD and not all_alike):
        return _JOINER.join(letters)
    best = [(0.0, 0)]  # for each length: the log-probability, and where its last word starts
    for end in range(1, len(letters) + 1):
        starts = range(max(end - _LONGEST_WORD, 0), end)
        best.append(max((best[n][0] + _odds(letters[n:end], frequency), n) for n in starts))
    words, end = [], len(letters)
    while end:
        words.append(letters[best[end][1] : end])
        end = best[end][1]
    return " ".join(_JOINER.join(word) for word in reversed(words))


def _odds(word: str, frequency: dict[str, float]) -> float:
    known = frequency.get(word.casefold().replace("’", "'"))
    return log(known) if known else _UNKNOWN * (1 + len(word))
