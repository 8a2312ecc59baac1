"""English words that tell a name from ordinary prose."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ALSO_NAMES = _words(
    """
    amber angel april archer art ash august autumn baker ball banks barber bass bates bell berry
    best bill bird bishop black bond booth brook brooks brown buck bush butler carpenter case
    chance chase cherry christian church clay cliff cook crane cross crystal daisy dale dawn day
    dean destiny drew duke earl eve faith farmer fields fisher flowers ford forest foster fox frank
    frost gates gene glass golden grace grant gray green grey guy hall hardy harmony hazel heath
    hill holly honor hood hope house hunt hunter iris ivy jack jade joy june justice king knight
    lake lamb lane law lily little long love major man mark marsh mason max may melody mercy miles
    miller mills moon moss noble north olive page park parks patience pearl penny pierce pope
    porter potter power powers price prince rain ray read reed rice rich river rivers rob robin
    rose ruby sage sharp shepherd short sky small smith snow song spring star steel stone storm
    strong sue summer sun swift turner victor violet wade walker wall ward waters weaver weeks
    wells west white will willow winter wise wolf wood woods young
    an can do he her him in le my no on or so the to you
    """
)
"""Names that are ordinary words too."""
MONTHS = _words("april may june august")
BEFORE_A_MONTH = _words("in of since until by last next early late from during")
PARTICLES = _words("al bin bint da de del della den der di dos du el ibn la le van von")
TITLES = _words("mr mrs ms miss mx dr prof professor")
SAID_OF_PEOPLE = _words(
    "said says told wrote writes gave helped read lent thinks thought suggested showed asked"
    " argued argues agreed pointed explained shared checked"
)
NEVER_NAMES = re.compile(
    r"(?:draft|final|essay|paper|report|version|rev|revised|revision|copy|outline|note|appendix"
    r"|bibliography|reference|cover|main|submission|assignment|chapter|homework|hw|thesis|task"
    r"|manuscript|response|answer|project|lab|exam|quiz|unit|week|term|semester|period|section"
    r"|page|figure|table|part|question|introduction|abstract|summary|title|untitled|document|text"
    r"|doc|docx|pdf|txt|file|source|student|participant|name|late|class|course|group|team|grade"
    r"|english|history|biology|chemistry|physic|psychology|sociology|philosophy|economic|science"
    r"|literature|composition|writing|university|college|school|department|january|february|march"
    r"|july|september|october|november|december|fall|the|of|and|on|in|to|for|by|from|with|my)s?"
)
"""The words of a file's name, or of a heading, that are about the work."""
