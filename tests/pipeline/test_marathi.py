import pytest


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("तो आला। ती गेली॥", ["तो", "आला", "।", "ती", "गेली", "॥"]),
        ("तो आला।ती गेली.", ["तो", "आला", "।", "ती", "गेली", "."]),
        ("दु:ख विशेषत: ३.७५ टक्के", ["दु:ख", "विशेषत:", "३.७५", "टक्के"]),
        ("उत्तर: होय, १०:३० वाजता.", ["उत्तर", ":", "होय", ",", "१०:३०", "वाजता", "."]),
        ("प्रा. पु. ल. देशपांडे इ.स. १९१९", ["प्रा.", "पु.", "ल.", "देशपांडे", "इ.स.", "१९१९"]),
    ],
)
def test_tokens(bundled, text, tokens):
    assert [token.text for token in bundled("mr")(text)] == tokens


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("श्री. जोशी आणि सौ. जोशी आले. ते बसले.", 2),
        ("एस. एम. जोशी ता. हवेली येथे गेले।", 1),
        ("तो आला | ती गेली.मी बसलो.", 3),
        ("१. पहिला मुद्दा\n२. दुसरा मुद्दा", 2),
        ('"तू कुठे जातोस?" असे तिने विचारले. "घरी." तो गेला.', 3),
        ("तू घरी ये. मी येतो.", 2),
        ("तू इकडे ये ना. हे पुस्तक वाच. पाणी आण.", 3),
        ("गाडी रात्री ९ वा. सुटते. हा लाडू खा. आता निघ.", 3),
        ("खा. सुळे आणि ना. गडकरी आले. हो. बसा.", 3),
        ("उद्घाटन खा. सुप्रिया सुळे यांनी केले. तूही ये ना. मजा येईल.", 3),
        ("कवी ना. धों. महानोर आले. लेखक गो. नी. दांडेकर गेले.", 2),
    ],
)
def test_sentences(bundled, text, count):
    assert len(list(bundled("mr")(text).sents)) == count


def test_a_decimal_is_a_numeral(bundled):
    assert bundled("mr")("किंमत १२.५० आहे.")[1].tag_ == "QC"


def test_tags(bundled):
    doc = bundled("mr")("त्या हुशार मुलीने दोन पुस्तके वाचली आणि ती घरी गेली.")
    assert [token.tag_ for token in doc][1:7] == ["JJ", "NN", "QC", "NN", "VM", "CC"]
    assert [token.pos_ for token in doc][1:7] == ["ADJ", "NOUN", "NUM", "NOUN", "VERB", "CCONJ"]


@pytest.mark.parametrize(
    "spellings",
    [("येणाऱ्या", "येणार्\u200dया", "येणार\u093c्या", "येणार्या"), ("स्वतः", "स्वत:"), ("ज\u093cमीन", "\u095bमीन", "जमीन")],
)
def test_ways_of_writing_a_word_are_tagged_alike(bundled, spellings):
    tokens = [bundled("mr")(f"ती {spelling} पाहते.")[1] for spelling in spellings]
    assert len({(token.tag_, token._.tag_confidence) for token in tokens}) == 1


def test_a_title_is_a_noun(bundled):
    assert bundled("mr")("डॉ. पाटील आज आले.")[0].pos_ == "NOUN"
