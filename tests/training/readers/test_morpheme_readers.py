import pytest

from spacy_lowres import LowresError
from spacy_lowres.training.readers import sadilar, ukwabelana, word_list
from spacy_lowres.training.readers.lines import read_lines

SADILAR = """<LINE# 0001>
Nezinja	na[AdvPre]-i[NPrePre10]-zin[BPre10]-ja[NStem]	ja	ADV
lezi	lezi[Dem10][Pos1]	lezi	CDEM10
zase-Oslo	za[PossConc10]-s[PreLoc-s]-e[LocPre]-Oslo[ProperName]	Oslo	POSS10
.	.[Punc]	.	PUNC
Uma	uma[Conj]	uma	CONJ
[	[[Punc]	[	PUNC
-	-[Punc]	-	PUNC
<LINE# 0002>
futhi	futhi[Conj]	futhi	CONJ
"""


@pytest.fixture
def read(tmp_path):
    def read(reader, text):
        (tmp_path / "corpus.txt").write_bytes(text.encode())
        return list(reader.read(read_lines(tmp_path / "corpus.txt")))

    return read


@pytest.mark.parametrize("text", [SADILAR, "\ufeff" + SADILAR.replace("\n", "\t\r\n"), SADILAR.replace("\t", "  ")])
def test_sadilar(read, text):
    first, second, third = read(sadilar, text)
    assert first[0].extensions == {
        "morphemes": ("Ne", "zin", "ja"),
        "morpheme_labels": ("AdvPre", "BPre10", "NStem"),
        "canonical_morphemes": ("na", "i", "zin", "ja"),
        "canonical_labels": ("AdvPre", "NPrePre10", "BPre10", "NStem"),
    }
    assert (first[0].lemma, first[0].tag) == ("ja", "ADV")
    assert first[1].extensions["canonical_labels"] == ("Dem10_Pos1",)
    assert first[2].extensions["morphemes"] == ("za", "s", "e-", "Oslo")
    assert " ".join(word.pos for word in first + second + third) == "NOUN DET PROPN PUNCT SCONJ PUNCT PUNCT CCONJ"


def test_ukwabelana_takes_the_first_analysis(read):
    (labelled,), (segmented,) = read(
        ukwabelana, "izinja\ti<iv>zin<n10>ja<nr>, izi<x>nja<y>\n\nizinja\ti zin ja, izi nja"
    )
    assert labelled.extensions == {"morphemes": ("i", "zin", "ja"), "morpheme_labels": ("iv", "n10", "nr")}
    assert segmented.extensions["morphemes"] == ("i", "zin", "ja")


@pytest.mark.parametrize(
    "text",
    [
        "Izinja\ti-zin-ja\nnezinja\tna-i-zin-ja\numa\tuma",
        "Zulu word-list\ni-zin-ja,Izinja\nna-i-zin-ja,nezinja\numa,uma",
        "word,morphemes\r\nIzinja, i-zin-ja\r\n,\r\nnezinja,na-i-zin-ja,and the dogs\r\numa,uma\r\n",
        'My Zulu-English list;\n\n"Word";"Morphemes"\n"Izinja";"i – zin – ja"\nnezinja;na-i-zin-ja\numa;uma',
    ],
)
def test_word_list(read, text):
    words = [word.extensions for (word,) in read(word_list, text)]
    assert [word["morphemes"] for word in words] == [("I", "zin", "ja"), ("ne", "zin", "ja"), ("uma",)]
    assert words[1]["canonical_morphemes"] == ("na", "i", "zin", "ja")


@pytest.mark.parametrize(
    ("reader", "text"),
    [
        (sadilar, "uma\tuma[Conj]\tuma\tCONJ\numa\tuma[Conj]\tCONJ"),
        (sadilar, "uma\tuma[Conj]\tuma\tCONJ\ninja\ti[NPrePre9]-nja\tja\tN09"),
        (ukwabelana, "inja\ti<iv>nja<nr>\ninja\ti<iv>nja"),
        (ukwabelana, "inja\ti nja\ninja"),
        (word_list, "inja,i-n-ja\nabantu"),
        (word_list, "word,morphemes\ninja enkulu,i-n-ja"),
        (word_list, "inja,i-n-ja\nabantu,i-si-kole"),
    ],
)
def test_a_malformed_line_is_named(read, reader, text):
    with pytest.raises(LowresError, match=r"corpus\.txt, line 2: "):
        read(reader, text)
