import json
import os
import unicodedata
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from spacy.vocab import Vocab

from spacy_lowres import LowresError
from spacy_lowres.documents import read_path
from spacy_lowres.glossing import leipzig
from spacy_lowres.pipeline import interlinear_formats, output_formats
from spacy_lowres.training.gold import Word, gold_doc
from spacy_lowres.training.readers import detect_format, read_sentences
from spacy_lowres.training.readers.lines import lines_of, read_lines

# Each word as it is written, cut and glossed, with its part of speech.
SENTENCES = [
    [
        ("Köyde", "köy-de", "village-LOC", "n"),
        ("evlerde", "ev-ler=de", "house-PL=also", "n"),
        ("var", "var", "exist", "v"),
    ],
    [("Kitabı", "kitap-ı", "book-ACC", "n"), ("çıkardı", "çıkar-dı", "take.out-PST", "v")],
]


def tiers(markers, sentence):
    return "".join(
        f"\\{marker} {' '.join(tier)}\n" for marker, tier in zip(markers, zip(*sentence, strict=True), strict=False)
    )


def cells(written):
    return written.replace("-", " -").replace("=", " =").split()


def flex_word(text, morphemes, glosses, tag):
    morphs = "".join(
        f'<morph><item type="cf" lang="tr">{form}</item><item type="gls" lang="de">x</item>' * (form == "var")
        + f'<morph><item type="cf" lang="tr">{form}</item>' * (form != "var")
        + f'<item type="gls" lang="en">{gloss}</item></morph>'
        for form, gloss in zip(cells(morphemes), cells(glosses), strict=True)
    )
    return (
        f'<word><item type="txt" lang="tr">{text}</item><morphemes>{morphs}</morphemes>'
        f'<item type="pos">{tag}</item></word>\n'
    )


def elan(layout):
    """`layout` has each tier's name, its parent's, its constraint, and what gives its values under a parent's."""
    values, body = {None: [("", None)]}, ""
    for name, parent, constraint, divide in layout:
        found = [(above, item, text) for above, within in values[parent] for item, text in divide(within)]
        values[name] = [(f"{name}{number}", item) for number, (_, item, _) in enumerate(found)]
        body += (
            f'<TIER TIER_ID="{name}" LINGUISTIC_TYPE_REF="{constraint}"'
            + f' PARENT_REF="{parent}"' * bool(parent)
            + ">\n"
        )
        for n, (above, _, text) in enumerate(found):
            kind = "REF_ANNOTATION" if parent else "ALIGNABLE_ANNOTATION"
            place = f'ANNOTATION_REF="{above}"' if parent else f'TIME_SLOT_REF1="t{n}" TIME_SLOT_REF2="t{n + 1}"'
            body += f'<ANNOTATION><{kind} ANNOTATION_ID="{name}{n}" {place}>'
            body += f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></{kind}></ANNOTATION>\n"
        body += "</TIER>\n"
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n}000"/>' for n in range(3))
    kinds = "".join(
        f'<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="{k}" CONSTRAINTS="Symbolic_{k}"/>'
        for k in ("Association", "Subdivision")
    )
    return f"<ANNOTATION_DOCUMENT>\n<TIME_ORDER>{slots}</TIME_ORDER>\n{body}{kinds}</ANNOTATION_DOCUMENT>"


def lines(tier):
    return lambda _: [(words, " ".join(word[tier] for word in words)) for words in SENTENCES]


def each_word(tier):
    return lambda words: [(word, word[tier]) for word in words]


def each_morph(word):
    return [(pair, pair[0]) for pair in zip(cells(word[1]), cells(word[2]), strict=True)]


def second(item):
    return [(item, item[1])]


