import pytest

from spacy_lowres.glossing.leipzig import MismatchError, parse, write


@pytest.mark.parametrize(
    ("word", "gloss", "morphemes", "glosses"),
    [
        ("ev-ler=de", "house-PL=also", "ev ler de", "house PL also"),
        ("çık-mak", "come.out-INF", "çık mak", "come.out INF"),
        ("b<um>i~bili", "<AV>IPFV~buy", "um bi bili", "AV IPFV buy"),
        ("reli<n>qu-ere", "leave<PRS>-INF", "reliqu n ere", "leave PRS INF"),
        ("s<in><um>ulat", "<PFV><AV>write", "in um sulat", "PFV AV write"),
        ("puer-∅", "boy-NOM.SG", "puer ∅", "boy NOM.SG"),
        ("Väter-n", "father\\PL-DAT.PL", "Väter n", "father\\PL DAT.PL"),
        ("nanggu-n", "2DU>3SG-FUT", "nanggu n", "2DU>3SG FUT"),
        ("-", "-", "-", "-"),
    ],
)
def test_a_word_is_parsed_and_written_again(word, gloss, morphemes, glosses):
    found = parse(word, gloss)
    assert (" ".join(found.morphemes), " ".join(found.glosses)) == (morphemes, glosses)
    assert write(found.morphemes, found.joints) == word
    assert write(found.glosses, found.joints, is_gloss=True) == gloss


def test_a_reduplicant_without_a_gloss_of_its_own_stays_in_its_stem():
    assert parse("kek~ik-n", "move-CVB").morphemes == ("kek~ik", "n")


@pytest.mark.parametrize("gloss", ["house", "house-PL-LOC"])
def test_a_gloss_needs_a_part_for_each_morpheme(gloss):
    with pytest.raises(MismatchError):
        parse("ev-ler", gloss)
