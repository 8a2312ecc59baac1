"""Reference lists. An entry is known by its shape, so a heading alone shelters nothing."""

import re

import regex

from plagdet.text.citations import YEAR
from plagdet.text.document import Document
from plagdet.text.patterns import lazily
from plagdet.text.span import Span, merged
from plagdet.text.words import is_unspaced, written_words

_HEADING = lazily(
    re.compile,
    r"^[\W\d]{,12}(?:[ivx]+\. |[一二三四五六七八九十]+[, ])?"
    r"(?:(?:list of|selected?|annotated|primary|secondary) )?(?:"
    r"references?(?: list| cited)?|bibliography|(?:works?|literature|sources) (?:cited|consulted)"
    r"|sources(?: used)?|citations|(?:end|foot)?notes|further reading|literatur(?:e|verzeichnis)?"
    r"|(?:quellen- und )?literaturverzeichnis|(?:literatur- und )?quellen(?:verzeichnis|angaben)?"
    r"|bibliogra(?:ph|f)[ií][ea]?|(?:lista de )?r[eé]f[eé]r[eéê]n(?:ces|cias)|ouvrages cités"
    r"|obras (?:citadas|consultadas)|(?:fuentes|fontes)(?: consultadas)?|riferimenti|fonti"
    r"|opere citate|sitografia|literatuur(?:lijst)?|bronnen(?:lijst)?|referenties|literatura"
    r"|(?:wykaz|spis) (?:literatury|źródeł)|źródła|piśmiennictwo|kaynak(?:ça|lar)"
    r"|(?:daftar )?(?:pustaka|referensi|rujukan)|библиография|библиографический список"
    r"|(?:список )?(?:использ\w+ )?(?:литератур[аы]|источник(?:и|ов))"
    r"|список (?:використаних джерел|літератури)|βιβλιογραφία|(?:רשימת )?מקורות|ביבליוגרפיה"
    r"|(?:قائمة )?(?:المراجع|المصادر)(?: و ?(?:المراجع|المصادر))?|(?:فهرست )?منابع"
    r"|(?:सं|सन्)दर्भ(?:[ -](?:ग्रंथ|ग्रन्थ))?(?:[ -]सूची)?|(?:ग्रंथ|ग्रन्थ)[ -]?सूची|참고 ?문헌|บรรณานุกรม"
    r"|(?:主要)?(?:[参參] ?考|引用|引用・参考|参考・引用) ?"
    r"(?:文 ?[献獻]|[资資]料|[书書]目)(?:一覧|リスト)?|文献"
    r")(?: (?:(?:and|und|et|[eiyи]) \w+|bibliogr\w+))?[^\w\n]{,12}$",
    re.IGNORECASE,
)
_NAME = r"\p{Lu}[\p{L}\p{M}'’-]{1,30}"
_SURNAME = rf"(?:(?:van|von|de|der|den|da|di|al|el|la|le)[ -]){{,2}}{_NAME}(?: {_NAME}){{,2}}"
_INITIALS = r"(?:\p{Lu}\.[ -]?){1,3}"
_NUMBER = r"[ \t]{,12}(?:\[\w{1,12}\]|\d{1,3}[.)]?|[-*•])"
_AUTHOR = lazily(
    regex.compile,
    rf"(?:{_NUMBER})?[ \t]{{,12}}(?:"
    rf"{_SURNAME},? {_INITIALS}"  # Abara, N.
    rf"|{_SURNAME}, {_NAME}(?: {_NAME}| \p{{Lu}})?(?:\.|, (?:and|et al|eds?\.)| and | \()"
    r"|\p{Lu}{2,30},? \p{Lu}\p{Ll}{1,30},"  # ABARA, Nia,
    rf"|{_SURNAME} \p{{Lu}}{{1,3}}[,.]"  # Abara N,
    rf"|{_INITIALS}{_SURNAME}(?:[,.]| and | et al)"  # N. Abara,
    rf"|{_NAME}(?: (?:{_NAME}|of|for|and|the|&)){{,7}}[.,]? \({YEAR}[^()]{{,20}}\)[.,:]? \P{{Ll}}"
    r")",
)
# Scripts without capitals show no names, so there the punctuation around the year has to tell.
_CASELESS_AUTHOR = lazily(
    regex.compile,
    rf"({_NUMBER}[,-]?)?[ \t]{{,12}}\p{{Lo}}[\p{{Lo}}\p{{Lm}}\p{{M}}・· ]{{,30}}[.,:(『「《]",
)
_LISTED_YEAR = lazily(
    regex.compile,
    rf"(?:\(|(?<!\([^()]{{,40}})[.,:] ?(?=[\s\S]{{,50}}$)){YEAR}"
    rf"(?= ?[\p{{Lo}}ـ]{{,2}} ?(?:[).,:;(。]|$))|https?://",
)
_CASELESS_PART_END = lazily(regex.compile, rf"[.?!。』」》]|(?={_LISTED_YEAR.pattern})")
_DATED = regex.compile(rf"{YEAR}|https?://|www\.|\bdoi\b", regex.IGNORECASE)
_ADDRESS = re.compile(r"(?:https?://|www\.|doi:)\S+", re.IGNORECASE)
_ENTRY_END = re.compile(r"(?:[.\d)\]/。]|://\S{,300})\s*$")
_PART_END = re.compile(r"[.?!][’”\"']?\s|[’”\"'],\s|,[’”\"']\s|。")
# Much of Europe parts an entry with commas alone: "Title, Paris, Seuil, 2019".
_IMPRINT = lazily(regex.compile, rf",(?=(?: \p{{Lu}}[\p{{L}}.:-]*,?){{1,6}} {YEAR})")
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_LINE = re.compile(r"^[ \t]*(\S.*)", re.MULTILINE)
# Sentences need these words; titles seldom do.
_PROSE_WORD = re.compile(
    r"\b(?:was|were|had|has|have|been|would|could|it|they|them|he|she|we|that|which|whose|this"
    r"|these|there|because|but|when|until|also)\b"
)

