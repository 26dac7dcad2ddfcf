"""Made-up texts and corpora for every kind of component, and a way to compare what pipelines make of them."""

from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import pytest

from spacy_lowres.training import custom
from spacy_lowres.training.gold import Word, gold_doc
from spacy_lowres.training.marked_text import marked_docs

SAVED = Path(__file__).parents[1] / "fixtures" / "saved"
TEXTS = {
    "mi": "Kia ora, e te whanau.  Kei Taupo matou i tenei ra!\nHe pai nga korero a Mere-Ana.",
    "ki": "Andu aingi ni mathiire mucii, uria kana iria.  Wi mwega?\nMwana ucio ni arathoma ibuku riake.",
    "zu": "Abantwana bafunda izincwadi ezintsha.  Uyaphi?\nUmama upheka ukudla eThekwini.",
    "xh": "Abantwana bafunda iincwadi ezintsha.  Uyaphi?\nUmama upheka ukutya eKapa.",
    "nr": "Abentwana bafunda iincwadi ezitja.  Uyaphi?\nUmma upheka ukudla ekhaya.",
    "ss": "Bantfwana bafundza tincwadzi letinsha.  Uyaphi?\nMake upheka kudla ekhaya.",
    "mr": "मुले बागेत नवीन खेळ खेळतात.  तू कुठे जातोस?\nआई घरी जेवण करते.",
    "el": "Ο δάσκαλος έδωσε το βιβλίο της Μαρίας.  Πού είναι;\nΤα παιδιά βλέπουν τον σκύλο.",
}
_RESTORED = ("restored", "restored_confidence", "restored_alternatives")
#: The `token._` values that each component sets; the first is its main one.
EXTENSIONS = {
    "macron_restorer": _RESTORED,
    "grapheme_accenter": _RESTORED,
    "eagles_tagger": ("eagles_tag", "tag_confidence"),
    "morpheme_segmenter": ("morphemes", "morpheme_labels", "canonical_morphemes", "canonical_labels", "noun_class"),
    "lowres_tagger": ("tag_confidence",),
    "case_tagger": ("case", "case_confidence"),
}


def extensions_of(nlp):
    return [name for factory in nlp.pipe_factories.values() for name in EXTENSIONS.get(factory, ())]


def results(docs, nlp):
    """All that the pipeline set on the docs, in one flat list."""
    extensions = extensions_of(nlp)
    found = []
    for token in (token for doc in docs for token in doc):
        found += [token.text_with_ws, token.is_sent_start, token.tag_, token.pos_, str(token.morph)]
        found += [token.lemma_, token.norm_, *(token._.get(name) for name in extensions)]
    return ["|".join(value) if isinstance(value, tuple) else value for value in found]


def same_as(expected):
    """Confidences may differ in their last digits with the order of the sums."""
    return pytest.approx(expected, abs=1e-3)


@dataclass(frozen=True)
class Kind:
    """A component, with two toy corpora that share no noun."""

    factory: str
    lang: str
    score: str
    #: Each sentence is a template with two nouns filled in. A word is written with its gold after slashes.
    templates: tuple[str, ...]
    nouns: tuple[str, ...]
    later_nouns: tuple[str, ...]
    #: Where it is not the factory's default.
    learner: str = ""

    def blank(self):
        nlp = custom.blank(self.lang)
        nlp.add_pipe("lowres_sentencizer")
        nlp.add_pipe(self.factory, config={"learner": {"@misc": self.learner}} if self.learner else {})
        return nlp

    def docs(self, nlp, later=False):
        nouns = self.later_nouns if later else self.nouns
        lines = [template.format(*pair) for pair in product(nouns, repeat=2) for template in self.templates]
        if self.score == "restored_acc":
            return marked_docs(nlp, lines)
        return [gold_doc(nlp.vocab, [self._word(*word.split("/")) for word in line.split()]) for line in lines]

    def _word(self, form, *gold):
        if self.factory == "morpheme_segmenter":
            morphemes, labels = tuple(form.split("-")), tuple(gold[0].split("-"))
            names = EXTENSIONS[self.factory][:4]
            values = dict(zip(names, (morphemes, labels) * 2, strict=True))
            return Word("".join(morphemes), extensions=values)
        if self.factory == "case_tagger":
            return Word(form, pos=gold[0], morph=f"Case={gold[1]}" if gold[1:] else "")
        return Word(form, tag=gold[0])


KINDS = {
    kind.factory: kind
    for kind in (
        Kind(
            "macron_restorer",
            "mi",
            "restored_acc",
            ("Kei konei ngā {} me te {}.", "He pai tēnei {} ki te {}."),
            ("kurī", "tōtara", "whare", "pōtae"),
            ("mimīti", "rarūpe", "hohōke"),
        ),
        Kind(
            "grapheme_accenter",
            "ki",
            "restored_acc",
            ("Nĩ ndona {} na {}.", "Gũtirĩ {} kana {}."),
            ("mũtĩ", "mbũri", "mwana", "gĩtĩ"),
            ("bobũra", "dedĩka", "gagũte"),
        ),
        Kind(
            "eagles_tagger",
            "mi",
            "tag_acc",
            ("te/AT1010 {} me/AP1 te/AT1010 {}", "{} ki/AP1 {}"),
            ("whare/N1000000", "manu/N1000000", "waka/N1000000", "Mere/N4000000"),
            ("mimiti/N4000000", "rarupe/N4000000", "Hohoke/N1000000"),
        ),
        Kind(
            "morpheme_segmenter",
            "zu",
            "morpheme_acc",
            ("{} ba-bon-a/SC2-VRoot-VerbTerm {}", "{} u-fun-a/SC1-VRoot-VerbTerm {}"),
            tuple(f"{noun}/NPrePre2-BPre2-NStem" for noun in ("a-ba-ntu", "a-ba-fana", "a-ba-zali", "a-ba-ngane")),
            tuple(f"{noun}/NPrePre7-BPre7-NStem" for noun in ("i-si-qoqo", "i-si-xexe", "i-si-cuca")),
        ),
        Kind(
            "lowres_tagger",
            "mr",
            "tag_acc",
            ("{} आणि/CC {} आहे/VM", "हा/DEM {} {} नाही/NEG"),
            ("घर/NN", "झाड/NN", "पुणे/NNP", "मासा/NN"),
            ("ठठक/NN", "ढढप/NNP", "फफळ/JJ"),
        ),
        Kind(
            "case_tagger",
            "el",
            "case_acc",
            ("το/DET/Nom {}/Nom βλέπει/VERB το/DET/Acc {}/Acc", "με/ADP το/DET/Acc {}/Acc και/CCONJ {}/Acc"),
            ("παιδί/NOUN", "σπίτι/NOUN", "δέντρο/NOUN", "βουνό/NOUN"),
            ("ζαζί/NOUN", "ψοψί/NOUN", "ξεξό/NOUN"),
        ),
    )
}
#: By their folders in SAVED: every learner that a bundled pipeline uses.
FIXTURES = {**KINDS, "suffix_tagger": replace(KINDS["lowres_tagger"], learner="spacy_lowres.SuffixTagger.v1")}