TOOLBOX = """\\_sh v3.0  400  Text
\\id A village

\\ref 1
\\tx Köyde         evlerde
\\mb köy     -de   ev    - ler =de
\\ge village -LOC  house - PL  =also
\\ps n       -case n     - num =clit

\\tx var
\\mb var
\\ge exist
\\ps v
\\ft There are houses
in the village too.
\\ref 2
\\tx Kitabı
  çıkardı.
\\mb kitap -ı   çıkar    -dı
\\ge book  -ACC take out -PST
\\ps n     -c   v        -t
\\ref 3
\\tx Not yet glossed.
""".replace("\\mb kitap -ı   çıkar    -dı", "\\mb kitap -ı  çıkar  -dı")
ROWS = [[f"{number}", *word] for number, sentence in enumerate(SENTENCES, 1) for word in sentence]
CLDF = "ID,Primary_Text,Analyzed_Word,Gloss\n" + "".join(
    f"{n}," + ",".join([" ".join(text) + ".", "\t".join(["0", *cut]), "\t".join(["3SG", *glosses])]) + "\n"
    for n, (text, cut, glosses, _) in enumerate(zip(*sentence, strict=True) for sentence in SENTENCES)
)
FILES = {
    "sigmorphon": "\n".join(tiers("tmgp", sentence) + "\\l x\n" for sentence in SENTENCES),
    "bare tiers": "My texts\n" + "".join(tiers(["TX", "MB", "GE"], sentence) for sentence in SENTENCES),
    "toolbox": TOOLBOX,
    "flextext": '<?xml version="1.0" encoding="utf-8"?>\n<document><interlinear-text><paragraphs><paragraph><phrases>\n'
    + "".join(f"<phrase><words>{''.join(flex_word(*word) for word in words)}</words></phrase>" for words in SENTENCES)
    + "</phrases></paragraph></paragraphs></interlinear-text></document>",
    "elan by morpheme": elan(
        [
            ("tx@A", None, "top", lines(0)),
            ("words@A", "tx@A", "Subdivision", each_word(0)),
            ("mb@A", "words@A", "Subdivision", each_morph),
            ("ge@A", "mb@A", "Association", second),
        ]
    ),
    "elan by word": elan(
        [
            ("utterance", None, "top", lines(0)),
            ("analysis", "utterance", "Subdivision", each_word(1)),
            ("gloss", "analysis", "Association", lambda word: [(word, word[2])]),
        ]
    ),
    "elan by time": elan([(name, None, "top", lines(n)) for n, name in enumerate(["Ayşe", "Morphemes", "Gloss"])]),
    "cldf": CLDF,
    "a word a row": "Texts;\nSentence no;Word;Morphemes;Gloss;POS\n" + "".join(";".join(row) + "\n" for row in ROWS),
    "no header": "\n".join("".join(",".join(word[:3]) + "\n" for word in words) for words in SENTENCES),
    "a morpheme a row": "word,morpheme,gloss\n"
    + ",,\n".join(
        "".join(
            f"{word[0] * (not n)},{form},{gloss}\n"
            for word in words
            for n, ((form, gloss), _) in enumerate(each_morph(word))
        )
        for words in SENTENCES
    ),
    "a sentence a row": "Sentence\tMorphemes\tGloss\n"
    + "".join("\t".join(map(" ".join, list(zip(*words, strict=True))[:3])) + "\n" for words in SENTENCES),
    "latex": "".join(
        "\\ex \\glll " + "".join(" ".join(tier) + "\\\\ % a note\n" for tier in list(zip(*words, strict=True))[:3])
        for words in SENTENCES
    )
    .replace("LOC", "\\textsc{loc}")
    .replace("take.out-PST", "{take out}-{\\sc pst}"),
}


def read(source):
    found = read_lines(source, read_path) if isinstance(source, Path) else lines_of(Path("texts.txt"), source)
    return read_sentences(found, detect_format(found))


def glossed(sentences):
    def written(word, name):
        parts, joints = word.extensions[f"canonical_{name}"], word.extensions["morpheme_joints"]
        return leipzig.write(parts, joints, is_gloss=name == "labels")

    words = ([word for word in sentence if leipzig.is_word(word.text)] for sentence in sentences)
    return [[(word.text, written(word, "morphemes"), written(word, "labels")) for word in found] for found in words]


