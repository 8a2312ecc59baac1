import gzip
import subprocess
import sys

import numpy as np
import pytest
import wordfreq
from hypothesis import given, settings
from hypothesis import strategies as st

from plagdet.errors import PlagdetError
from plagdet.text.document import Document
from plagdet.text.languages import ENCODER_LANGUAGES, NAMES, frequencies, language_name
from plagdet.text.lexicon import word_list
from plagdet.text.sentences import split_sentences
from plagdet.text.stems import stem
from plagdet.text.words import is_unspaced, split_words

# Two sentences in each language.
TEXTS = {
    "en": "The keeper climbed the tower each night and lit the lamp. Ships could see it from afar.",
    "de": "Am 3. Mai stieg der Wärter auf den Turm. Die Schiffe sahen das Licht schon von weitem.",
    "fr": "Le soir, ce bon M. Morel montait dans la tour. Les navires voyaient la lampe de loin.",
    "es": "Cada noche el farero subía a la torre. ¿Veían los barcos la luz desde tan lejos?",
    "pt": "Todas as noites o faroleiro subia à torre. Os navios viam a luz de muito longe.",
    "it": "Ogni sera il guardiano saliva sulla torre. Le navi vedevano la luce da lontano.",
    "nl": "De wachter was elke avond in de toren. Het licht is van ver te zien, of niet soms?",
    "af": "Die wagter was elke aand in die toring. Die skepe kon die lig van baie ver af sien.",
    "da": "Fyrpasseren gik op i tårnet for at have lys. Skibene kunne se det langt ude fra havet.",
    "pl": "Co wieczór latarnik wchodził na wieżę. Statki widziały światło już z daleka.",
    "tr": "Bu yüksek kule ancak 19. yüzyılda buraya yapıldı. Gemiler ışığı çok uzaktan görürdü.",
    "id": "Setiap malam penjaga itu naik ke menara. Kapal bisa melihat cahayanya dari jauh.",
    "ru": "Каждый вечер смотритель поднимался на башню. Корабли видели свет издалека.",
    "ar": "هل كان الحارس يصعد إلى البرج كل ليلة؟ كانت السفن ترى الضوء من بعيد.",
    "he": "בכל ערב עלה השומר אל המגדל. הספינות ראו את האור מרחוק.",
    "hi": "हर रात रखवाला मीनार पर चढ़ता था। जहाज़ दूर से ही रोशनी देख लेते थे।",
    "zh": "守塔人每天晚上都会爬上灯塔。船只在很远的地方就能看到灯光！",
    "ja": "灯台守は毎晩その塔に登りました。船は遠くからその光を見ることができました。",
    "th": "ผู้ดูแลขึ้นไปบนหอคอยทุกคืน เรือมองเห็นแสงไฟได้จากระยะไกล",
}


def language(text):
    return Document.from_text(text).language


def keys(text):
    return split_words(text).keys


def lengths(text):
    document = Document.from_text(text)
    return np.diff([*split_sentences(document).firsts, len(document.words)]).tolist()


@pytest.mark.parametrize("code", TEXTS)
def test_a_language_is_recognised_and_split_by_its_own_rules(code):
    assert language(TEXTS[code]) == language(TEXTS[code].upper()) == code
    assert len(lengths(TEXTS[code])) == 2


@pytest.mark.parametrize("code", TEXTS)
def test_a_quoted_paragraph_does_not_decide(code):
    own, english = f"{TEXTS[code]} " * 3, f"{TEXTS['en']} " * 3
    assert language("\n\n".join([own, english, own, own])) == code
    assert language("\n\n".join([english, own, english, english])) == "en"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "12 34 56",
        "apples oranges bananas milk bread butter cheese",
        "for i in range(10): x = foo(bar, baz); print(x); def main(args): return self.value",
        "i thnk scool is vary importnt becuse studens lern alot",
        "It had a certain je ne sais quoi, and she said so.",
        TEXTS["en"].translate(str.maketrans("aceop", "асеор")),
    ],
)
def test_odd_english_is_english(text):
    assert language(text) == "en"


