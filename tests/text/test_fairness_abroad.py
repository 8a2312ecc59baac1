"""Quotations, citations and reference lists as other languages write them."""

import pytest

from plagdet.text.document import Document
from plagdet.text.quotations import cited_quotations
from plagdet.text.references import reference_lists

# Someone's own sentence, and one to borrow.
SENTENCES = {
    "de": ("Mein Brot geht über Nacht neben dem Ofen auf. ", "die Lampe brannte den ganzen Winter"),
    "fr": ("Mon pain lève toute la nuit près du four. ", "la lampe n’a pas faibli de l’hiver"),
    "es": ("Mi pan crece de noche junto al horno. ", "la lámpara ardió todo el invierno"),
    "pt": ("O meu pão cresce à noite junto ao forno. ", "a lâmpada ardeu todo o inverno"),
    "it": ("Il mio pane lievita di notte vicino al forno. ", "la lampada arse tutto l’inverno"),
    "nl": ("Mijn brood rijst de hele nacht naast de oven. ", "de lamp brandde de hele winter"),
    "pl": ("Mój chleb rośnie całą noc obok pieca. ", "lampa paliła się przez całą zimę"),
    "tr": ("Ekmeğim bütün gece fırının yanında kabarır. ", "lamba bütün kış boyunca yandı"),
    "id": ("Roti saya mengembang semalaman di dekat tungku. ", "lampu itu menyala sepanjang musim"),
    "ru": ("Мой хлеб всю ночь поднимается у печи. ", "лампа горела всю зиму без перерыва"),
    "ar": ("يختمر خبزي طوال الليل قرب الفرن. ", "ظل المصباح مضاء طوال الشتاء"),
    "he": ("הלחם שלי תופח כל הלילה ליד התנור. ", 'המנורה של ד"ר כהן דלקה כל החורף'),
    "hi": ("मेरी रोटी का आटा रात भर चूल्हे के पास फूलता है। ", "दीया पूरी सर्दी जलता रहा"),
    "zh": ("我的面团整夜都在炉子旁边慢慢地发酵。", "那盏灯整个冬天都没有熄灭"),
    "ja": ("私のパン生地は一晩中かまどのそばでふくらむ。", "そのランプは冬の間ずっと消えなかった"),
}
CITED = [
    ("de", "Es heißt, „{}“ (vgl. Müller 2019, S. 5)."),
    ("de", "Es heißt, »{}«, wie man liest (ebd.)."),
    ("fr", "Selon Morel (2019), « {} »."),
    ("fr", "On lit que «\u202f{}\u202f» dans ce livre (op. cit., p. 5)."),
    ("es", "Se dice que «{}» en su libro (García, s. f.)."),
    ("pt", "Diz-se que “{}” (SILVA, 2019, p. 5)."),
    ("it", "Si dice che «{}» nel libro (pag. 5)."),
    ("nl", "Men zegt dat ‚{}’ in die tijd (blz. 5)."),
    ("pl", "Podobno „{}” w tym czasie (tamże, s. 5)."),
    ("tr", "Yılmaz vd. (2019) şöyle der: “{}”."),
    ("id", "Menurut Sari (2019, hlm. 5), “{}”."),
    ("ru", "Известно, что «{}» (Иванов, 2019, с. 5)."),
    ("ru", "Известно, что «{}» [3, с. 5]."),
    ("ru", "Известно, что «{}» [Там же]."),
    ("ar", "قيل إنه «{}» في ذلك العام (الحسن، ٢٠١٩، ص ٥)."),
    ("ar", 'يقول الحسن (١٤٤٠هـ) إن البحر هاج و"{}".'),
    ("ar", "قيل \u200f”{}“\u200f [٣]."),
    ("he", 'נאמר ש"{}" (לוי, 2019).'),
    ("hi", "शर्मा (२०१९) के अनुसार, “{}”।"),
    ("hi", "कहते हैं कि ‘{}’ और यह सच है (शर्मा, २०१९, पृ. ५)।"),
    ("zh", "据说“{}”（王，2019）。"),
    ("zh", "王（2019）指出：“{}。”"),
    ("zh", '据说"{}"是真的［１］。'),
    ("zh", "据说‘{}’是真的【1】。"),
    ("zh", "据说“{}。”①"),
    ("ja", "山田（2019）は「{}」と述べている。"),
    ("ja", "『{}』と言われている（山田，5頁）。"),
]
UNCITED = [
    ("de", "Es heißt, „{}“ (Abbildung 2)."),
    ("ru", "Дед сказал: «{}». Другие не согласны (Иванов, 2019)."),
    ("ar", "قال جدي «{}». ويرى آخرون غير ذلك (الحسن، ٢٠١٩)."),
    ("hi", "दादा ने कहा, “{}”। दूसरे असहमत हैं (शर्मा, २०१९)।"),
    ("zh", "爷爷说：“{}！”别人不同意（王，2019）。"),
    ("zh", "潮汐很重要（王，2019）。爷爷说“{}”。"),
    ("zh", "{}（王，2019）。"),
    ("ja", "祖父は「{}」と言った（図 2）。"),
]
LISTS = {
    "de": "Quellen- und Literaturverzeichnis\nMüller, Hans (2019): Die Türme. Kiel: Möwe.",
    "fr": "Références bibliographiques\n"
    "MOREL, Anne, Histoire des phares et de leurs gardiens sur la côte, Brest, Goéland, 2019.",
    "es": "Bibliografía\nGarcía López, M. (2019). Historia de los faros del norte. Gaviota.",
    "pt": "REFERÊNCIAS\nSILVA, João. História dos faróis. 2. ed. Porto: Gaivota, 2019.",
    "it": "Bibliografia e sitografia\nRossi M., Storia dei fari e di chi li abitava, Bari, 2019.",
    "nl": "Bronnenlijst\nde Vries, J. (2019). De vuurtorens van de kust. Meeuw.",
    "pl": "Wykaz źródeł\nNowak J., Historia latarni morskich na naszym wybrzeżu, Gdańsk 2019.",
    "tr": "KAYNAKLAR\nYılmaz, A. (2019). Deniz fenerlerinin tarihi. İzmir: Martı Yayınları.",
    "id": "DAFTAR PUSTAKA\nSari, Dewi. 2019. Sejarah Mercusuar. Jakarta: Camar.",
    "ru": "Список используемой литературы\n1. Иванов И. И. Маяки. — М.: Чайка, 2019. — 240 с.",
    "ar": "قائمة المصادر والمراجع\nالحسن، أحمد (٢٠١٩). تاريخ المنارات. القاهرة: دار النورس.\n"
    "٢- سعيد، ليلى، حراس الساحل، دار النورس، بيروت، ٢٠١٥م.",
    "he": "רשימת מקורות\nלוי, ד. (2019). תולדות המגדלורים. חיפה: שחף.",
    "hi": "संदर्भ ग्रंथ सूची\nशर्मा, राम (२०१९). प्रकाश स्तंभों का इतिहास. दिल्ली: सागर प्रकाशन।",
    "zh": "五、参考文献\n[1] 王小明，李华．沿海灯塔的历史[M]．北京：海鸥出版社，2019．\n"
    "[2] 陈静. 近代东南沿海地区灯塔守护人的日常生活研究[J]. 海洋史, 2015, 31(2): 114-139.",
    "ja": "【引用・参考文献】\n山田太郎（2019）『灯台の歴史』かもめ書房。\n"
    "佐藤花子「灯台守の暮らし」『海の研究』第3号、2015年、12-30頁。",
}


