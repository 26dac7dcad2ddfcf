import pytest

from spacy_lowres import LowresError
from spacy_lowres.pipeline.extensions import extension_key
from spacy_lowres.pipeline.restored_text import get_doc_text
from spacy_lowres.training.corpus_files import read_gold
from spacy_lowres.training.custom import blank
from spacy_lowres.training.kinds import Format

SENTENCES = [[("Hoki", "VERB"), ("mai", "PART"), (",", "PUNCT"), ("e", "ADP"), ("tā", "NOUN")], [("Āe", "INTJ")]]


def lines_of(row):
    return "\n\n".join("\n".join(row(n, *word) for n, word in enumerate(words, 1)) for words in SENTENCES) + "\n"


FILES = {
    "conllu": "# text = x\n" + lines_of(lambda n, word, tag: f"{n}\t{word}\t_\t{tag}\t{tag}\t_\t_\t_\t_\t_"),
    "tabs": lines_of(lambda n, word, tag: f"{word}\t{tag}"),
    "spaces": lines_of(lambda n, word, tag: f"{word}  {tag}"),
    "spreadsheet": "My tagged words;\n;\nWord;Tag\n" + lines_of(lambda n, w, t: f"{w};{t}").replace("\n\n", "\n;\n"),
    "csv": "word,tag\n" + lines_of(lambda n, word, tag: f'"{word}",{tag}'),
    "reordered": "Field notes\nid\tPOS\tToken\tnote\n" + lines_of(lambda n, word, tag: f'{n}\t"{tag}"\t{word}\tx y'),
    "own headings": "Igama,Uhlobo\n" + lines_of(lambda n, word, tag: f'"{word}",{tag}'),
    "title above own headings": "Field notes,\n,\nIgama,Uhlobo\n" + lines_of(lambda n, word, tag: f'"{word}",{tag}'),
    "spaced heading": "Word form;Part of speech;Note\n"
    + lines_of(lambda n, w, t: f"{w};{t};").replace("\n\n", "\n;;ok\n"),
    "numbered sentences": "sentence_id\tword\ttag\n"
    + lines_of(lambda n, word, tag: f"{word if n == 1 else ''}\t{word}\t{tag}").replace("\n\n", "\n"),
    "note on two lines": "word,tag,note\n" + lines_of(lambda n, word, tag: f'"{word}",{tag},"see\n\nabove"'),
    "quoted conllu": '"# text = x, y"\t\t\n' + lines_of(lambda n, w, t: f'{n}\t"{w}"\t_\t{t}\t{t}' + "\t_" * 5),
    "conllu from a spreadsheet": "# text = x;;\n"
    + lines_of(lambda n, w, t: f'"{n}";"{w}";_;{t};{t}' + ";_" * 5).replace("\n\n", "\n;;;;;;;;;\n"),
    "numbered, without a header": lines_of(lambda n, word, tag: f"{n}\t{word}\t{tag}\tsee above"),
    "in a code fence": "```tsv\n" + lines_of(lambda n, word, tag: f"{word}\t{tag}") + "```\n",
    "word_tag": "\n".join(" ".join(map("_".join, words)) for words in SENTENCES),
    "slashes": "\n".join(" ".join(map("/".join, words)) for words in SENTENCES),
}


def read(tmp_path, text, encoding="utf-8", file_format=None):
    (tmp_path / "corpus.txt").write_bytes(text.encode(encoding))
    return read_gold(blank("mi"), [tmp_path / "corpus.txt"], file_format)


@pytest.mark.parametrize(("line_end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r", "utf-16")])
@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_words(tmp_path, name, line_end, encoding):
    docs = read(tmp_path, FILES[name].replace("\n", line_end), encoding)
    assert [[(token.text, token.tag_) for token in doc] for doc in docs] == SENTENCES
    assert docs[0][0].pos_ == "VERB"


