"""What a glosser learns from analysed sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any
from unicodedata import normalize

from spacy_lowres.glossing import leipzig
from spacy_lowres.glossing.entries import STEM, Entry, chunks_of, form_of, morphemes_of
from spacy_lowres.glossing.leipzig import UNKNOWN, Glossed
from spacy_lowres.glossing.overlap import f_score
from spacy_lowres.glossing.search import Candidate, Search
from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.parses import find_stems
from spacy_lowres.morphology.segmenter import AnalysedSentence, Analysis

#: A `Counter` of entries, whose counts need not be whole.
Counts = Any
#: How much a word counts while one of its glosses is still missing: enough to be known, too little to rival a gloss.
_UNFINISHED = 0.01


def _analysed_words(lessons: Sequence[AnalysedSentence]) -> dict[tuple[str, Analysis], Analysis]:
    """Each distinct word and analysis, and that analysis with canonical morphemes even if the corpus gives none."""
    pairs = dict.fromkeys(pair for lesson in lessons for pair in zip(lesson.words, lesson.analyses, strict=True))
    return {(word, analysis): analysis.with_canonical() for word, analysis in pairs if analysis}


def has_glosses(lessons: Sequence[AnalysedSentence]) -> bool:
    """Whether stems are labelled with their meanings, and not with a few categories such as NStem."""
    labelled = [analysis for analysis in _analysed_words(lessons).values() if analysis.canonical_labels]
    stems = {(found.canonical_morphemes[at], found.canonical_labels[at]) for found, at in find_stems(labelled).items()}
    meanings = {label for _, label in stems if not label[:1].isupper()}
    return len(meanings) > len(stems) / 4 and len(meanings) > 2


def keeps_capitals(lessons: Sequence[AnalysedSentence]) -> bool:
    capitalised = [found for (word, _), found in _analysed_words(lessons).items() if word[0].isupper()]
    return sum(found.canonical_morphemes[0][0].isupper() for found in capitalised) > 0.9 * len(capitalised)


def entries(lessons: Sequence[AnalysedSentence], keeps_capitals: bool) -> list[list[Entry | None]]:
    """One for each word that has gold."""
    words = _analysed_words(lessons)
    stems = find_stems(words.values())
    is_glossed = any(analysis.canonical_labels for analysis in words.values())
    found: dict[tuple[str, Analysis | None], Entry] = {}
    for (word, key), analysis in words.items():
        forms, labels = analysis.canonical_morphemes, analysis.canonical_labels
        stem = stems[analysis] if analysis.stem or not labels else leipzig.stem_place(forms, labels)
        glossed = Glossed(
            tuple(normalize("NFC", form) for form in (_without_capitals_of(word, forms) if keeps_capitals else forms)),
            tuple(map(_gloss, forms, labels or [UNKNOWN] * len(forms))) if is_glossed else (),
            analysis.morpheme_joints if len(analysis.morpheme_joints) == len(forms) else leipzig.plain_joints(forms),
        )
        morphemes = morphemes_of(glossed, stem)
        found[word, key] = Entry(form_of(word), morphemes, chunks_of(form_of(word), morphemes))
    return [list(map(found.get, zip(lesson.words, lesson.analyses, strict=True))) for lesson in lessons]


def _without_capitals_of(word: str, forms: Sequence[str]) -> Iterator[str]:
    """Other capitals are the morphemes' own, as in -lAr."""
    for place, form in enumerate(forms):
        yield fold(form) if form in word or word.isupper() or (not place and word[0].isupper()) else form


def _gloss(form: str, label: str) -> str:
    return UNKNOWN if leipzig.is_unknown(label) and label != form else label


def counted(lessons: Sequence[AnalysedSentence], entries: Sequence[list[Entry | None]]) -> Counts:
    counts: Counts = Counter()
    for lesson, some in zip(lessons, entries, strict=True):
        for entry in filter(None, some):
            counts[entry] += lesson.weight * (_UNFINISHED if _is_unfinished(entry) else 1)
    return counts


def _is_unfinished(entry: Entry) -> bool:
    return any(morpheme.gloss == UNKNOWN for morpheme in entry.morphemes)


def rightness(entry: Entry, candidates: Sequence[Candidate], search: Search) -> list[bool]:
    """Which candidates the ranker should choose. The last is that none is right. Nothing is, for an unfinished word."""
    if _is_unfinished(entry):
        return [False] * len(candidates)
    marks = list(_marks(entry, candidates[:-1], search))
    best = max(marks)
    return [mark[0] > 0 and mark == best for mark in marks] + [not best[0]]


def _marks(entry: Entry, candidates: Sequence[Candidate], search: Search) -> Iterator[tuple[float, int]]:
    """The glosses count first, and then the forms. For a stem that the corpus lacks, it is right to say so."""
    forms, glosses, *_ = zip(*entry.morphemes, strict=True)
    known = search.inventory.uses
    admitted = tuple(UNKNOWN if m.side == STEM and m not in known else m.gloss for m in entry.morphemes)
    for candidate in candidates:
        found_forms, found_glosses, *_ = zip(*search.spelt_out(candidate), strict=True)
        same = sum(map(str.__eq__, forms, found_forms))
        if any(glosses):
            yield 2 if found_glosses == glosses else int(found_glosses == admitted), same
        else:
            yield f_score(found_forms, forms), found_forms == forms
