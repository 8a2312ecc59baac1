"""The languages that are recognised, by ISO 639-1 code, and what is known of each."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from plagdet.text.lexicon import word_list
from plagdet.text.words import is_unspaced, match_key, written_words


def _named(table: str) -> dict[str, str]:
    return dict(entry.strip().split(" ", 1) for entry in table.split(","))


# The first two groups are those that paraphrase-multilingual-MiniLM-L12-v2's model card lists.
_WIDESPREAD = _named(
    """ar Arabic, de German, en English, es Spanish, fr French, hi Hindi, id Indonesian,
    it Italian, ja Japanese, ko Korean, nl Dutch, pl Polish, pt Portuguese, ru Russian,
    tr Turkish, vi Vietnamese, zh Chinese"""
)
_ALSO_ENCODED = _named(
    """bg Bulgarian, ca Catalan, cs Czech, da Danish, el Greek, et Estonian, fa Persian,
    fi Finnish, gl Galician, gu Gujarati, he Hebrew, hr Croatian, hu Hungarian, hy Armenian,
    ka Georgian, ku Kurdish, lt Lithuanian, lv Latvian, mk Macedonian, mn Mongolian, mr Marathi,
    ms Malay, my Burmese, no Norwegian, ro Romanian, sk Slovak, sl Slovenian, sq Albanian,
    sr Serbian, sv Swedish, th Thai, uk Ukrainian, ur Urdu"""
)
_NOT_ENCODED = _named(
    """af Afrikaans, am Amharic, as Assamese, az Azerbaijani, ba Bashkir, be Belarusian,
    bn Bengali, br Breton, cy Welsh, dz Dzongkha, eo Esperanto, eu Basque, fo Faroese, fy Frisian,
    ga Irish, gd Scottish Gaelic, ha Hausa, ht Haitian Creole, ig Igbo, is Icelandic, jv Javanese,
    kk Kazakh, km Khmer, kn Kannada, ky Kyrgyz, la Latin, lb Luxembourgish, lg Ganda, ln Lingala,
    lo Lao, mg Malagasy, ml Malayalam, mt Maltese, ne Nepali, om Oromo, or Odia, pa Punjabi,
    ps Pashto, qu Quechua, rw Kinyarwanda, sa Sanskrit, se Northern Sami, si Sinhala, sn Shona,
    so Somali, st Sesotho, sw Swahili, ta Tamil, te Telugu, tg Tajik, tk Turkmen, tl Tagalog,
    tt Tatar, ug Uyghur, uz Uzbek, xh Xhosa, yo Yoruba, zu Zulu"""
)

NAMES = _WIDESPREAD | _ALSO_ENCODED | _NOT_ENCODED
WIDESPREAD = frozenset(_WIDESPREAD)
ENCODER_LANGUAGES = frozenset(_WIDESPREAD | _ALSO_ENCODED)
"""The languages in which the multilingual encoder recognises rewording and translation."""
RIGHT_TO_LEFT = frozenset({"ar", "fa", "he", "ps", "ug", "ur"})
JOINED_LETTERS = frozenset(
    "as bn dz gu hi km kn lo ml mr my ne or pa sa si ta te th".split()  # noqa: SIM905
)
"""Written in scripts whose letters combine into clusters."""
BY_CHARACTER = frozenset({"ja", "km", "lo", "my", "th", "zh"})
"""Written without spaces, so that each character counts as a word."""

_IN_WORDFREQ = {"hr": "sh", "sr": "sh", "no": "nb", "tl": "fil"}
_ELIDED = {"fr": "c d j l m n s t qu", "it": "c d l un all dall dell nell sull", "ca": "d l s"}


def language_name(code: str) -> str:
    return NAMES.get(code, code)


@cache
def frequencies(language: str) -> Mapping[str, float]:
    """For each match key, its share of the words in the language. Empty where that is unknown."""
    listed = word_list(_IN_WORDFREQ.get(language, language), "small")
    if language == "en":
        return listed
    found: dict[str, float] = defaultdict(float)
    for entry, frequency in listed.items():
        for word in written_words(entry) if is_unspaced(entry) else [entry]:
            found[match_key(word)] += frequency
    if language in BY_CHARACTER:
        total = sum(found.values())
        return {key: frequency / total for key, frequency in found.items()}
    return _in_cyrillic(found, language) | _with_elisions(found, language) | dict(found)


def _with_elisions(found: Mapping[str, float], language: str) -> dict[str, float]:
    """Keys such as "l'homme", which wordfreq lists as two words."""
    return {
        f"{article}'{key}": min(found.get(article, 0.0), frequency) / 5
        for article in _ELIDED.get(language, "").split()
        for key, frequency in found.items()
        if key[0] in "aeiouhyàâéèêîô"
    }


def _in_cyrillic(found: Mapping[str, float], language: str) -> dict[str, float]:
    """Serbian has two alphabets, and wordfreq lists the Latin one."""
    if language != "sr":
        return {}
    letters = str.maketrans("abvgdđežzijklmnoprstćufhcčš", "абвгдђежзијклмнопрстћуфхцчш")
    return {
        key.replace("lj", "љ").replace("nj", "њ").replace("dž", "џ").translate(letters): frequency
        for key, frequency in found.items()
    }