@pytest.mark.parametrize(
    ("name", "good", "bad", "message"),
    [
        ("conllu", "mai\t_\t", "mai\t", "line 3: CoNLL-U has 10 columns"),
        ("conllu", "PART\tPART", "PARTICLE\t_", "line 3: 'PARTICLE' is not a universal"),
        ("tabs", "mai\tPART", "mai", "line 2: expected a word and its tag"),
        ("word_tag", "mai_PART", "mai", "line 1: 'mai' has no tag"),
    ],
)
def test_a_malformed_line_is_named(tmp_path, name, good, bad, message):
    with pytest.raises(LowresError, match=f"corpus.txt, {message}"):
        read(tmp_path, FILES[name].replace(good, bad))


def test_a_contraction_is_one_token_with_the_articles_case(tmp_path):
    rows = ["1-2 στο _ _ _ _", "1 σ σε ADP _ _", "2 το ο DET _ Case=Acc", "3 φως φως NOUN _ Case=Acc"]
    (doc,) = read(tmp_path, "".join("\t".join([*row.split(), *"____"]) + "\n" for row in rows))
    assert [(token.text, token.pos_, str(token.morph)) for token in doc] == [
        ("στο", "ADP", "Case=Acc"),
        ("φως", "NOUN", "Case=Acc"),
    ]


@pytest.mark.parametrize("file_format", [None, Format.TEXT])
def test_marked_text_is_stored_without_its_answers(tmp_path, file_format):
    (doc,) = read(tmp_path, "Ko ngä kōrero\no te wha\u0304nau.\n", file_format=file_format)
    assert doc.text == "Ko nga korero o te whanau."
    assert get_doc_text(doc) == "Ko ngā kōrero o te wha\u0304nau."


@pytest.mark.parametrize("joiner", "/\\_")
@pytest.mark.parametrize("tags", [("N_NN", "V_VM", "JJ"), ("n_sg", "v_1", "adj")])
def test_a_tag_may_have_an_underscore(tmp_path, joiner, tags):
    pairs = list(zip(("मुलगी", "गेली", "1/2"), tags, strict=True))
    (doc,) = read(tmp_path, " ".join(map(joiner.join, pairs)))
    assert [(token.text, token.tag_) for token in doc] == pairs


def test_a_name_may_have_an_underscore(tmp_path):
    (doc,) = read(tmp_path, "Ko_P Te_Puke_N te_D wāhi_N pai_A")
    assert (doc[1].text, doc[1].tag_) == ("Te_Puke", "N")


def test_a_table_without_empty_rows_is_cut_at_its_stops(tmp_path):
    docs = read(tmp_path, "Hoki\tV\n.\tX\nĀe\tI\n!\tX\n")
    assert [doc.text for doc in docs] == ["Hoki . ", "Āe ! "]


def test_a_table_may_have_both_kinds_of_tag(tmp_path):
    (doc,) = read(tmp_path, "word,upos,xpos\nhoki,verb,V1\n")
    assert (doc[0].pos_, doc[0].tag_) == ("VERB", "V1")


@pytest.mark.parametrize(
    "text",
    [
        "abantu,a+ba+ntu\nkanye,kanye\nna,na",
        "abantu\ta-ba-ntu\nkanye,kanye\nna,na",
        "Word\tMorphemes\nabantu\ta-ba-ntu\nkanye\tkanye\nna\tna",
        "No,Word,Morphemes\n1,abantu,a-ba-ntu\n2,kanye,kanye\n3,na,na",
        "Word,Morphemes,POS\nabantu,a-ba-ntu,N\nkanye,kanye,CONJ\nna,na,",
        'My words\nIgama,Izakhi\nabantu\t,a-ba-ntu,"people,\nfolk"\nkanye,kanye\nna,na',
    ],
)
def test_a_word_list_loses_no_row(tmp_path, text):
    found = [doc.user_data[extension_key("morphemes", 0)] for doc in read(tmp_path, text)]
    assert found == [("a", "ba", "ntu"), ("kanye",), ("na",)]


