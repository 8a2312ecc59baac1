"""Credit as students give it."""

from dataclasses import replace

import pytest

from plagdet.text.credit import credited_stretches
from plagdet.text.document import Document
from plagdet.text.quotations import cited_quotations, marked_quotations
from plagdet.text.standard_wording import citation_spans

OWN = "Sourdough rises because wild yeast and bacteria share the same jar of flour and water."
WORDS = "the senior keeper filtered the paraffin each evening and recorded the weather"
FIRST, SECOND = "Keepers worked in pairs.", "One slept while the other watched the lamp."


def found(find, middle):
    document = Document.from_text(f"{OWN}\n\n{middle}\n\n{OWN}")
    return [document[span] for span in find(document)]


def stretches(text):
    document = Document.from_text(text)
    return [(document[span], key) for span, key in credited_stretches(document)]


@pytest.mark.parametrize(
    "form",
    [
        "The author says {}.",
        "the auther sais {}",
        "In the artical it states, {}.",
        "The passage clearly states that {}.",
        "it says in the story {}.",
        "In paragragh four, {}.",
        "As said in the fifth paragraph {}.",
        "In paragraph 4, the author says,\n\n{}.",
        "acording to source b {}.",
        "Source 2 says, {}.",
        "Abara argues that {}.",
        "Abara and Li argue that {}.",
        "Abara wrote, {}.",
        "Nia Abara, a historian of the coast, said, {}.",
        "Churchill once said {}.",
        "According to the Harbour Board, {}.",
        "In “Lights of the North”, {}.",
        "{}, the narrator explains.",
        "{}, writes Abara.",
        "{} - Nia Abara",
        "{}. This quote from the text shows their care.",
        "{} (para. 4).",
        "{} ( paragraph 4).",
        "{} (Source B).",
        "{} (Abara, Line 13).",
        "{} (abara 2019).",
        "{} (Lights of the North, 3).",
        "{} (3.1.56–58).",
        "{} (Tempest I.ii.40).",
        "{} (Act 3, Scene 1).",
        "{} (Northern Lights Board [NLB], 2019, p. 4).",
        "{} (https://example.org/lamps).",
        "On example.org we read {}.",
        "Abara (2019) admires them. She writes: {}.",
        "Abara (2019) admires them. Their work was dull. She adds that {}.",
        "They were careful (Abara, 2019). {}.",
    ],
)
def test_a_quotation_is_credited_in_many_ways(form):
    assert f"“{WORDS}”" in found(cited_quotations, form.format(f"“{WORDS}”"))


@pytest.mark.parametrize(
    "form",
    [
        "my mom said {}.",
        "My friend Tom says {}.",
        "Grandma always says, {}.",
        "Tom said, {}.",
        "Sarah suggested, {}.",
        "Aunt May said, {}.",
        "{}, she said.",
        "{}, whispered Tom.",
        "People say {}.",
        "Everyone says {}.",
        "There is a saying, {}.",
        "For example, {}.",
        "In this essay I show that {}.",
        "The source of the trouble was that {}.",
        "In the text message my brother wrote {}.",
        "The author likes lamps.\n\n{}.",
        "The author likes lamps. My uncle told me {}.",
        "{}. The author of another book disagrees.",
    ],
)
def test_dialogue_sayings_and_bare_marks_credit_nobody(form):
    text = form.format(f"“{WORDS}”")
    assert found(cited_quotations, text) == []
    assert found(marked_quotations, text) == [f"“{WORDS}”"]


@pytest.mark.parametrize(
    "quotation",
    [' " {} "', ',"{}"', '," {}."', ' "...{}"', " ''{}''", " ``{}''", " `{}'", " ¨{}¨", " ' {} '"],
)
def test_marks_are_found_however_they_are_typed(quotation):
    typed = quotation.format(WORDS)
    assert found(cited_quotations, f"The text says{typed} That is care.") == [typed.lstrip(", ")]


