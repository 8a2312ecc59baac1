"""The formulas of declarations and standard statements in English, and the words that fill them."""

import re

from plagdet.text.patterns import lazily

_WORK = (
    r"(?:work|essay|assignment|report|paper|thesis|dissertation|submission|coursework|project"
    r"|study|research|article|manuscript|exam\w*|assessment|portfolio|document|review|trial)"
)
_GAP = r" (?:\S+ ){0,10}?"
_AI = r"(?:ai|artificial intelligence|chatgpt|copilot|grammarly)"
_PLEDGES = (
    r"(?:i|we)(?: \S+){0,6}? (?:declare|certify|confirm|affirm|attest|pledge|promise|acknowledge)"
    rf"{_GAP}(?:{_WORK}|plagiari\w+|polic\w+|sources?|rules|regulations|honou?r|{_AI})",
    rf"(?:this|attached|submitted|following) (?:\w+ ){{0,2}}{_WORK}{_GAP}(?:my|our) own",
    rf"{_WORK} (?:\w+ ){{0,3}}(?:submit\w+|presented|herein?){_GAP}(?:my|our) own",
    rf"this is (?:\w+ ){{0,2}}(?:my|our) own (?:\w+ )?{_WORK}",
    rf"this {_WORK}{_GAP}(?:no material previously|(?:free (?:of|from)|no) plagiarism)",
    r"(?:i|we) (?:have|did) not (?:plagiari[sz]ed?|colluded?)",
    r"on my hono?u?r|neither given nor received|(?:given|received) (?:\w+ ){0,3}unauthori[sz]ed",
    rf"(?:i|we) (?:have read|(?:\w+ )?understand|am aware|are aware|know){_GAP}"
    r"(?:plagiarism|academic (?:\w+ )?(?:integrity|honesty|misconduct|dishonesty)|honou?r code)",
    rf"(?:not|never) (?:\w+ ){{0,2}}(?:submitted|handed in){_GAP}"
    r"(?:degree|course|module|assessment|credit|qualification|elsewhere|award)",
    r"by (?:submitting|signing|handing in) (?:this|below)",
    rf"(?:(?:i|we) (?:have|did) not used?|no) (?:\w+ ){{0,3}}{_AI}{_GAP}(?:this|my) {_WORK}",
    rf"during the preparation of this {_WORK}",
    r"all (?:the )?sources (?:\w+ ){0,5}(?:been|are) (?:\w+ )?(?:acknowledged|cited|referenced)",
)
_DISCLOSURES = (
    r"authors? (?:\w+ )?(?:declare[ds]?|disclosed?) (?:\S+ ){0,30}?interests?",
    r"(?:competing|conflicts? of) interests? (?:statement )?(?:none|not applicable)",
    r"(?:data|datasets?) (?:\S+ ){0,12}?(?:made available by the authors"
    r"|within the (?:paper|article))",
    rf"this {_WORK} (?:does|did) not (?:contain|involve|require){_GAP}(?:participants|approval)",
    rf"ethic(?:s|al) (?:approval|clearance){_GAP}(?:was|were) (?:granted|obtained|given|not)",
    r"(?:no|any|following|without) (?:\w+ ){0,3}(?:competing|conflicts? of|conflicting) "
    rf"(?:\w+ ){{0,2}}interests?{_GAP}(?:declared?|disclosed?|report(?:ed)?|authors?|{_WORK})",
    rf"(?:authors?|i|we) (?:\w+ )?(?:declares?|reports?|ha(?:ve|s) no(?:thing)?|certify){_GAP}"
    r"(?:interests?|disclose|relationships)|there (?:is|are) no (?:conflicts? of"
    r"|competing) interests?$",
    rf"(?:this|present) {_WORK} (?:\w+ ){{0,3}}(?:funded|supported|financed|sponsored) "
    r"(?:in part )?by",
    rf"(?:this {_WORK}|authors?(?: s)?) (?:received no|did not receive){_GAP}(?:grant|funding"
    r"|support)",
    r"no (?:\w+ )?funding was (?:received|obtained)|(?:funders?|sponsors?) (?:\w+ ){0,3}no role",
    rf"(?:data|datasets?|code|materials) (?:\S+ ){{0,16}}?(?:available|included|deposited){_GAP}"
    r"(?:request|corresponding author|repository|supplementary|supporting information|article)",
    r"data sharing is not applicable|no (?:new )?(?:data|datasets) (?:were|was) (?:created"
    r"|generated)",
    rf"(?:approved|approval|waived){_GAP}(?:ethics (?:\w+ )?(?:committee|board)|review board|irb"
    r"|use committee)|ethic(?:s|al) approval was|(?:accordance with|according to) "
    rf"(?:\S+ ){{0,14}}?(?:declaration of helsinki|helsinki declaration)",
    r"consent (?:\w+ ){0,3}was (?:obtained|given|waived)|(?:gave|provided) "
    r"(?:\w+ ){0,2}informed consent",
    rf"authors (?:\w+ ){{0,3}}(?:approved|agreed|contributed|reviewed){_GAP}"
    rf"(?:{_WORK}|version|conception)",
    r"(?:wrote|drafted|revised) the (?:\w+ ){0,3}manuscript|writing (?:original draft|review "
    r"(?:and )?editing)",
    r"(?:licensed|distributed|published|available) under (?:\S+ ){0,6}?(?:creative commons|cc by)",
    r"all rights reserved|no part of this \w+ may be reproduced|to view a copy of this licen[cs]e",
    r"third party material in this article|material is not included in the article",
    r"neutral with regard to jurisdictional|(?:views|opinions|claims) expressed "
    r"(?:\w+ ){0,6}those of",
    rf"(?:we|authors?|i) (?:\w+ ){{0,3}}thanks?{_GAP}(?:reviewers?|referees?|supervisor"
    r"|participants)",
    r"submitted (?:\S+ ){0,8}?in (?:partial )?fulfil+ment of",
    r"analys[ie]s (?:was|were) (?:performed|conducted|done|carried out) (?:using|with|in) "
    r"(?:ibm|spss|stata|sas|r|graphpad)|(?:was|were) considered "
    r"(?:to be )?statistically significant",
)
FORMULA = lazily(re.compile, rf"\b(?:{'|'.join(_PLEDGES + _DISCLOSURES)})\b")
"""Reads a sentence as lower-case words parted by single spaces."""