_LONGEST_ENTRY = 700
_MOST_LINES = 8
_SHORTEST_TITLE, _LONGEST_TITLE = 8, 32
_LONGEST_GAP = 60  # a stray line between two entries, such as the name of a publisher


def reference_lists(document: Document) -> list[Span]:
    """The runs of bibliography entries: under a heading, or three and more without one."""
    text = document.plain.text
    if not _DATED.search(text):
        return []
    if document.language != "en":
        text = _IMPRINT.sub(".", text)
    lines = [Span(*line.span(1)) for line in _LINE.finditer(text)]
    listed: list[Span] = []
    unheaded: list[Span] = []
    index = 0
    while index < len(lines):
        line, length = lines[index], 1
        if line.end - line.start < 60 and _HEADING.match(text[line.start : line.end]):
            listed.append(line)
        elif length := _entry_length(text, lines[index : index + _MOST_LINES], bool(listed)):
            entry = Span(line.start, lines[index + length - 1].end)
            (listed if listed else unheaded).append(entry)
        index += length or 1
    for first, second, third in zip(unheaded, unheaded[1:], unheaded[2:], strict=False):
        if max(second.start - first.end, third.start - second.end) <= _LONGEST_GAP:
            listed.append(Span(first.start, third.end))
    lists = merged(listed, _LONGEST_GAP)
    return [span for span in lists if _DATED.search(text, *span)]  # not a heading by itself


def _entry_length(text: str, lines: list[Span], headed: bool) -> int:
    """How many of the lines make up an entry that starts with the first; 0 if none does."""
    start = lines[0].start
    authored = bool(_AUTHOR.match(text, start, start + 200))
    caseless = _CASELESS_AUTHOR.match(text, start, start + 200)
    if not (authored or headed or (caseless and caseless[1])):
        return 0
    length = 0
    for count, line in enumerate(lines, 1):
        if line.end - start > _LONGEST_ENTRY:
            break
        if count > 1 and (
            text.count("\n", lines[count - 2].end, line.start) > 1
            or ((length or not authored) and _AUTHOR.match(text, line.start, line.start + 200))
        ):
            break
        entry = text[start : line.end]
        if _is_caseless_entry(entry) if caseless else _is_entry(entry, authored):
            length = count
            if _ENTRY_END.search(text, *line):
                break
    return length


def _is_entry(entry: str, authored: bool) -> bool:
    if not _DATED.search(entry):
        return False
    entry = _ADDRESS.sub("Address", entry)
    parts = [written_words(part) for part in _PART_END.split(entry.strip())]
    # A title reads like a sentence, but an entry has one or two, and a publisher after them.
    titles = [part for part in parts if len(part) >= _SHORTEST_TITLE and _common_share(part) > 0.55]
    return (
        len(titles) <= (2 if re.search(r"\bIn:?\s", entry) and authored else 1)
        and all(len(title) <= _LONGEST_TITLE for title in (titles if authored else parts))
        and parts[-1] not in titles
        and len(_PROSE_WORD.findall(entry)) < 3
        and (authored or _common_share([word for part in parts for word in part]) < 0.65)
    )


def _is_caseless_entry(entry: str) -> bool:
    if not _LISTED_YEAR.search(entry):
        return False
    parts = _CASELESS_PART_END.split(_ADDRESS.sub("Address", entry))
    lengths = [
        sum(0.5 if is_unspaced(word) else 1 for word in words)
        for words in map(written_words, parts)
        if words
    ]
    titles = sum(length >= _SHORTEST_TITLE for length in lengths)
    return titles <= 2 and max(lengths) <= _LONGEST_TITLE and lengths[-1] < _SHORTEST_TITLE


def _common_share(words: list[str]) -> float:
    """The share of the words that are neither names nor numbers, even in a text in capitals."""
    common = [word for word in words if _LETTERS.fullmatch(word) and not word.istitle()]
    return len(common) / max(len(words), 1)
