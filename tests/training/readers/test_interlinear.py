import json
import os
import unicodedata
from functools import partial
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from spacy.vocab import Vocab

from spacy_lowres import LowresError
from spacy_lowres.documents import read_path
from spacy_lowres.glossing import leipzig
from spacy_lowres.pipeline import interlinear_formats, output_formats
from spacy_lowres.training.corpus_files import read_gold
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


def elan(layout, order=list):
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
        for n, (above, _, text) in order(list(enumerate(found))):
            kind = "REF_ANNOTATION" if parent else "ALIGNABLE_ANNOTATION"
            place = f'ANNOTATION_REF="{above}"' if parent else f'TIME_SLOT_REF1="t{n}" TIME_SLOT_REF2="t{n + 1}"'
            place += f' PREVIOUS_ANNOTATION="{name}{n - 1}"' * bool(n and above and found[n - 1][0] == above)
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


def by_morpheme(text, word, morph, gloss):
    return [
        (text, None, "top", lines(0)),
        (word, text, "Subdivision", each_word(0)),
        (morph, word, "Subdivision", each_morph),
        (gloss, morph, "Association", second),
    ]


def sheet(header, row="{}\t{}\t{}"):
    tiers = (map(" ".join, zip(*words, strict=True)) for words in SENTENCES)
    return header + "\n" + "".join(row.format(*cells) + "\n" for cells in tiers)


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
    "markers with languages": "".join(tiers(["tx_tur", "mb_tur", "ge_eng"], sentence) for sentence in SENTENCES),
    "markers of its own": "".join(tiers(["tur", "seg", "eng"], sentence) for sentence in SENTENCES),
    "toolbox": TOOLBOX,
    "flextext": '<?xml version="1.0" encoding="utf-8"?>\n<document><interlinear-text><paragraphs><paragraph><phrases>\n'
    + "".join(f"<phrase><words>{''.join(flex_word(*word) for word in words)}</words></phrase>" for words in SENTENCES)
    + "</phrases></paragraph></paragraphs></interlinear-text></document>",
    "elan by morpheme": elan(by_morpheme("tx@A", "words@A", "mb@A", "ge@A")),
    "elan out of order": elan(by_morpheme("tx@A", "words@A", "mb@A", "ge@A"), reversed),
    "elan in Russian": elan(by_morpheme("Текст", "Слова", "Морфемы", "Глоссы")),
    "elan from FLEx": elan(by_morpheme("A_phrase-txt-tr", "A_word-txt-tr", "A_morph-txt-tr", "A_morph-gls-en")),
    "elan in a paragraph": elan(
        [
            ("A_paragraph", None, "top", lambda _: [(None, "")]),
            ("tx", "A_paragraph", "Subdivision", lines(0)),
            *by_morpheme("tx", "words", "mb", "ge")[1:],
        ]
    ),
    "elan with pauses": elan(by_morpheme("tx", "wd", "mb", "gl")).replace(
        '</TIER>\n<TIER TIER_ID="mb',
        '<ANNOTATION><REF_ANNOTATION ANNOTATION_ID="pause" ANNOTATION_REF="tx0" PREVIOUS_ANNOTATION="wd2">'
        '<ANNOTATION_VALUE>&lt;p:&gt;</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION></TIER><TIER TIER_ID="mb',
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
    "cldf with escaped tabs": CLDF.replace("\t", "\\t"),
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
    "a sentence a row": sheet("Sentence\tMorphemes\tGloss"),
    "numbered rows": sheet("No;Turkish;Morpheme break;Gloss;Note", "1;{};{};{};told to us by an old man at his house"),
    "headings in Spanish": sheet("Texto\tMorfemas\tGlosa"),
    "a table from elan": sheet("Begin Time\ttx@A\tmb@A\tge@A", "0.5\t{}\t{}\t{}"),
    "expex": sheet("", "\\begingl\n\\glpreamble {}//\n\\gla {}//\n\\glb {}//\n\\glft `x'//\n\\endgl"),
    "a paper": sheet("Prose.", "\\ea\\label{{a}} {}\\\\\n\\gll {}\\\\\n{}\\\\\n\\z").replace("PL", "\\Pl{}"),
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
    (tmp_path / "Generic-metadata.json").write_text(json.dumps({"tables": [table]}))
    (tmp_path / "e.csv").write_text("ID,Said,Cut,Meant\n" + CLDF.partition("\n")[2].replace("\t", "|"), "utf-8")
    assert glossed(read(tmp_path / "Generic-metadata.json")) == EXPECTED
    assert len(read_gold(spacy.blank("xx"), [tmp_path])) == 2
    del table["url"]
    (tmp_path / "Generic-metadata.json").write_text(json.dumps({"tables": [table]}))
    with pytest.raises(LowresError, match="not the metadata of a CLDF dataset"):
        read(tmp_path / "Generic-metadata.json")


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


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\\t l ev de\n\\m l=ev=de\n\\g DEF=house=also", "l/l/DEF ev/ev/house de/de/also"),
        ("\\t evde mi su\n\\m ev=de=mi su\n\\g house=also=Q water", "evde/ev=de/house=also mi/mi/Q su/su/water"),
        ("\\tx zıpla ev\n\\mb *zıpla ev\n\\ge *** house", "zıpla/zıpla/*** ev/ev/house"),
        ("\\t “Evde, su?”\n\\m “ev-de, su?”\n\\g house-LOC, water", "Evde/ev-de/house-LOC su/su/water"),
        ("\\t [ev su] ka? de.\n\\m [ev su] ka? de\n\\g [a b] c d", "ev/ev/a su/su/b ka?/ka?/c de/de/d"),
        ("word,morphemes,gloss\nevde,ev de,house LOC", "evde/ev-de/house-LOC"),
        ("\\exg. ev-de\\\\ house-LOC\\\\\n`at home'", "evde/ev-de/house-LOC"),
        ("1\tEvde\tev\tNOUN\t_\t_\t0\troot\t_\tMSeg=ev-de|MGloss=house-LOC", "Evde/ev-de/house-LOC"),
        (flex_word("kaynana", "kaynana", "X", "n").replace("X", "mother-in-law"), "kaynana/kaynana/mother－in－law"),
        ('<word><item type="txt">evde</item><item type="gls">at home</item></word>', "evde/evde/at.home"),
    ],
)
def test_habits_of_particular_tools(text, expected):
    if text.startswith("<word>"):
        text = f"<interlinear-text><phrases><phrase><words>{text}</words></phrase></phrases></interlinear-text>"
    assert " ".join(map("/".join, glossed(read(text))[0])) == expected