def test_features_are_read_in_any_letter_case(tmp_path):
    (doc,) = read(tmp_path, "1\tφως\t_\tNOUN\t_\tcase=NOM|Number=sing" + "\t_" * 4)
    assert str(doc[0].morph) == "Case=Nom|Number=Sing"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Word #,Word,Tag\n1,Ka,T\n2,pai,T", "Ka pai"),
        ("word tag\n# T\n# a comment\nKa T", "# Ka"),
        ('word\ttag\tnote\nKa\tT\t"odd\npai\tT\t\n"\tT\t', 'Ka pai "'),
        ('id\tword\ttag\n1\t"Ja\tT\n2\tdankie"\tT', '"Ja dankie"'),
        ("word,upos,xpos\nKa,PART,_", "Ka"),
        ("New_York_N is_V big_A", "New_York is big"),
    ],
)
def test_no_word_is_lost_or_taken_for_another(tmp_path, text, words):
    (doc,) = read(tmp_path, text)
    assert doc.text.strip() == words and all(token.tag_.isalpha() for token in doc)


@pytest.mark.parametrize("row", [",,PUNCT", "1,000,NUM"])
def test_an_unquoted_comma_is_reported(tmp_path, row):
    with pytest.raises(LowresError, match="line 3: more cells"):
        read(tmp_path, f"word,tag\nKa,PART\n{row}\npai,ADJ")


@pytest.mark.parametrize("rows", ["Ko,Noun ka,verb te,noun", "ko,adv ka,v te,n", "ko,noun ka,VERB te,NOUN"])
def test_a_first_row_with_an_odd_tag_is_no_header(tmp_path, rows):
    (doc,) = read(tmp_path, rows.replace(" ", "\n"), file_format="columns")
    assert [f"{token.text},{token.tag_}" for token in doc] == rows.split()


@pytest.mark.parametrize("rows", ["igama,uhlobo ka,V te,N", "ko,Adv ka,V te,N", "IGAMA,UHLOBO ka,v te,n"])
def test_a_first_row_that_may_be_a_header_is_refused_until_there_is_one(tmp_path, rows):
    text = rows.replace(" ", "\n")
    with pytest.raises(LowresError, match="may be a header or a word"):
        read(tmp_path, text, file_format="columns")
    (doc,) = read(tmp_path, f"word,tag\n{text}")
    assert [f"{token.text},{token.tag_}" for token in doc] == rows.split()


def test_a_table_and_a_doc_have_the_same_sentences(tmp_path):
    nlp = blank("mi")
    nlp.add_pipe("lowres_sentencizer")
    doc = nlp("1. Haere mai… Ka kī ia «Āe!» ka haere. kua mutu॥ Kia ora")
    docs = read(tmp_path, "word\ttag\n" + "".join(f"{token.text}\tX\n" for token in doc))
    assert list(map(len, docs)) == list(map(len, doc.sents)) == [5, 10, 3, 2]


MANY = [(f"kupu{n}", ["NOUN", "VERB", "NOUN"][n % 3]) for n in range(30)]


@pytest.mark.parametrize("pairs", [MANY, MANY[:4], [(word, tag.lower()) for word, tag in MANY]])
@pytest.mark.parametrize("row", ["{1}\t{0}\n", "{1},{0}\n", "{1} {0}\n", "{1}/{0} "])
def test_swapped_columns_are_refused_until_a_header_names_them(tmp_path, pairs, row):
    with pytest.raises(LowresError, match="line 1: the columns seem to be swapped"):
        read(tmp_path, "".join(row.format(*pair) for pair in pairs))
    (doc,) = read(tmp_path, "tag,word\n" + "".join(f"{tag},{word}\n" for word, tag in pairs))
    assert [(token.text, token.tag_) for token in doc] == pairs


