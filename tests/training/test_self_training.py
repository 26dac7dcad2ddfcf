import random

import pytest
import spacy

from spacy_lowres import LowresError
from spacy_lowres.training.gold import Word, gold_doc, gold_example
from spacy_lowres.training.self_training import self_train

STEMS = [first + second for first in ("bon", "lim", "fund", "theng", "dlal") for second in ("", "is", "el", "an", "ek")]


def sentences(conjunctions, count):
    """Noun, verb, conjunction, noun, verb."""
    rng = random.Random(0)

    def inflected(prefix, ending, tag):
        morphemes = (prefix, rng.choice(STEMS), ending)
        return Word("".join(morphemes), tag=tag, extensions={"morphemes": morphemes})

    def clause():
        return [inflected(rng.choice(["aba", "um", "isi"]), "i", "N"), inflected(rng.choice(["ba", "u"]), "a", "V")]

    def conjunction():
        word = rng.choice(conjunctions)
        return Word(word, tag="CONJ", extensions={"morphemes": (word,)})

    return [[*clause(), conjunction(), *clause()] for _ in range(count)]


def trained(*components):
    nlp = spacy.blank("zu")
    for component in components:
        nlp.add_pipe(component)
    docs = [gold_doc(nlp.vocab, words) for words in sentences(["futhi", "noko"], 60)]
    nlp.initialize(lambda: map(gold_example, docs))
    return nlp, docs


@pytest.mark.parametrize("components", [["lowres_tagger"], ["morpheme_segmenter", "lowres_tagger"]])
def test_a_new_conjunction_is_learned(components):
    nlp, labelled = trained(*components)
    text = "umlimi ubona bala abafundi badlala"
    before = nlp(text)[2]._.tag_confidence
    texts = [" ".join(word.text for word in words) for words in sentences(["futhi"] * 3 + ["bala"], 200)]
    self_train(nlp, texts, labelled)
    assert [token.tag_ for token in nlp(text)] == ["N", "V", "CONJ", "N", "V"]
    assert nlp(text)[2]._.tag_confidence > before
    assert nlp.get_pipe("lowres_tagger").learner.knows(["bala"]).all()


def test_the_segmenter_learns_words_whose_stems_recur():
    nlp, _ = trained("morpheme_segmenter")
    self_train(nlp, ["abahambi bahamba\numhambi uhamba isiqwerti"])
    assert nlp.get_pipe("morpheme_segmenter").learner.knows(["bahamba", "isiqwerti"]) == [True, False]


def test_it_needs_a_component_and_words():
    with pytest.raises(LowresError, match="neither"):
        self_train(spacy.blank("zu"), ["abantu"])
    with pytest.raises(LowresError, match="no words"):
        self_train(trained("lowres_tagger")[0], [" \n"])
