"""A tagger for suffixing languages with little labelled text, where a third of the words it meets are new."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.keys import combine, hash_strings
from spacy_lowres.features.templates import Atoms
from spacy_lowres.features.words import Forms, normal_form, series, shape
from spacy_lowres.learn.learner import Course, Resources
from spacy_lowres.learn.saved import saved_as
from spacy_lowres.tagging.chain_tagger import TEMPLATES, ChainTagger
from spacy_lowres.tagging.tagger import TaggedSentence
from spacy_lowres.tagging.word_profiles import LONGEST_ENDING, LONGEST_STEM, WordProfiles

_TEMPLATES = """
    stem; ending; frequency; inflections; listed_class; listed_class[-1]; listed_class[+1]
    stem_class after_stem if stem_class; stem_class stem_length if stem_class
    stem_class suffix2 if stem_class; stem_class ending if stem_class
    trait1 as trait; trait2 as trait; trait3 as trait; trait4 as trait
    trait5 as trait; trait6 as trait; trait7 as trait; trait8 as trait
    trigram1 as trigram; trigram2 as trigram; trigram3 as trigram; trigram4 as trigram; trigram5 as trigram
"""
_NUMBER = re.compile(r"\d+(?:[.,]\d+)+")
(_NUMBER_SHAPE,) = hash_strings([shape("0.0")])


@dataclass(kw_only=True)
class SuffixTagger(ChainTagger):
    """A ChainTagger that also finds stems and endings, and reads word profiles.

    Resources, both optional: "unlabelled" is a list of sentences with spaces between their tokens, and "word_classes"
    maps any names to lists of words.
    """

    registered_as = "spacy_lowres.SuffixTagger.v1"
    saved = saved_as(profiles=WordProfiles.from_state)
    own_templates = TEMPLATES + _TEMPLATES

    hidden: int = 32
    learn_rate: float = 0.05
    dropout: float = 0.4
    epochs: int = 20
    precision: float = 0.01
    prune: float = 0.02

    def study(self, lessons: Sequence[TaggedSentence], resources: Resources) -> Course:
        # Weights that training goes on from belong with the profiles that they were learned on.
        if not self.crf.is_trained:
            sentences = [*(lesson.words for lesson in lessons), *map(str.split, resources.get("unlabelled", ()))]
            classes = {name: list(map(normal_form, words)) for name, words in resources.get("word_classes", {}).items()}
            self.profiles = WordProfiles.fit([list(map(normal_form, words)) for words in sentences], classes)
        return super().study(lessons, resources)

    def word_atoms(self, words: list[str]) -> Atoms:
        forms = Forms.of(words, LONGEST_STEM, LONGEST_ENDING)
        # A colon typed for visarga must not change the word's shape.
        meant = [form if "ः" in form else word for word, form in zip(words, forms.strings, strict=True)]
        # Inside the word: neither its first letter nor its last.
        letters = forms.letters[:, :9]
        trigrams = combine(letters[:, 1:-3], letters[:, 2:-2], letters[:, 3:-1]) * (letters[:, 4:] != 0)
        return forms.atoms(meant) | self.profiles.atoms(forms) | series("trigram", trigrams)

    def allowed(self, words: Sequence[str], atoms: Atoms) -> NDArray[np.bool_] | None:
        """A decimal or grouped number is a numeral, whatever its neighbours suggest."""
        numbers = [at for at in (atoms["shape"] == _NUMBER_SHAPE).nonzero()[0].tolist() if _NUMBER.fullmatch(words[at])]
        if not numbers or not any(numerals := [label.pos == "NUM" for label in self.labels]):
            return None
        allowed = np.ones((len(words), len(numerals)), np.bool_)
        allowed[numbers] = numerals
        return allowed
