import textwrap

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from plagdet.text.document import Document
from plagdet.text.sentences import CHARACTERS_A_WORD, MOST_WORDS, split_sentences

TEXT = (
    "Dr. Reed said “the tide was low. We walked out to the reef.” Nobody followed us there.\n\n"
    "The second paragraph has one sentence, long enough to be wrapped across a few lines."
)


def split(text):
    sentences = split_sentences(Document.from_text(text))
    return sentences.firsts.tolist(), sentences.opens_paragraph.tolist()


def test_sentences_end_inside_quotation_marks_but_not_at_abbreviations():
    assert split(TEXT) == ([0, 7, 13, 17], [True, False, False, True])


def test_line_ends_and_wrapping_change_nothing():
    wrapped = "\n\n".join(textwrap.fill(paragraph, 30) for paragraph in TEXT.split("\n\n"))
    for end in ("\n", "\r\n", "\r"):
        assert split(wrapped.replace("\n", end)) == split(TEXT)


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(
        st.sampled_from(["word ", "S", "\xa0", ".", "\n", "“", "(", "字", "a " * 40])
        | st.text(max_size=3)
    )
)
def test_every_word_is_in_one_sentence_that_fits_the_encoder(pieces):
    document = Document.from_text("".join(pieces))
    lengths = np.diff([*split_sentences(document).firsts, len(document.words)])
    assert lengths.sum() == len(document.words)
    most = MOST_WORDS * (1 if document.language == "en" else CHARACTERS_A_WORD)
    assert all(0 < length <= most for length in lengths)