EXPECTED = [[word[:3] for word in sentence] for sentence in SENTENCES]


@pytest.mark.parametrize(("line_end", "form"), [("\n", "NFC"), ("\r\n", "NFD")])
@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_glosses(name, line_end, form):
    text = FILES[name] if name == "toolbox" else unicodedata.normalize(form, FILES[name])
    sentences = read(text.replace("\n", line_end))
    assert glossed(sentences) == EXPECTED
    first = sentences[1][0]
    assert (first.extensions["morphemes"], first.lemma) == (("Kitab", "ı"), "kitap")
    assert first.tag == "n" * (name in ("sigmorphon", "toolbox", "flextext", "a word a row"))


def test_cldf_is_read_from_its_metadata(tmp_path):
    terms = {"Said": "primaryText", "Cut": "analyzedWord", "Meant": "gloss"}
    columns = [
        {"name": name, "propertyUrl": f"http://cldf.clld.org/v1.0/terms.rdf#{term}", "separator": "|"}
        for name, term in terms.items()
    ]
    table = {
        "url": "e.csv",
        "dc:conformsTo": "http://cldf.clld.org/v1.0/terms.rdf#ExampleTable",
        "tableSchema": {"columns": columns},
    }
    (tmp_path / "metadata.json").write_text(json.dumps({"tables": [table]}))
    (tmp_path / "e.csv").write_text("ID,Said,Cut,Meant\n" + CLDF.partition("\n")[2].replace("\t", "|"), "utf-8")
    assert glossed(read(tmp_path / "metadata.json")) == EXPECTED


def test_a_workbook_is_read_like_its_csv(tmp_path):
    book = Workbook()
    for row in [["My words"], [], ["Sentence", "Word", "Morphemes", "Gloss"], *ROWS]:
        book.active.append(row[:4])
    book.save(tmp_path / "words.xlsx")
    assert glossed(read(tmp_path / "words.xlsx")) == EXPECTED


@pytest.mark.parametrize(
    ("name", "good", "bad", "line"),
    [
        ("sigmorphon", "house-PL=also ", "", 1),
        ("sigmorphon", "house-PL=also", "house=also", 1),
        ("sigmorphon", "Köyde ", "", 1),
        ("sigmorphon", "\\m köy-de ev-ler=de var\n", "", 1),
        ("toolbox", "\\ge exist\n", "\\ge exist here\n", 4),
        ("toolbox", "house - PL  =also", "house =also", 4),
        ("cldf", "\texist", "", 2),
        ("a word a row", "house-PL=also", "house-PL", 3),
        ("elan by word", "house-PL=also", "house", 4),
    ],
)
def test_a_sentence_that_does_not_line_up_is_reported_and_left_out(caplog, name, good, bad, line):
    assert glossed(read(FILES[name].replace(good, bad))) == EXPECTED[1:]
    assert f"texts.txt, line {line}: " in caplog.text
    assert "left out 1 of " in caplog.text


def test_toolbox_columns_show_which_word_a_morpheme_without_a_hyphen_is_in():
    assert glossed(read("\\tx kınna   ma\n\\mb kın la  ma\n\\ge bite GER not\n")) == [
        [("kınna", "kın-la", "bite-GER"), ("ma", "ma", "not")]
    ]


def test_punctuation_is_cut_off_but_an_apostrophe_that_is_a_letter_is_not():
    (words,) = read("\\t «Esz' ko», t' aa...\n\\m esz' ko ta aa\n\\g one two three four\n")
    assert [word.text for word in words] == ["«", "Esz'", "ko", "»", ",", "t'", "aa", "..."]