def found(find, code, middle):
    own = SENTENCES[code][0] * 3
    document = Document.from_text(f"{own}{middle}{own}")
    return [document[span] for span in find(document)]


@pytest.mark.parametrize(("code", "form"), CITED)
def test_a_cited_quotation_is_found(code, form):
    borrowed = SENTENCES[code][1]
    (quotation,) = found(cited_quotations, code, form.format(borrowed) + " ")
    assert quotation[1:-1].strip().rstrip("。") == borrowed


@pytest.mark.parametrize(("code", "form"), UNCITED)
def test_marks_or_a_citation_alone_excuse_nothing(code, form):
    assert found(cited_quotations, code, form.format(SENTENCES[code][1]) + " ") == []


@pytest.mark.parametrize("code", LISTS)
def test_a_reference_list_is_found_under_its_heading(code):
    assert found(reference_lists, code, f"\n\n{LISTS[code]}\n\n") == [LISTS[code]]


@pytest.mark.parametrize("code", LISTS)
def test_a_heading_shelters_no_prose(code):
    own, borrowed = SENTENCES[code]
    heading = LISTS[code].partition("\n")[0]
    prose = f"{borrowed}, 2019, {borrowed}. {own * 2}"
    assert found(reference_lists, code, f"\n\n{heading}\n{prose}\n\n") == []


@pytest.mark.parametrize(
    "text",
    [
        "با Google\u200cها و PDF\u200cها و CD\u200cها کار می\u200cکنم",
        "قالت \u200eBBC\u200f و\u200eCNN\u200f و\u202aNASA\u202c ذلك",
        "क्\u200dष और र्\u200dया और श्\u200cव",
        "葛\U000e0100城と辻\U000e0100堂と芦\U000e0100屋",
        "ใช้\u200bGoogle\u200bและ\u200bLine\u200bทุกวัน",
    ],
)
def test_joiners_and_direction_marks_are_no_disguise_where_a_script_needs_them(text):
    assert Document.from_text(text).notices == ()


def test_zero_width_spaces_between_chinese_characters_are_a_disguise():
    (notice,) = Document.from_text("\u200b".join(SENTENCES["zh"][1])).notices
    assert notice.kind == "invisible-characters"