def test_a_block_is_marked_and_an_attribution_credits_it():
    assert found(marked_quotations, f"> {WORDS}") == [f"> {WORDS}"]
    assert found(cited_quotations, f"> {WORDS}") == []
    assert found(cited_quotations, f"The author explains:\n\n> {WORDS}") == [f"> {WORDS}"]


@pytest.mark.parametrize(
    ("citation", "key"),
    [
        (" (Abara, 2019, p. 4).", "abara 2019"),
        (" (see Abara et al. 2019).", "abara 2019"),
        (" (e.g., Abara & Li, 2019).", "abara 2019"),
        (". (abara, 2019)", "abara 2019"),
        (" (Abara 12).", "abara"),
        (" (https://www.example.org/lamps/).", "example.org/lamps"),
        (" (para. 4).", ""),
        (" [3].", ""),
        (".²", ""),
    ],
)
def test_a_closing_citation_covers_what_leads_up_to_it(citation, key):
    covered = f"{FIRST} {SECOND[:-1]}{citation}"
    assert stretches(f"{OWN}\n\n{covered} {OWN}") == [(covered, key)]


@pytest.mark.parametrize(
    ("opening", "key"),
    [
        ("However, Abara and Li (2019) studied the lights.", "abara 2019"),
        ("Nia Abara argues that the work was dull.", "abara"),
        ("According to Abara, the work was dull.", "abara"),
        ("The author says the work was dull.", ""),
        ("According to Source B the work was dull.", ""),
    ],
)
def test_an_attribution_runs_on_until_the_writer_speaks(opening, key):
    covered = f"{opening} {FIRST} {SECOND}"
    assert stretches(f"{OWN} {covered} I think so too. {OWN}") == [(covered, key)]
    assert stretches(f"{covered}\n\n{OWN}") == [(covered, key)]


def test_each_citation_has_its_own_stretch():
    one, two = f"{FIRST[:-1]} (Abara, 2019; Li, 2020).", f"{SECOND[:-1]} (Okoye, 2001)."
    assert stretches(f"{one} {two}") == [(one, "abara 2019"), (one, "li 2020"), (two, "okoye 2001")]


def test_a_citation_reaches_past_an_attribution_that_it_retells():
    retold = "According to Okoye, the work was dull."
    text = f"{FIRST} {retold} {SECOND[:-1]} (Abara, 2019)."
    assert stretches(text) == [(text, "abara 2019"), (retold, "okoye")]


def test_a_footnote_covers_its_sentences():
    document = Document.from_text(f"{FIRST} {SECOND} {OWN}")
    ((span, key),) = credited_stretches(replace(document, note_marks=(len(FIRST + SECOND) + 1,)))
    assert (document[span], key) == (f"{FIRST} {SECOND}", "")


def test_one_citation_does_not_cover_an_essay():
    ((covered, _),) = stretches(f"{OWN} " * 60 + "It works (Abara, 2019).")
    assert len(covered) < 1600


@pytest.mark.parametrize(
    "text",
    [
        "The tower (finished in March 1854) still stands.",
        "The tower opened late (March 1854).",
        "The keeper (born 1820) was tall.",
        "Ferguson said that the lamp was out.",
        "Researchers say the lamp was out, and the study found soot.",
        "This shows that lamps matter.",
        "The United States claims many lights, and Southern states do too.",
        "This essay argues that lamps matter.",
    ],
)
def test_dates_and_reported_speech_vouch_for_nothing(text):
    assert stretches(text) == []


def test_citations_are_found_and_brackets_of_prose_are_not():
    cited = ["Abara et al. (2019, p. 4)", "(Li, 2020; Okoye & Dunn, 2001)", "[3]", "www.a.org/b"]
    assert found(citation_spans, "So {} saw it {} and {}, at {}.".format(*cited)) == cited
    for stuffed in (WORDS, f"{WORDS} {WORDS}".title()):
        assert found(citation_spans, f"Lamps matter (Abara, 2019, {stuffed}).") == []
