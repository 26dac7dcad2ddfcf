"""Tags that follow from a word's analysis, where that has already read the sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.cache import WordCache
from spacy_lowres.features.keys import hash_strings
from spacy_lowres.features.sequences import Lengths
from spacy_lowres.features.templates import Atoms
from spacy_lowres.learn.learner import Course, Resources
from spacy_lowres.tagging.chain_tagger import ChainTagger
from spacy_lowres.tagging.morpheme_tagger import MorphemeTagger
from spacy_lowres.tagging.tagger import KEPT, Label, Morphemes, TaggedSentence

# The form is given again and again, or the analysis would drown it out. Letters count only with the segmenter off.
_TEMPLATES = """
    form; form if first; form if first; form first_label; form first_kind; stem first_kind
    pos; pos first_label; pos first_kind; pos two_kinds
    first; stem; prefixes; labelled_first; first_label; two_labels; kinds; first_kind; two_kinds
    first_kind first_label[-1]; first_kind form[+1]
    shape if is_bare; prefix1 if is_bare; prefix2 if is_bare; prefix3 if is_bare; prefix4 if is_bare; prefix5 if is_bare
    suffix1 if is_bare; suffix2 if is_bare; suffix3 if is_bare; suffix4 if is_bare; prefix2 prefix3[-1] if is_bare
"""


@dataclass(kw_only=True)
class AnalysisTagger(MorphemeTagger):
    """It tags each word by itself, and keeps the part of speech that the segmenter gave."""

    registered_as = "spacy_lowres.AnalysisTagger.v1"
    own_templates: ClassVar[str] = _TEMPLATES

    hidden: int = 48
    epochs: int = 5
    learn_rate: float = 0.07
    dropout: float = 0.25
    min_count: int = 2
    precision: float = 0.06
    prune: float = 0.08

    def __post_init__(self) -> None:
        super().__post_init__()
        self.crf.is_chain = False

    def study(self, lessons: Sequence[TaggedSentence], resources: Resources) -> Course:
        given = (label for lesson in lessons for label in lesson.labels if label)
        self._has_tags = any(label.tag for label in (*self.labels, *given))
        return ChainTagger.study(self, lessons, resources)

    def versions(self, number: int, lesson: TaggedSentence) -> Iterator[TaggedSentence]:
        for version in super().versions(number, lesson):
            if version.morphemes and self._has_tags:
                version = version._replace(labels=tuple(map(self._keeping, version.labels, version.morphemes)))
            yield version

    def _keeping(self, gold: Label | None, found: Morphemes) -> Label | None:
        """The segmenter has learned from the same corpus, and a second opinion would only contradict its stem and
        features. Later lessons may overrule it.
        """
        is_kept = gold and found.pos and (gold.pos in ("", found.pos) or not self.crf.is_trained)
        return gold._replace(pos=KEPT) if gold and is_kept else gold

    def allowed(self, words: Sequence[str], atoms: Atoms) -> NDArray[np.bool_] | None:
        """Without a segmenter there is no part of speech to keep."""
        is_given = atoms["pos"] > 0
        return None if is_given.all() else is_given[:, None] | [label.pos != KEPT for label in self.labels]

    def atoms(
        self, cache: WordCache, words: Sequence[str], lengths: Lengths, morphemes: Sequence[Morphemes] | None
    ) -> Atoms:
        atoms = super().atoms(cache, words, lengths, morphemes)
        given = hash_strings([found.pos for found in morphemes] if morphemes else [""] * len(words))
        return atoms | {"pos": given, "is_bare": (atoms["first"] == 0).astype(np.uint32)}
