import pytest
import spacy
from spacy.matcher import Matcher
from spacy.tokens import Doc, Span, Token

import spacy_lowres
from spacy_lowres.pipeline.batch import Batch
from spacy_lowres.pipeline.extensions import extension_key
from tests.suite.samples import EXTENSIONS, TEXTS, extensions_of, results, same_as


def values(tokens, nlp):
    return [(token.tag_, token.lemma_, *map(token._.get, extensions_of(nlp))) for token in tokens]


def test_spacy_keeps_extension_values_under_the_keys_that_we_write(request):
    Token.set_extension("probe", default="")
    request.addfinalizer(lambda: Token.remove_extension("probe"))
    doc = spacy.blank("mi")("kia ora")
    doc[1]._.probe = "set by spaCy"
    assert doc.user_data == {extension_key("probe", 4): "set by spaCy"}
    for word in ("kia", "a" * 10_000):
        doc = spacy.blank("mi")(f"{word} ora")
        Batch([doc]).set_extensions(probe="ab")
        assert [token._.probe for token in doc] == ["a", "b"]


def test_factories_declare_what_they_set(nlp, name):
    declared = {assigned for component in nlp.pipe_names for assigned in nlp.get_pipe_meta(component).assigns}
    declared -= {"token._.morpheme_joints", "token._.morpheme_confidence"}  # Only a glosser has these to give.
    assert {f"token._.{key[1]}" for key in nlp(TEXTS[name]).user_data} == {key for key in declared if "._." in key}
    assert not any(nlp.analyze_pipes()["problems"].values())


def test_matcher_finds_each_extension(nlp, name):
    doc = nlp(TEXTS[name])
    for extension in extensions_of(nlp):
        found = [token._.get(extension) for token in doc]
        value = next(filter(None, found))
        if isinstance(value, tuple):
            pattern, wanted = {"INTERSECTS": [value[0]]}, [value[0] in other for other in found]
        elif isinstance(value, float):
            pattern, wanted = {">=": value}, [other >= value for other in found]
        else:
            pattern, wanted = value, [other == value for other in found]
        matcher = Matcher(nlp.vocab)
        matcher.add("found", [[{"_": {extension: pattern}}]])
        assert [start for _, start, _ in matcher(doc)] == [token.i for token in doc if wanted[token.i]], extension
        assert not matcher(nlp.make_doc(TEXTS[name])) or isinstance(value, float)


def test_sentences_as_docs_and_joined_again(nlp, name):
    doc = nlp(TEXTS[name])
    parts = [sentence.as_doc(copy_user_data=True) for sentence in doc.sents]
    assert len(parts) == 3
    assert values((token for part in parts for token in part), nlp) == values(doc, nlp)
    assert values(Doc.from_docs(parts, ensure_whitespace=False), nlp) == values(doc, nlp)
    assert values(doc.copy(), nlp) == values(doc, nlp)


def test_retokenizing_leaves_the_other_tokens_alone(nlp, name):
    doc = nlp(TEXTS[name])
    before, word = values(doc[3:], nlp), doc[0].text
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:3])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[0], [word, doc[0].text[len(word) :]], heads=[(doc[0], 0)] * 2)
    assert values(doc[2:], nlp) == before
    assert nlp(doc).text == TEXTS[name]


@pytest.mark.parametrize("name", ["mi", "ki"])
def test_restored_text_follows_spans_merging_and_splitting(nlp, name):
    doc = nlp(TEXTS[name])
    restored = doc._.restored_text
    assert restored == spacy_lowres.restore(doc.text, name) != doc.text
    for span in (*doc.sents, doc[2:6], Span(doc, 1, 1)):
        assert span._.restored_text == (restored[span.start_char : span.end_char] if len(span) else "")
    word = next(token for token in doc if len(token) > 3 and token._.restored != token.text)
    with doc.retokenize() as retokenizer:
        retokenizer.split(word, [word.text[:1], word.text[1:]], heads=[(word, 0)] * 2)
    assert doc._.restored_text == restored
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:])
    assert doc[0]._.restored == restored


def test_annotating_again_changes_nothing(nlp, texts, expected):
    assert results(nlp.pipe(nlp.pipe(texts)), nlp) == same_as(expected)


def test_a_component_needs_no_sentencizer(nlp, texts):
    alone = nlp.pipe(texts, disable=["lowres_sentencizer"])
    for doc, full in zip(alone, nlp.pipe(texts), strict=True):
        assert values(doc, nlp) == values(full, nlp)


def test_initializing_without_data_takes_the_bundled_weights(name, nlp, texts, expected):
    blank = spacy.blank(name)
    for factory in nlp.pipe_names:
        blank.add_pipe(factory)
    blank.initialize()
    assert results(blank.pipe(texts), nlp) == same_as(expected)


def test_sourced_beside_spacys_own_components(kind, tmp_path):
    source, text = spacy_lowres.load(kind.lang), TEXTS[kind.lang]
    nlp = spacy.blank(kind.lang)
    nlp.tokenizer = type(nlp).from_config(source.config, vocab=nlp.vocab, exclude=source.pipe_names).tokenizer
    nlp.add_pipe("sentencizer")
    nlp.add_pipe(kind.factory, source=source, name="renamed")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "FIRST", "pattern": text.split()[0]}])
    doc = nlp(text)
    assert doc.ents[0].label_ == "FIRST"
    assert any(token._.get(EXTENSIONS[kind.factory][0]) for token in doc)
    found = results([doc], nlp)
    nlp.to_disk(tmp_path)
    assert results([spacy.load(tmp_path)(text)], nlp) == same_as(found)


def test_a_restorer_keeps_its_languages_spelling_in_an_english_pipeline(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("macron_restorer", source=spacy_lowres.load("mi"))
    nlp.to_disk(tmp_path)
    text = "We take the whanau to a Mäori café in Taupo."
    for english in (nlp, spacy.load(tmp_path)):
        assert english(text)._.restored_text == "We take the whānau to a Māori café in Taupō."


def test_docs_of_two_vocabularies_may_share_a_batch(nlp, name):
    docs = [nlp.make_doc(TEXTS[name]) for _ in range(2)]
    docs[1] = Doc(spacy.blank(name).vocab).from_bytes(docs[1].to_bytes())
    own, other = nlp.pipe(docs)
    assert results([other], nlp) == same_as(results([own], nlp))