def test_glosses_of_whole_words_are_not_dropped_in_silence(caplog):
    (word,), _ = read("word,morphemes,gloss\nevler,ev-ler,houses\nevde,ev=de,at home\n")
    assert word.extensions["morphemes"] == ("ev", "ler")
    assert "line 1: the glosses are of whole words" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\\aa ev\n\\bb house\n", r"markers are: \\aa \\bb"),
        (FILES["flextext"][:-30], "not well-formed XML"),
        ("\\tx ev\n\\ft house\n", "no labelled words"),
    ],
)
def test_a_file_that_cannot_be_read_gets_its_cause(text, message):
    with pytest.raises(LowresError, match=message):
        read(text)


def test_sigmorphon_segmentation():
    first, _ = read("Faxu škodí .\tFax @@u škod @@í .\navdag\tavakh @@dag\n")
    assert [word.extensions["morphemes"] for word in first] == [("Fax", "u"), ("škod", "í"), (".",)]


WRITERS = {
    "tiers": interlinear_formats.as_tiers,
    "toolbox": interlinear_formats.as_toolbox,
    "flextext": partial(interlinear_formats.as_flextext, lang="qaa"),
    "latex": interlinear_formats.as_latex,
    "conllu": output_formats.as_conllu,
}
FORMS = st.text("aŋé'-=~<>&%\\_{}[*#", max_size=3).map("k{}".format) | st.just("-k")
GLOSSES = st.sampled_from(["PL", "3SG.ERG", "go.out", "???", "A>P", "Pre-s", "x&y_Z", "дом", "1"])


@st.composite
def words(draw):
    parts = draw(st.lists(st.tuples(FORMS, GLOSSES, st.sampled_from("-=~")), min_size=1, max_size=3))
    morphemes, glosses, joints = map(list, zip(*parts, strict=True))
    text = "".join(morphemes)
    joints[0] = ""
    if draw(st.booleans()):
        text, morphemes, glosses = f"bumili{text}", ["um", "bili", *morphemes], ["AV", "buy", *glosses]
        joints = ["<1", "", "-", *joints[1:]]
    lists = {"canonical_morphemes": morphemes, "canonical_labels": glosses, "morpheme_joints": joints}
    word = Word(text, tag=draw(st.sampled_from(["n", "V-TR"])), extensions={k: tuple(v) for k, v in lists.items()})
    if sign := draw(st.sampled_from(["", ",", "?", "”"])):
        word.space = draw(st.booleans())
    return [word, Word(sign)] if sign else [word]


@pytest.mark.parametrize("name", WRITERS)
@given(st.lists(st.lists(words(), min_size=1, max_size=3), min_size=1, max_size=2))
def test_what_is_written_is_read_back_unchanged(name, sentences):
    def facts(found):
        names = ("canonical_morphemes", "canonical_labels", "morpheme_joints")
        return [
            [
                (word.text, word.space, word.tag * (name != "latex"), *map(word.extensions.get, names))
                if leipzig.is_word(word.text)
                else word.text
                for word in sentence
            ]
            for sentence in found
        ]

    sentences = [[token for word in sentence for token in word] for sentence in sentences]
    vocab = Vocab()
    assert facts(read("".join(WRITERS[name](gold_doc(vocab, sentence) for sentence in sentences)))) == facts(sentences)


@pytest.mark.parametrize(
    ("file", "least"),
    [
        ("igt-interlinear-samples/inst/exampleData/kakabe.txt", 450),
        ("igt-interlinear-samples/inst/exampleData/tuwariInterlinear.xml", 15),
        ("igt-flextext/tests/data/apalai.flextext", 61),
        ("igt-sanzhi-cldf/cldf/TextCorpus-metadata.json", 400),
        ("igt-sanzhi-cldf/cldf/media/mc_sanzhi_tape.eaf", 22),
    ],
)
def test_real_files(corpora, file, least):
    assert len(read(Path(os.environ["SPACY_LOWRES_MIRROR"], file))) >= least


def test_one_empty_row_does_not_stop_a_sheet_from_being_cut_at_its_stops():
    sentence = "Evler,ev-ler,house-PL\n.,,\n"
    assert list(map(len, read("word,morphemes,gloss\n" + sentence + ",,\n" + sentence * 4))) == [2] * 5
