"""Credit that is given in English words and not by a citation: "the author says"."""

import re
from functools import lru_cache
from typing import NamedTuple

import regex

from plagdet.text.citation_keys import NOT_NAMES, surname
from plagdet.text.patterns import lazily

_TEXTS = (
    "author article passage excerpt paragraph narrator writer text source reading story book novel "
    "poem poet textbook website document editorial playwright extract prompt lecture documentary"
)
# An essay calls itself by these words, and a source calls its own sources by them.
_WORKS = "essay paper report study speech play video letter chapter section speaker researcher"
_PARTS = "paragraph para par page pg line stanza source document doc passage article text excerpt"
_ARGUING = (
    "argues writes states claims notes explains suggests observes asserts contends concludes "
    "reports describes maintains mentions adds points puts insists warns emphasizes emphasises "
    "defines finds proposes remarks acknowledges admits discusses comments declares informs "
    "stresses highlights recalls"
)
_ARGUED = (
    "argued wrote stated claimed noted suggested observed asserted contended concluded reported "
    "described mentioned pointed defined remarked declared found"
)
_SAYING = "says said say saying sais sayes siad sed tells told asks asked"
_SHOWING = (
    "state stating argue write written claim note explain explained suggest describe mention talks "
    "talked shows showed show reads quotes quoted gives reveals indicates believes goes continues"
)


def _any(*lists: str) -> str:
    return f"(?:{'|'.join(' '.join(lists).split())})"


# The patterns read a sentence as words parted by spaces, with `"` in the place of each quotation.
_TEXT, _WORK = _any(_TEXTS) + "s?", _any(_WORKS) + "s?"
_VERB = _any(_ARGUING, _ARGUED, _SAYING, _SHOWING)
_ADVERB = r"(?:(?:also|even|then|later|further|once|had|has|\w+ly) ){,2}"
_ORDINAL = (
    r"(?:\d+(?:st|nd|rd|th)|first|second|third|fou?rth|fifth|sixth|seventh|eighth|ninth|tenth"
    r"|last|final|opening|same|next)"
)
_NUMBER = r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?-i:[A-H]))"
_THE = rf"(?:the|this|that|these|both|teh) (?:{_ORDINAL} |news |short |given |set |assigned )?"
_IN = r"(?:in|from|on|per|by|throughout|according(?: to)?|quote|quoting)"
_ITSELF = r"(?! of (?!the |this |\"|(?-i:[A-Z]))| messag| block| club| store| room| way)"
_FIRM = lazily(
    re.compile,
    rf"\b(?:(?:^|(?<=, )|{_THE}){_TEXT}{_ITSELF} (?:(?!(?:i|we|my|and|you) )\S+ ){{,3}}?{_VERB}"
    rf"|(?:in|from|per|throughout|based on|according(?: to)?) {_THE}{_TEXT}\b{_ITSELF}"
    rf"|{_VERB} (?:in |by )?(?:the )?(?:author|article|passage|text|narrator)\b{_ITSELF}"
    rf"|according (?:to )?{_TEXT}|(?:author|writer|narrator) (?:view|words|opinion|argument)"
    rf"|{_IN} {_any(_PARTS)}s? ?{_NUMBER}|{_any(_PARTS)} ?{_NUMBER} (?:\S+ ){{,2}}?{_VERB}"
    rf"|{_IN} (?:the )?{_ORDINAL} (?:paragraph|stanza|source|passage|article)"
    rf"|it {_ADVERB}(?:says|states|sais|mentions|talks about))\b",
    re.IGNORECASE,
)
_SLIGHT = lazily(
    re.compile,
    rf"\b(?:{_THE}(?:author|article|passage|excerpt|narrator|text|poet|writer)s?\b{_ITSELF}"
    rf"|(?:the|one|an?|another|this) (?:\w+ )?(?:{_WORK}|{_TEXT}) {_ADVERB}{_VERB}"
    rf"|(?:{_IN} the|in (?:his|her|their)) (?:{_WORK}|{_TEXT})\b{_ITSELF}"
    rf"|(?:paragraph|source|stanza|{_IN} (?:chapter|section|act|scene|verse))s? ?{_NUMBER}"
    rf"|it {_ADVERB}(?:(?:is|was) (?:stated|written)|stated|said|reads|explains|tells us)"
    r"|(?:in|from) (?-i:The [A-Z]\w+))\b",
    re.IGNORECASE,
)
_WORD = r"\p{Lu}[\p{L}\p{M}-]*+"
_NAME = rf"(?P<name>{_WORD}(?: (?:(?:of|the|van|von|de|for) ){{,2}}{_WORD}){{,5}}+)"
_OTHERS = r"(?: et al| and colleagues)"
_APPOSITION = r"(?: , (?:an?|the|who) (?:[^\s,\"]+ ){1,12},)?"
_THAT = r"(?:that|how|why|in|out|it|us|[,:\"]|$)"
_NOUN_TOO = r"(?:states|claims|notes|reports|points|comments|remarks|puts|finds|adds)"
_NAMED_FIRMLY = lazily(
    regex.compile,
    rf"\b(?:(?i:according (?:to )?(?:the )?)|(?:{_TEXT}|{_WORK}|§) (?:, )?(?:written )?by ){_NAME}"
    rf"|\b{_NAME}(?:{_APPOSITION} {_ADVERB}(?:(?!{_NOUN_TOO}){_any(_ARGUING)}\b|wrote that"
    rf"|(?:{_NOUN_TOO}|says|argued) {_THAT}(?!\w)(?<!says [,:\"]))"
    rf"|{_OTHERS} {_ADVERB}{_any(_ARGUED, 'argue write state claim note suggest show find')}\b"
    rf"| and {_WORD} {_ADVERB}(?:argue|write|contend"
    r"|(?:state|claim|note|suggest|conclude) that)\b)",
)
# A first name with a verb in the past is how stories tag their dialogue.
_PAST_TAG = rf"(?:said|{_any(_ARGUED)}(?<!found))"
_NAMED_SLIGHTLY = lazily(
    regex.compile,
    rf"\b{_NAME}(?:{_APPOSITION} {_ADVERB}(?:wrote|stated|argued|claimed|asserted|says|put it"
    rf"|(?:is|was) quoted|essay|book|article|{_any(_ARGUED)} that|(?<=(?:once|famously) )said)"
    rf"|(?<=\p{{Lu}}\w+ \p{{Lu}}\w+|\p{{Lu}}{{3}}){_APPOSITION} {_ADVERB}{_PAST_TAG})\b"
    rf"|(?:\b(?i:words of|to quote|quote (?:from|by)|(?:{_PAST_TAG}|written) by)"
    rf"|\" (?:, )?(?:{_any(_ARGUING)}|says|wrote|by|[—–-]|said(?= \p{{Lu}}{{3}}))) {_NAME}",
)
_TITLED = lazily(
    re.compile,
    rf"\b(?:in|from|according too?|{_TEXT}|{_WORK}) (?:, )?§|§ (?:, )?{_VERB}\b|\" {_VERB} §",
    re.IGNORECASE,
)
_OTHER_SPEAKER = lazily(
    re.compile,
    rf"\b(?:my|our|me|i)\b|\b(?:{_any(_SAYING)}|shouted|replied|yelled|whispered|proverb|motto)\b",
    re.IGNORECASE,
)
_SAME_SPEAKER = lazily(
    re.compile, rf"\b(?:he|she|they|it) {_ADVERB}{_VERB}\b(?! me\b)", re.IGNORECASE
)
_TOKEN = re.compile(r"\w+(?:-\w+)*|[,:\"§—–-]")
_POSSESSIVE = re.compile(r"['’]s\b")
_TEXT_WORDS = frozenset(
    word + ending
    for word in f"{_TEXTS} {_WORKS} {_PARTS} act scene verse according".split()
    for ending in ("", "s")
)
_FIRM_WORDS = _TEXT_WORDS | {"says", "states", "sais", "mentions", "talks"}
_NAMING_WORDS = frozenset(
    f"{_ARGUING} says argued wrote according by al colleagues argue write contend state claim note "
    "suggest conclude".split()
)
_KIN = (
    "mom mum mommy mother dad daddy father grandma grandpa granny grandmother grandfather nana "
    "mama papa aunt auntie uncle coach mr mrs ms miss my our"
)
_FAMILIAR = frozenset(_KIN.split())
_MINE = lazily(
    regex.compile, r"(?<=\b(?i:my|our) (?:(?!opinion|view|reading)\w+ ){,2}(?:, )?)"
)  # my best friend Tom
_OFTEN_MISSPELT = ("author", "article", "passage", "paragraph", "excerpt", "source", "according")