def test_a_word_that_is_not_yet_analysed_costs_no_sentence():
    (words,) = read("\\tx zıpır evde\n\\mb *** ev -de\n\\ge *** house -LOC\n")
    assert [(word.text, word.lemma) for word in words] == [("zıpır", ""), ("evde", "ev")]


@pytest.mark.parametrize("gloss", ["house-pl", "house-Pl", "house-?", "house-3pl.poss", "???-PL"])
def test_the_stem_is_the_morpheme_with_a_meaning(gloss):
    ((word,),) = read(f"word,morphemes,gloss,pos\nevler,ev-ler,{gloss},n-num\n")
    assert (word.lemma, word.tag) == ("ev", "n")


def test_parts_of_speech_that_ran_together_are_passed_over():
    (words,) = read("\\tx evde su\n\\mb ev -de su\n\\ge house -LOC water\n\\ps n -casen\n")
    assert [word.tag for word in words] == ["", ""]


def test_an_affix_that_a_spreadsheet_took_for_a_formula_is_reported(caplog):
    assert glossed(read(FILES["a morpheme a row"].replace("-ler", "#NAME?"))) == EXPECTED[1:]
    assert "took an affix for a formula" in caplog.text


def test_tiers_that_are_known_by_their_contents_are_named(caplog):
    read(FILES["markers of its own"])
    assert "\\seg as the morphemes, \\eng as the glosses, \\tur as the text" in caplog.text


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
