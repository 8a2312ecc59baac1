from io import BytesIO
from zipfile import ZipFile

import plagdet
from plagdet.corpora import ESSAYS
from plagdet.encoders.base import Encoder
from plagdet.reading import read_uploads
from plagdet.review.carrying import carried_over
from plagdet.review.decisions import Review

CLASS = {name: (ESSAYS / name).read_bytes() for name in ("amara.txt", "hugo.txt", "leo.txt")}
LATE = (ESSAYS / "grace.txt").read_bytes()


def checked(files, known=None):
    batch = read_uploads(files.items(), known=known)
    return Review.of(plagdet.scan(batch, features=["words", "ngrams"]))


def decided(review):
    index = review.checked.comparisons.index(pair := review.checked.flagged_pairs[0])
    for match in pair.matches:
        review = review.dismissing(review.match(index, match.suspect, match.source))
    return review.noting_student("leo", "Asked").at(0.6).hiding_names()


def test_decisions_follow_their_passages_into_a_new_version_of_a_file():
    longer = CLASS | {"leo.txt": LATE + CLASS["leo.txt"]}
    review, lost = carried_over(decided(checked(CLASS)), checked(longer))
    assert (lost, review.threshold, review.hides_names) == (0, 0.6, True)
    assert review.checked.flagged_pairs and not review.report.flagged_pairs


def test_a_dismissal_never_passes_to_another_text_of_the_same_name():
    old = decided(checked(CLASS))
    review, lost = carried_over(old, checked(CLASS | {"leo.txt": LATE}))
    assert lost == len(old.dismissed) and not review.dismissed


def test_a_late_file_beside_a_zip_keeps_the_decisions_and_rereads_nothing():
    with ZipFile(content := BytesIO(), "w") as zipped:
        for name, text in CLASS.items():
            zipped.writestr(name, text)
    first, known = {"class.zip": content.getvalue()}, {}
    old = decided(checked(first, known))
    review, lost = carried_over(old, checked(first | {"grace.txt": LATE}, known))
    assert lost == 0 and review.student_notes == {"leo": "Asked"}
    assert review.checked.flagged_pairs and not review.report.flagged_pairs
    before, after = ({id(d.words) for d in r.checked.documents} for r in (old, review))
    assert before < after


def test_checking_against_an_archive_again_encodes_nothing(tmp_path, monkeypatch):
    (archive := plagdet.Archive(tmp_path / "past.db")).add(ESSAYS / "dmitri.txt")
    files, sentences, encoded = {}, {}, []
    first = plagdet.scan(read_uploads(CLASS.items(), known=files), against=archive, known=sentences)
    encode = Encoder.word_vectors
    monkeypatch.setattr(Encoder, "word_vectors", lambda e, s: encoded.extend(s) or encode(e, s))
    again = plagdet.scan(read_uploads(CLASS.items(), known=files), against=archive, known=sentences)
    assert again.rows() == first.rows()
    assert len(set(map(tuple, encoded))) <= 1  # the sentence that tells the encoder's identity