CUES = (
    *"declar certif confirm affirm attest pledg acknowledg honor honour plagiaris".split(),  # noqa: SIM905
    *"academic submit unauthori interest disclos fund grant financ availab dataset".split(),  # noqa: SIM905
    *"ethic irb helsinki consent author manuscript licen commons jurisdiction thank".split(),  # noqa: SIM905
    *"statistic signing chatgpt copilot grammarly artificial generative supplementary".split(),  # noqa: SIM905
    *("my own", "our own", "supported", "sponsor", "rights reserved", "no part of", "review board"),
    *("handed in", "handing in", "all sources", "preparation of", "new data", "original draft"),
    *("promise", "collude", "previously", "within the paper", "within the article", "participants"),
    *("nor received", "editing", "repository", "expressed", " ai ", "analys", "committee"),
)
"""A text has one of these wherever it has a formula. They are far quicker to look for."""

HEADING = lazily(
    re.compile,
    r"(?:(?:student|author|authors|academic|plagiarism|own work|ai|credit) )?(?:s )?"
    r"(?:(?:declaration|statement|availability|role) of (?:the )?)?(?:academic )?"
    r"(?:declarations?|honesty|integrity|originality|authorship|honou?r (?:code|pledge)|pledge"
    r"|competing interests?|conflicts? of interests?|interests?|disclosures?|funding(?: \w+)?"
    r"|(?:data|code)(?: and \w+)?(?: availability)?|ethic(?:s|al)(?: \w+)?"
    r"(?: and consent to participate)?"
    r"|(?:informed )?consent(?: for publication| to participate)?|(?:authorship )?contributions?"
    r"|acknowledge?ments?|licen[cs]e|copyright|open access|publisher s note"
    r"|institutional review board)"
    r"(?: statement| declaration)?|not applicable|none(?: declared)?",
)

