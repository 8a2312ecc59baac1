import subprocess
import sys

import pytest

import plagdet

TRANSLATIONS = {
    "de": "Der erste Leuchtturm auf dem Riff wurde im Winter eines schwierigen Jahres "
    "fertiggestellt, und seine Wärter erwarteten nicht, dass er stehen bleiben würde. Alle zwei "
    "Wochen kamen Vorräte aus einem Laden im Hafen, dessen Besitzer das Boot bezahlte, das sie "
    "brachte. Jeden Abend filterte der älteste Wärter das Petroleum, polierte die Spiegel und trug "
    "das Wetter in ein Buch ein. Wenn sich Nebel über den Kanal legte, schlug ein Uhrwerkshammer "
    "bis zum Morgen die Glocke.",
    "ru": "Первый маяк на рифе достроили зимой трудного года, и его смотрители не ожидали, что он "
    "устоит. Припасы раз в две недели привозили из лавки в гавани, хозяин которой оплачивал лодку. "
    "Каждый вечер старший смотритель фильтровал керосин, чистил отражатели и записывал погоду в "
    "журнал. Когда над проливом стоял туман, заводной молот бил в колокол до самого утра.",
    "zh": "礁石上的第一座灯塔在一个艰难年份的冬天建成，守塔人并不指望它能屹立不倒。"
    "补给每两周从港口的一家商店运来，店主出资购买了运送补给的小船。"
    "每天傍晚，年长的守塔人过滤煤油，擦亮反光镜，并把天气记录在登记簿上。"
    "当浓雾笼罩海峡时，一把发条锤会敲钟直到早晨。",
}
REWORDED = (
    "Im Winter eines harten Jahres vollendete man den ersten Leuchtturm des Riffs; dass er halten "
    "würde, glaubten die Wärter nicht. Ein Geschäft am Hafen lieferte vierzehntäglich den "
    "Proviant, und sein Inhaber finanzierte auch das Schiff dafür. Abends reinigte der "
    "dienstälteste Wärter das Öl, putzte die Reflektoren und notierte das Wetter im Register. "
    "Bei Nebel über dem Kanal läutete ein mechanischer Hammer die Glocke, bis es hell wurde."
)
OTHER = {
    "de": "Der Stadtrat will bis zum nächsten Sommer eine neue Brücke über den Fluss bauen. Die "
    "Bürger stritten lange über den Preis, doch am Ende war die Mehrheit dafür. Die Arbeiten "
    "beginnen im März, wenn das Hochwasser vorbei ist.",
    "ru": "Городской совет решил построить новый мост через реку к следующему лету. Жители долго "
    "спорили о цене, однако большинство всё же поддержало проект. Работы начнутся в марте.",
    "zh": "市议会决定在明年夏天之前修建一座新桥。居民们为价格争论了很久，"
    "但大多数人最终支持这个项目。工程将在三月洪水退去后开始。",
}
SWAHILI = (
    "Kila asubuhi wavuvi wa kijiji chetu huenda baharini kabla ya jua kuchomoza. Wanarudi mchana "
    "wakiwa na samaki wengi, na wanawake huwauza sokoni karibu na shule ya msingi.",
    "Serikali imetangaza kwamba barabara mpya itajengwa mwaka ujao kati ya miji hiyo miwili. "
    "Wakulima wanatumaini kuwa itawasaidia kupeleka mazao yao kwa haraka zaidi na kwa bei nafuu.",
)


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_a_translation_is_found_and_other_text_is_not(compare, essays, paragraph, language):
    source = f"{essays[0]}\n\n{paragraph}."
    pair = compare(f"{OTHER[language]}\n\n{TRANSLATIONS[language]}", source)
    (passage,) = pair.passages
    assert passage.kind == "translated" and list(passage.evidence) == ["contextual"]
    assert pair.suspect[passage.suspect] in TRANSLATIONS[language]
    assert "paraffin" in pair.source[passage.source]
    assert not compare(OTHER[language], source).flagged


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_unrelated_texts_in_one_language_do_not_match(compare, language):
    assert not compare(OTHER[language], TRANSLATIONS[language]).flagged


def test_rewording_is_found_in_german_without_the_thesaurus(compare):
    pair = compare(f"{OTHER['de']}\n\n{REWORDED}", TRANSLATIONS["de"])
    (passage,) = pair.passages
    assert passage.kind == "reworded" and "synonyms" not in passage.evidence
    assert pair.settings.unused == ("synonyms",) and "multilingual" in pair.settings.encoder


def test_in_a_language_that_the_encoder_lacks_only_wording_counts(compare):
    assert not compare(*SWAHILI).matches
    pair = compare("\n\n".join(SWAHILI), SWAHILI[1])
    assert pair.coverage("source") == 1
    assert pair.settings.features == ("words", "ngrams") and pair.settings.encoder is None


def test_a_classmate_in_another_language_changes_no_english_result(batch, essays, paragraph):
    texts = [f"{essay}\n\n{paragraph}." for essay in essays[:2]] + essays[2:]
    english, mixed = (plagdet.scan(batch(texts + more)) for more in ([], [TRANSLATIONS["de"]]))
    both = [pair for pair in mixed.pairs if pair.suspect.is_english and pair.source.is_english]
    assert both and [pair.matches for pair in both] == [pair.matches for pair in english.pairs]
    across = [pair for pair in mixed.flagged_pairs if not pair.source.is_english]
    assert sorted(pair.suspect.name for pair in across) == ["0", "1"]


def test_a_cover_sheet_is_common_for_the_two_who_write_in_german_too(batch, essays):
    sheet = (
        "By handing this in I confirm that the work is entirely my own and that I have read and "
        "understood all the rules.\n\n"
    )
    german = [f"{OTHER['de']} " * 3, f"{TRANSLATIONS['de']} " * 2]
    report = plagdet.scan(batch([sheet + text for text in [*essays, *german]]))
    assert [document.language for document in report.documents[-2:]] == ["de", "de"]
    assert not report.flagged_pairs


def test_an_english_paragraph_in_a_german_essay_is_word_for_word(compare, essays, paragraph):
    suspect = "\n\n".join([OTHER["de"] * 6, paragraph + "."])
    pair = compare(suspect, f"{essays[0]}\n\n{paragraph}.")
    assert pair.suspect.language == "de"
    assert [passage.kind for passage in pair.passages] == ["verbatim"]


def test_sets_that_have_nothing_for_a_language_are_refused(compare):
    with pytest.raises(plagdet.PlagdetError, match="nothing for German"):
        compare(REWORDED, TRANSLATIONS["de"], features=["synonyms"])


def test_english_work_loads_one_encoder_and_no_pytorch(corpora):
    script = (
        "import sys, plagdet; from plagdet.encoders import loading; plagdet.scan(sys.argv[1]);"
        "print({'py3langid', 'torch'} & set(sys.modules),"
        "loading._onnx_encoder.cache_info().currsize)"
    )
    command = [sys.executable, "-c", script, corpora / "class" / "essays"]
    assert subprocess.check_output(command, text=True).split() == ["set()", "1"]


def test_unrelated_texts_do_not_match_by_repeating_themselves(compare):
    assert not compare(f"{OTHER['de']} " * 3, f"{TRANSLATIONS['de']} " * 2).flagged
