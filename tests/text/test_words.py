import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagdet.text.document import Document
from plagdet.text.words import split_words, written_words

ENGLISH = "A copy of the paper was kept by a cop at the café, and it didn’t expect much."
RUSSIAN = "Он сказал, что у нас с ним есть сор и роса, а также компьютер Apple."
GREEK = "ΤΟ ΝΕΟ βιβλίο είναι στο τραπέζι και το διαβάζω."
TO_CYRILLIC = str.maketrans("Aacepoxy", "Аасероху")
TO_LATIN = str.maketrans("асероху", "acepoxy")


def keys(text):
    return split_words(text).keys


def kinds(text):
    return [notice.kind for notice in Document.from_text(text).notices]


@pytest.mark.parametrize(
    ("clean", "disguised"),
    [
        (ENGLISH, ENGLISH.translate(TO_CYRILLIC)),
        (ENGLISH, ENGLISH.replace("o", "ο").replace("e", "е")),
        (ENGLISH, ENGLISH.replace("h", "һ").replace("u", "ս")),
        (RUSSIAN, RUSSIAN.translate(TO_LATIN)),
        (GREEK, GREEK.replace("ο", "o")),
    ],
)
def test_lookalike_letters_are_undone_and_reported(clean, disguised):
    assert keys(disguised) == keys(clean)
    assert kinds(disguised) == ["lookalike-letters"]


@pytest.mark.parametrize("unseen", "\u200b\u200c\u200d\u2060\ufeff\xad\u034f\U000e0041")
def test_invisible_characters_are_undone_and_reported(unseen):
    disguised = unseen.join(ENGLISH)
    assert keys(disguised) == keys(ENGLISH)
    assert kinds(disguised) == ["invisible-characters"]


def test_blank_letters_part_words_as_spaces_do():
    assert keys(ENGLISH.replace(" ", "\u3164")) == keys(ENGLISH)


@pytest.mark.parametrize(
    "text",
    [
        RUSSIAN,
        GREEK,
        "TNFα and IFNγ rose by 3 μm where αi, ρv, cosθl and Rsinθl meet.",
        "cosθl, cosθr and sinθl.",
        "می\u200cخواهم کتاب\u200cها را می\u200cخوانم",
        "a family 👩\u200d👩\u200d👧\u200d👦 with love ❤\ufe0f",
    ],
)
def test_honest_writing_in_any_script_raises_no_notice(text):
    assert kinds(text) == []


def test_russian_words_stay_russian_beside_a_disguised_one():
    assert keys(f"{RUSSIAN} Кoнец.")[:-1] == RUSSIAN.lower().replace(",", "")[:-1].split()


def test_ligatures_and_decomposed_accents_match_their_plain_forms():
    assert keys(unicodedata.normalize("NFD", "ﬁnal naïve CAFÉ")) == ["final", "naïve", "café"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \n  "])
@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("gro-|wing", "growing"),
        ("light-|house", "lighthouse"),
        ("Joha-|nsson", "Johansson"),
        ("unne-|cessa-|ry", "unnecessary"),
        ("flat-|bottomed", "flat-bottomed"),
        ("well-|known", "well-known"),
        ("1914-|18", "1914-18"),
        ("anti-|Vichy", "anti-Vichy"),
        ("para\xad|ffin", "paraffin"),
    ],
)
def test_a_word_broken_at_a_line_end_matches_the_unbroken_one(broken, whole, line_end):
    assert keys(f"the {broken.replace('|', line_end)} of it") == keys(f"the {whole} of it")


def test_broken_words_are_joined_in_other_languages():
    assert keys("Der Zusammen-\nhang ist klar") == ["der", "zusammenhang", "ist", "klar"]


def test_chinese_has_a_word_for_each_character():
    assert keys("灯塔 light") == ["灯", "塔", "light"]


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text("ab оеο-\n'’\u200b\xad\u0301灯1"))
def test_words_are_in_order_inside_the_text_and_have_keys(text):
    words = split_words(text)
    edges = [edge for span in zip(words.starts, words.ends, strict=True) for edge in span]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)
    assert len(words.starts) == len(words.keys)
    assert all(words.keys)


@settings(derandomize=True, deadline=None)
@given(st.text("aZ9 _'’“—-.£°\xa0"))
def test_the_fast_path_finds_the_same_words(text):
    words = split_words(text)
    spans = zip(words.starts, words.ends, strict=True)
    assert [text[start:end] for start, end in spans] == written_words(text)