@pytest.mark.parametrize("stray", ["noun", "Noun", "NOUN.", "'NOUN", "noun?", "(NOUN)", "NOUN_", "NoUN"])
def test_a_stray_spelling_of_a_tag_is_mended_and_told(tmp_path, caplog, stray):
    (doc,) = read(tmp_path, "".join(f"{word}\t{tag}\n" for word, tag in [*MANY, ("whare", stray)]))
    assert (doc[-1].tag_, doc[-1].pos_) == ("NOUN", "NOUN")
    assert f"line 31: the tag {stray!r}" in caplog.text


@pytest.mark.parametrize(("common", "rare"), [("PRP", "PRP$"), ("PDFS1", "PdFS1"), (".", ",")])
def test_tags_that_differ_on_purpose_are_kept(tmp_path, common, rare):
    (doc,) = read(tmp_path, f"word\ttag\nko\t{rare}\n" + f"te\t{common}\n" * 9)
    assert doc[0].tag_ == rare


@pytest.mark.parametrize("header", ["", "word\ttag\n"])
def test_a_few_empty_rows_do_not_stop_the_cutting_at_stops(tmp_path, header):
    sentence = "Ka\tT\npai\tA\n.\tP\n"
    assert list(map(len, read(tmp_path, header + sentence * 2 + "\n" + sentence * 9))) == [3] * 11
    assert list(map(len, read(tmp_path, header + sentence * 2 + f"\n{sentence}" * 9))) == [6] + [3] * 9


def test_an_empty_node_is_no_word_even_inside_a_range(tmp_path):
    rows = ["1-2 στο _ _ _ _", "1 σ σε ADP _ _", "1.1 x x X _ _", "2 το ο DET _ Case=Acc", "3 φως φως NOUN _ _"]
    (doc,) = read(tmp_path, "".join("\t".join([*row.split(), *"____"]) + "\n" for row in rows))
    assert [(token.text, str(token.morph)) for token in doc] == [("στο", "Case=Acc"), ("φως", "")]


@pytest.mark.parametrize(
    "title", ["Ngā kupu o te kura\n", "Notes\n\n", "My notes\n\n", "Field notes, May 2024\nBy A. Rangi\n\n"]
)
@pytest.mark.parametrize("name", FILES)
def test_a_title_is_passed_over_in_every_format(tmp_path, name, title):
    docs = read(tmp_path, title + FILES[name])
    assert [[(token.text, token.tag_) for token in doc] for doc in docs] == SENTENCES


def test_a_stray_empty_row_does_not_cut_a_sentence(tmp_path):
    assert list(map(len, read(tmp_path, "sep=;\nKa;T\n;\npai;A\n.;P\n" + "Ka;T\npai;A\n.;P\n" * 3))) == [3] * 4


def test_columns_without_a_header_are_told_by_their_contents_or_refused(tmp_path, caplog):
    (doc,) = read(tmp_path, "whānau\tfamily\tN\npai\tgood\tA\n")
    assert [token.tag_ for token in doc] == ["N", "A"]
    assert "column 1 as the word, column 3 as the tag" in caplog.text
    with pytest.raises(LowresError, match=r"line 1: .* Name the columns"):
        read(tmp_path, "whānau\tn\tfamily\npai\ta\tgood\n")


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("-DOCSTART- -X- -X- O\n\nKo P B-PP O\nTe N B-NP I-LOC\nKao N I-NP I-LOC\nia R B-NP O\n", "P"),
        ("word,pos,ner\nKo,P,O\nTe,N,B-LOC\nKao,N,L-LOC\nia,R,\n", "P"),
        ("Sentence #,Word,Tag\nSentence: 1,Ko,O\n,Te,B-LOC\n,Kao,E-LOC\n,ia,O\n", "O"),
        ("Ko|P|O Te|N|B-LOC Kao|N|I-LOC ia|R|O\n", "P"),
        ("Ko|O Te|B-LOC Kao|I-LOC ia|O\n", "O"),
        ("Ko O\nTe LOC\nKao LOC\nia O\n", "O"),
        ("Ko\tO\nTe\tb-LOC\nKao\tI_LOC\nia\tO\n", "O"),
    ],
)
def test_entities_are_read_in_every_usual_layout(tmp_path, text, tag):
    (doc,) = read(tmp_path, text)
    assert (doc.text, doc[0].tag_) == ("Ko Te Kao ia ", tag)
    assert [(entity.text, entity.label_) for entity in doc.ents] == [("Te Kao", "LOC")]