def test_plain_english_does_not_load_the_identifier():
    script = (
        "import sys; from plagdet.text.document import Document;"
        f"assert Document.from_text({TEXTS['en']!r}).language == 'en';"
        "assert 'py3langid' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("كَتَبَ الطّالِبُ", "كتـــب الطالب"),
        ("أحمد ٢٠١٩", "احمد 2019"),
        ("שָׁלוֹם", "שלום"),
        ("IŞIK İÇİN İstanbul", "ışık için istanbul"),
        ("ещё за́мок", "еще замок"),
        ("ＤＮＡ２ ｶﾞｲﾄﾞｰ", "dna2 ガイドー"),
        ("يك پرچم", "یک پرچم"),
        ("ştiinţă", "știință"),
        ("२०१९", "2019"),
    ],
)
def test_honest_spellings_of_a_word_have_one_key(one, other):
    assert keys(one) == keys(other)


@pytest.mark.parametrize("text", [TEXTS["th"], "ພາສາລາວງ່າຍ", "ភាសាខ្មែរស្រួល។", "မြန်မာဘာသာစကား။"])
def test_scripts_without_spaces_have_short_words_that_spell_the_text(text):
    words = split_words(text)
    assert all(is_unspaced(key) and len(key) <= 6 for key in words.keys)
    assert (words.ends - words.starts).sum() == len(text.replace(" ", "").strip("។။"))


def test_a_sentence_holds_up_to_90_characters():
    assert lengths("船只在很远的地方就能看到灯光，" * 6) == [84]
    assert lengths("船只在很远的地方就能看到灯光，" * 7) == [49, 49]


@pytest.mark.parametrize(
    ("code", "one", "other"),
    [("de", "häuser", "haus"), ("fr", "l'homme", "hommes"), ("ru", "башню", "башня")],
)
def test_inflections_share_a_stem_in_their_own_language(code, one, other):
    assert stem(one, code) == stem(other, code)
    assert stem(one) != stem(other)


def test_a_language_without_a_stemmer_or_a_word_list_keeps_its_keys():
    assert stem("vitabus", "sw") == "vitabus"
    assert frequencies("sw") == {}
    assert language_name("sw") == "Swahili"
    assert "sw" not in ENCODER_LANGUAGES


@pytest.mark.parametrize(
    ("code", "word"), [("ar", "إِلى"), ("tr", "İÇİN"), ("zh", "我"), ("fr", "l’on"), ("sr", "који")]
)
def test_frequencies_are_found_by_match_key(code, word):
    assert frequencies(code)[keys(word)[0]] > 1e-4


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(
    st.sampled_from(sorted(NAMES)),
    st.lists(st.sampled_from([*"Sяد字ก1.。؟। \n\xa0;", "Mai", "z. B."]) | st.text(max_size=3)),
)
def test_every_word_is_in_a_sentence_in_every_language(code, pieces):
    document = Document.from_text("".join(pieces))
    vars(document)["language"] = code
    found = np.diff([*split_sentences(document).firsts, len(document.words)])
    assert found.sum() == len(document.words)
    assert all(0 < length <= 90 for length in found)


@pytest.mark.parametrize(("code", "size"), [("en", "small"), ("en", "large"), ("zh", "small")])
def test_a_word_list_is_what_wordfreq_gives(code, size):
    assert [*word_list(code, size).items()] == [*wordfreq.get_frequency_dict(code, size).items()]


@pytest.mark.parametrize("content", [None, b"\x1f\x8b", gzip.compress(b"\x91\x80")])
def test_word_lists_that_moved_or_changed_are_an_error(content, tmp_path, monkeypatch):
    assert word_list("xx", "small") == {}
    (tmp_path / "wordfreq/data").mkdir(parents=True)
    (tmp_path / "wordfreq/__init__.py").touch()
    if content:
        (tmp_path / "wordfreq/data/small_fr.msgpack.gz").write_bytes(content)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "wordfreq")
    with pytest.raises(PlagdetError, match=r"small_fr.*pip install"):
        word_list.__wrapped__("fr", "small")
