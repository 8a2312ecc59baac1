"""Which language a text is in: that of most of its stretches, so a quotation does not decide."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from plagdet.text.languages import ENCODER_LANGUAGES, NAMES, WIDESPREAD
from plagdet.text.words import is_unspaced

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

_STRETCH = 30  # words
_MOST_STRETCHES = 60
# Common in English and in no other language, unlike "in", "is", "of", "to", "was" or "for".
_ENGLISH = frozenset(
    """the and that with this they you your their there it its it's be been are have has not but or
    if can could would should what which when who how because from about more some other than these
    were she his our people where then such each any don't""".split()  # noqa: SIM905
)
_ENGLISH_SHARE = 0.06
_SURE = 0.2  # lists, formulas and code resemble no language this much


def recognise(keys: Sequence[str]) -> str:
    """The language of a text with these match keys. English, unless it is clearly another."""
    stretches = _stretches(keys)
    half = sum(map(_size, stretches)) / 2
    foreign = [stretch for stretch in stretches if not _is_plain_english(stretch)]
    if sum(map(_size, foreign)) <= half:
        return "en"  # settled without the identifier, which takes most of a second to load
    foreign = [stretch for stretch in foreign if _is_foreign(stretch)]
    if sum(map(_size, foreign)) <= half:
        return "en"
    odds = _odds([key for stretch in foreign for key in stretch])
    return max(odds, key=odds.__getitem__)


def _stretches(keys: Sequence[str]) -> list[list[str]]:
    """Stretches spread evenly over the text, without numbers or the letters of formulas."""
    count = min(max(len(keys) // _STRETCH, 1), _MOST_STRETCHES)
    length = _STRETCH if count == _MOST_STRETCHES else -(-len(keys) // count)
    starts = (len(keys) * number // count for number in range(count))
    return [list(filter(_is_wording, keys[start : start + length])) for start in starts]


@lru_cache(maxsize=1 << 16)
def _is_wording(key: str) -> bool:
    if key.isascii():
        return len(key) > 1 and key[0].isalpha() and key[-1].isalpha()
    return len(key) > 1 or is_unspaced(key)


def _size(stretch: list[str]) -> int:
    """About as many letters as English would need."""
    if (letters := "".join(stretch)).isascii():
        return len(letters)
    return sum(3 if is_unspaced(key) else len(key) for key in stretch)


def _is_plain_english(stretch: list[str]) -> bool:
    return len(_ENGLISH.intersection(stretch)) >= max(2, _ENGLISH_SHARE * len(stretch)) and (
        sum(map(str.isascii, stretch)) > 0.8 * len(stretch)
    )


def _is_foreign(stretch: list[str]) -> bool:
    if 2 * sum(key[0] >= "\u0370" for key in stretch) > len(stretch):  # another script
        return True
    odds = _odds(stretch)
    best = max(odds, key=odds.__getitem__)
    return best != "en" and odds[best] >= _SURE * sum(odds.values())


def _odds(keys: list[str]) -> dict[str, float]:
    text = "".join(key if is_unspaced(key) else f" {key} " for key in keys).replace("  ", " ")
    return {code: likelihood * _prior(code) for code, likelihood in _identifier().rank(text)}


def _prior(code: str) -> int:
    """Between close languages, and on few words, the one that more people write wins."""
    return (
        30 if code == "en" else 6 if code in WIDESPREAD else 2 if code in ENCODER_LANGUAGES else 1
    )


@cache
def _identifier() -> LanguageIdentifier:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(NAMES)
    return identifier
