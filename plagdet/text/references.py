"""Reference lists. An entry is known by its shape, so a heading alone shelters nothing."""

import re

import regex

from plagdet.text.document import Document
from plagdet.text.span import Span, merged
from plagdet.text.words import with_line_feeds, written_words

_HEADING = re.compile(
    r"^[\W\d]{,12}(?:[ivx]+\. )?(?:(?:list of|selected?|annotated|primary|secondary) )?(?:"
    r"references?(?: list| cited)?|bibliography|(?:works?|literature|sources) (?:cited|consulted)"
    r"|sources(?: used)?|citations|(?:end|foot)?notes|further reading|literatur(?:e|verzeichnis)?"
    r"|quellen(?:verzeichnis)?|bibliogra(?:ph|f)i[ea]|bibliografía|références|refer[eê]ncias"
    r"|obras citadas|riferimenti|literatuur(?:lijst)?|bronnen|literatura|kaynakça|daftar pustaka"
    r"|(?:список )?(?:использованн\w+ )?(?:литератур[аы]|источник(?:и|ов))|библиография"
    r"|βιβλιογραφία|المراجع|संदर्भ|参考文献|참고문헌"
    r")(?: (?:and \w+|bibliogr\w+))?[^\w\n]{,12}$",
    re.IGNORECASE,
)
_YEAR = r"(?:(?<!\d)(?:1[4-9]|20)\d\d[a-z]?(?!\d)|n\.\s?d\.|no date|in press)"
_NAME = r"\p{Lu}[\p{L}\p{M}'’-]{1,30}"
_SURNAME = rf"(?:(?:van|von|de|der|den|da|di|al|el|la|le)[ -]){{,2}}{_NAME}(?: {_NAME}){{,2}}"
_INITIALS = r"(?:\p{Lu}\.[ -]?){1,3}"
_AUTHOR = regex.compile(
    r"[ \t]{,12}(?:\[\w{1,12}\]|\d{1,3}[.)]?|[-*•])?[ \t]{,8}(?:"
    rf"{_SURNAME},? {_INITIALS}"  # Abara, N.
    rf"|{_SURNAME}, {_NAME}(?: {_NAME}| \p{{Lu}})?(?:\.|, (?:and|et al|eds?\.)| and | \()"
    rf"|{_SURNAME} \p{{Lu}}{{1,3}}[,.]"  # Abara N,
    rf"|{_INITIALS}{_SURNAME}(?:[,.]| and | et al)"  # N. Abara,
    rf"|{_NAME}(?: (?:{_NAME}|of|for|and|the|&)){{,7}}[.,]? \({_YEAR}[^()]{{,20}}\)[.,:]? \P{{Ll}}"
    r")"
)
_DATED = re.compile(rf"{_YEAR}|https?://|www\.|\bdoi\b", re.IGNORECASE)
_ADDRESS = re.compile(r"(?:https?://|www\.|doi:)\S+", re.IGNORECASE)
_ENTRY_END = re.compile(r"(?:[.\d)\]/。]|://\S{,300})\s*$")
_PART_END = re.compile(r"[.?!][’”\"']?\s|[’”\"'],\s|,[’”\"']\s|。")
_LINE = re.compile(r"^[ \t]*(\S.*)", re.MULTILINE)
# Sentences need these words; titles seldom do.
_PROSE_WORD = re.compile(
    r"\b(?:was|were|had|has|have|been|would|could|it|they|them|he|she|we|that|which|whose|this"
    r"|these|there|because|but|when|until|also)\b"
)

_LONGEST_ENTRY = 700
_MOST_LINES = 8
_LONGEST_TITLE = 32
_LONGEST_GAP = 60  # a stray line between two entries, such as the name of a publisher


def reference_lists(document: Document) -> list[Span]:
    """The runs of bibliography entries: under a heading, or three and more without one."""
    text = with_line_feeds(document.text)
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
    if not (authored or headed):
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
        if _is_entry(text[start : line.end], authored):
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
    titles = [part for part in parts if len(part) >= 8 and _common_share(part) > 0.55]
    return (
        len(titles) <= (2 if re.search(r"\bIn:?\s", entry) and authored else 1)
        and all(len(title) <= _LONGEST_TITLE for title in (titles if authored else parts))
        and parts[-1] not in titles
        and len(_PROSE_WORD.findall(entry)) < 3
        and (authored or _common_share([word for part in parts for word in part]) < 0.65)
    )


def _common_share(words: list[str]) -> float:
    """The share of the words that are neither names nor numbers, even in a text in capitals."""
    common = [word for word in words if word.isalpha() and not word.istitle()]
    return len(common) / max(len(words), 1)