class Attribution(NamedTuple):
    name: str
    """The surname in lower case, if someone is named."""
    is_firm: bool
    """Enough to credit a retelling. Otherwise it credits only words in quotation marks."""


@lru_cache(maxsize=4096)  # quotations and stretches ask about the same sentences
def attribution(sentence: str) -> Attribution | None:
    """`sentence` has `"` in the place of each quotation, and `§` in that of each title."""
    words = list(map(_respelt, _TOKEN.findall(_POSSESSIVE.sub("", sentence))))
    present = set(map(str.lower, words))
    line = " ".join(words)
    # Most sentences have none of the words that the patterns need, and are spared the search.
    if not present.isdisjoint(_NAMING_WORDS) and (name := _name(_NAMED_FIRMLY, line)):
        return Attribution(name, True)
    if (not present.isdisjoint(_FIRM_WORDS) and _FIRM.search(line)) or (
        "§" in present and _TITLED.search(line)
    ):
        return Attribution("", True)
    if '"' not in present:
        return None
    name = _name(_NAMED_SLIGHTLY, line)
    return Attribution(name, False) if name or _SLIGHT.search(line) else None


def has_same_speaker(sentence: str) -> bool:
    """Whether it goes on with whoever was credited last: "She adds"."""
    return bool(_SAME_SPEAKER.search(sentence))


def has_other_speaker(sentence: str) -> bool:
    """Whether someone other than a source may be speaking: "My uncle says"."""
    return bool(_OTHER_SPEAKER.search(sentence))


def _name(pattern: regex.Pattern[str], line: str) -> str:
    for found in pattern.finditer(line):
        name, start = found["name"].lower().split(), found.start("name")
        familiar = _MINE.match(line, start) or name[0] in _FAMILIAR
        labelled = len(name[-1]) < 2 or name[-1] in _TEXT_WORDS
        if not (familiar or labelled or name[-1] in NOT_NAMES or name[-1] in _FAMILIAR):
            return surname(found["name"])
    return ""


@lru_cache(maxsize=20_000)
def _respelt(word: str) -> str:
    """The word of an attribution that this one misses by a letter, or else the word itself."""
    key = word.lower()
    if 5 <= len(key) <= 11 and key[0] in "apes" and key not in _TEXT_WORDS:
        for right in _OFTEN_MISSPELT:
            if key[0] == right[0] and _shortened(key) & _shortened(right):
                return right
    return word


def _shortened(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}