@pytest.mark.parametrize(
    ("notes", "tags"), [("O b-LOC I_LOC", "OBI"), ("O O O", "OOO"), ("Yes Yes No", ""), ("O B-LOC LOC", None)]
)
def test_conllu_s_notes_on_names_are_read_if_they_are_iob_tags(tmp_path, notes, tags):
    words = enumerate(zip(["Ko", "Te", "Kao"], notes.split(), strict=True), 1)
    text = "".join(f"{number}\t{word}\t_\tX\t_\t_\t_\t_\t_\tNE={note}\n" for number, (word, note) in words)
    if tags is None:
        with pytest.raises(LowresError, match=r"line 3: an entity's tag"):
            read(tmp_path, text)
    else:
        assert "".join(token.ent_iob_ for token in read(tmp_path, text)[0]) == tags


def test_one_faulty_entity_tag_is_named(tmp_path):
    with pytest.raises(LowresError, match=r"line 3: an entity's tag .* not 'LOC'"):
        read(tmp_path, "Ko O\nKao B-LOC\nKao LOC\nia O\nrā O\n")


@pytest.mark.parametrize("text", ["word,lemma,pos\ntāngata,tangata,N\n", "Lemma;Form\ntangata;tāngata\n"])
def test_a_column_of_lemmas_is_read(tmp_path, text):
    (doc,) = read(tmp_path, text)
    assert (doc[0].text, doc[0].lemma_) == ("tāngata", "tangata")


def test_a_word_in_a_table_may_have_a_space(tmp_path):
    (doc,) = read(tmp_path, "Te Kao\tNP\nka\tT\n10 000\tNUM\npai\tA\n")
    assert [token.text for token in doc] == ["Te Kao", "ka", "10 000", "pai"]


def test_columns_that_are_swapped_under_their_header_are_refused(tmp_path):
    with pytest.raises(LowresError, match=r"line 2: .* Swap their headings"):
        read(tmp_path, "word,tag\n" + "".join(f"{tag},{word}\n" for word, tag in MANY))


@pytest.mark.parametrize(
    "text",
    ["My corpus\nby Mere\n\nKa\tT\npai A\ntonu\tA\nia\tP\nrā\tP\n", "|word|tag|\n|---|---|\n|Ka|T|\n|pai|A|\n"],
)
def test_titles_and_rules_are_no_words(tmp_path, text):
    (doc,) = read(tmp_path, text)
    assert [(token.text, token.tag_) for token in doc[:2]] == [("Ka", "T"), ("pai", "A")]


@pytest.mark.parametrize("text", ["Ka\tT extra\npai\tT\nia\tT\n", "1\tKa\tT\npai\tA\nia\tP\n"])
def test_a_faulty_first_row_is_no_title(tmp_path, text):
    with pytest.raises(LowresError, match="line 1: expected a word"):
        read(tmp_path, text)


@pytest.mark.parametrize("joiner", " ./")
def test_other_signs_may_join_morphemes_that_spell_the_word(tmp_path, joiner):
    (doc,) = read(tmp_path, f"word,morphemes\nabantu,{joiner.join(['a', 'ba', 'ntu'])}\n")
    assert doc.user_data[extension_key("morphemes", 0)] == ("a", "ba", "ntu")
