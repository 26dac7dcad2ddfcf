"""The corrections that a segmenter would still get wrong, which are remembered as they were given."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

from spacy_lowres.features.sequences import Lengths, flatten, split
from spacy_lowres.morphology.alignment import align, cut_like, fold
from spacy_lowres.morphology.noun_classes import noun_class
from spacy_lowres.morphology.segmenter import AnalysedSentence, Analysis, Segmenter

_ANYWHERE = ""
#: One correction of a word from the corpus may be a slip, or hold only in its sentence. So many show a habit.
_HABIT = 3


class Corrections:
    """A correction holds wherever its word stands, or else only between the same two words."""

    def __init__(self) -> None:
        #: By word, and then by its neighbours, the fields of an `Analysis`.
        self.by_word: dict[str, dict[str, Sequence]] = {}

    def forget(self, lessons: Iterable[AnalysedSentence]) -> None:
        """Later gold for a word takes the place of its corrections."""
        for lesson in lessons if self.by_word else ():
            for word, gold in zip(lesson.words, lesson.analyses, strict=True):
                if gold:
                    self.by_word.pop(fold(word), None)

    def learn(self, lessons: Sequence[AnalysedSentence], segmenter: Segmenter, was_known: Sequence[bool]) -> None:
        words, lengths = flatten(lesson.words for lesson in lessons)
        golds, _ = flatten(lesson.analyses for lesson in lessons)
        known = {fold(word) for word, is_known in zip(words, was_known, strict=True) if is_known}
        uses = defaultdict(list)
        for word, place, gold, found in zip(
            words, _neighbours(words, lengths), golds, segmenter.predict(words, lengths), strict=True
        ):
            if gold:
                uses[fold(word)].append((place, as_taught(word, found, gold), found))
        for form, some in uses.items():
            remembered = self.by_word.pop(form, {})
            mended = Counter(_gist(taught) for _, taught, found in some if _gist(taught) != _gist(found))
            usual, count = max(mended.items(), key=lambda pair: pair[1], default=(None, 0))
            if count > len(some) / 2 and (count >= _HABIT or form not in known or _ANYWHERE in remembered):
                remembered[_ANYWHERE] = next(taught for _, taught, _ in some if _gist(taught) == usual)
            else:
                usual = None
                remembered.pop(_ANYWHERE, None)
            for place, taught, found in some:
                remembered.pop(place, None)
                if _gist(taught) != (usual or _gist(found)):
                    remembered[place] = taught
            if remembered:
                self.by_word[form] = remembered

    def applied(self, words: Sequence[str], lengths: Lengths, analyses: list[Analysis]) -> list[Analysis]:
        if not self.by_word:
            return analyses
        for at, (word, place) in enumerate(zip(words, _neighbours(words, lengths), strict=True)):
            remembered = self.by_word.get(fold(word), {})
            if taught := remembered.get(place) or remembered.get(_ANYWHERE):
                analyses[at] = as_taught(word, analyses[at], Analysis(*taught))
        return analyses


def _neighbours(words: Sequence[str], lengths: Lengths) -> list[str]:
    padded = (["", *map(fold, sentence), ""] for sentence in split(list(words), lengths))
    return [f"{before} {after}" for forms in padded for before, after in zip(forms, forms[2:], strict=False)]


def _gist(analysis: Analysis) -> Hashable:
    spelt = (*analysis.morphemes, "", *analysis.canonical_morphemes, analysis.stem)
    return *map(fold, spelt), analysis.canonical_labels, analysis.pos, analysis.features


def as_taught(word: str, found: Analysis, taught: Analysis) -> Analysis:
    """The segmenter's own analysis fills in what the gold does not say, if it still applies."""
    pos = found.pos and (taught.pos or found.pos)
    is_same_kind = pos == found.pos
    filled = found._replace(
        noun_class=taught.noun_class or found.noun_class * is_same_kind,
        stem=taught.stem or found.stem,
        pos=pos,
        features=pos and (taught.features or found.features * is_same_kind),
        morpheme_confidence=float(bool(found.morpheme_confidence)),
    )
    canonical, labels = tuple(taught.canonical_morphemes), tuple(taught.canonical_labels or taught.morpheme_labels)
    written = cut_like(word, taught.morphemes) or (canonical and tuple(filter(None, align(word, canonical))))
    if not (canonical or labels) and written in ((), found.morphemes):
        return filled
    return filled._replace(
        morphemes=written,
        morpheme_labels=tuple(taught.morpheme_labels),
        canonical_morphemes=canonical or tuple(map(fold, written)),
        canonical_labels=labels,
        noun_class=noun_class(labels) or filled.noun_class,
        morpheme_joints=tuple(taught.morpheme_joints),
    )
