"""The disguises that show in a text's characters."""

import unicodedata
from collections import Counter

import regex

from plagdet.text.lookalikes import has_other_alphabets, mixed_words
from plagdet.text.notices import Notice
from plagdet.text.words import BLANK_LETTERS, INVISIBLE, written_words

_FEWEST_SIGNS = 3  # one or two come from a slip of the keyboard, or from pasting
_UNSEEN = regex.compile(rf"[{INVISIBLE}\u2800]+")
# Other scripts spell with joiners, or part their words with zero-width spaces.
_ALPHABETIC = regex.compile(r"[\p{Latin}\p{Cyrillic}\p{Greek}\p{Han}\p{Hiragana}\p{Katakana}]")
_OTHER_SCRIPT = regex.compile(r"[\p{Lo}\p{Mc}]")
_HONEST = regex.compile(r"[\p{Bidi_Control}\p{Variation_Selector}]+")
_NO_USE_BESIDE_A_WORD = frozenset("\u200b\u200c\u200d\u2060\ufeff\u2800" + BLANK_LETTERS)
# Formulas, units ("αi", "TNFα", "μm") and Roman numerals typed on a Russian keyboard mix
# alphabets honestly.
_FORMULA = regex.compile(
    r"^.{,2}$|^[IVXХ]+$|\d|[[\p{Greek}]--[αινορΑΒΕΗΙΚΜΝΟΡΤΧΥΖ]]|^\P{Ll}*\p{Greek}$", regex.V1
)
_GREEK_WORD = regex.compile(r"^[\p{Greek}o]+$", regex.IGNORECASE)


def disguise_notices(text: str) -> tuple[Notice, ...]:
    if text.isascii():
        return ()
    return tuple(filter(None, (_lookalike_letters(text), _invisible_characters(text))))


def _lookalike_letters(text: str) -> Notice | None:
    if not has_other_alphabets(text):
        return None
    counts = Counter(written_words(text))
    mixed = mixed_words(counts)
    signs = [
        word
        for word in counts
        if word in mixed and (_GREEK_WORD.search(word) or not _FORMULA.search(word))
    ]
    if sum(counts[word] for word in signs) < _FEWEST_SIGNS:
        return None
    examples = ", ".join(f"“{word[:30]}”" for word in signs[:3])
    return Notice(
        "lookalike-letters",
        f"{sum(counts[word] for word in mixed):,} words hold lookalike letters from another "
        f"alphabet, such as {examples}. They were matched as they read.",
    )


def _invisible_characters(text: str) -> Notice | None:
    signs: Counter[str] = Counter()
    for run in _UNSEEN.finditer(text):
        before = run.start() > 0 and _ALPHABETIC.match(text, run.start() - 1)
        after = _ALPHABETIC.match(text, run.end())
        beside = text[max(run.start() - 1, 0) : run.end() + 1]
        if _OTHER_SCRIPT.search(beside.replace(run[0], "")) and (
            _HONEST.fullmatch(run[0]) or not (before and after)
        ):
            continue  # such as a Persian ending on a Latin name, or a variant of a character
        if (before and after) or ((before or after) and run[0][0] in _NO_USE_BESIDE_A_WORD):
            signs[run[0][0]] += 1
    if signs.total() < _FEWEST_SIGNS:
        return None
    commonest = signs.most_common(1)[0][0]
    name = unicodedata.name(commonest, f"U+{ord(commonest):04X}").lower()
    return Notice(
        "invisible-characters",
        f"Invisible characters (mostly the {name}) stand in or beside words in "
        f"{signs.total():,} places. They were ignored in matching.",
    )