FUNCTION_WORDS = frozenset(
    """a an the this that these those it its i we my our me us you your they them their he she his
    her s and or nor but if as of in on to for from by with without within at into under upon about
    than so such is are was were be been being am has have had do does did not no any all each
    every other others another both either neither which who whose where when what will would may
    can could shall must also only here herein hereby there except unless otherwise during before
    after prior through per own one same else someone anyone mine up out however""".split()  # noqa: SIM905
)

_TOPICS = """
absence academic accept access accordance according account accurate acknowledge acquisition action
adaptation administration advice affiliation affirm agency agree ai aid allow alone amendment
analyse analysis analyze animal anonymous appear applicable appropriate approval approve archive
article artificial assess assessment assignment assist assistance attach attempt attest attribution
author authorise authorize availability available award aware belief below best bibliography board
body breach break candidate care carry certify change chatgpt cheat check citation cite claim class
clear code collaboration collect collection college collusion comment commercial committee common
compete complete comply conceive conception conceptualisation conceptualization conclusion conduct
confirm conflict consent consequence consider constitute constructive construe contain content
contribute contribution copy copyright correct correspond council course coursework create creative
credit critical curation current data database dataset date decision declaration declare degree
department deposit design detail detect detection diploma direct disciplinary disclose disclosure
dishonesty dissertation distribute distribution document done draft due edit effort electronic
elsewhere entire equal essay ethical ethics exam examination exceed exist explicit express external
fail failure fellowship figure file final financial finding first follow form formal format
foundation fulfillment fulfilment full fund funder funding gave generate generative give given grade
grant grateful guidance guide guideline hand handbook help helpful holder honest honesty honor
honour human idea identify image improve include independent indicate individual influence inform
information institute institution institutional integrity intellectual intelligence intend intention
interest international internet interpret interpretation investigation involve journal
jurisdictional know knowledge known language later lead legal less level licence license line link
list long lose lost made make manuscript map mark material mean medical medium methodology
misconduct module myself name national nature necessary need neutral never new note nothing number
obtain off offence offense official online open opinion organisation organization original
originality p paper paraphrase parent part partial participant participate participation party pass
patient penalty people perform permission permit person personal piece plagiarise plagiarism
plagiarize pledge policy portfolio potential preparation prepare present previous principle privacy
procedure produce profit program programme project promise proper protocol provide public
publication publish publisher purpose qualification quotation quote raw read readability reasonable
receive referee reference reflect regard regulation relate relationship relevant remain report
repository represent reproduce reproduction request require requirement research reservation reserve
resource responsibility responsible restriction result review reviewer revise revision right role
rule say school science section sector serious service share side sign significance significant
software sole source specific sponsor staff standard state statement statistical statutory student
study subject submission submit substantial suggestion supervise supervision supervisor
supplementary support system tail take taken teacher term test text thank thesis third tool trial
true turnitin tutor two unauthorised unauthorized undersigned understand understood undue university
unpublished unrestricted use validation valuable value version view violation visit visualisation
visualization waive way whole word work write written wrong wrote zero
"""
_ENDING = re.compile(r"(?:ies|ied|[eyi]|e?s|ed|ings?|e?ly|ed?ly)$")


def root(word: str) -> str:
    """Enough of a stem to know a listed word in its other forms."""
    return _ENDING.sub("", word).rstrip("tl")


TOPIC_ROOTS = frozenset(map(root, _TOPICS.split()))
