"""Word accuracy: each run of letters is compared in lower case and composed."""

from collections import Counter
from collections.abc import Iterable

from spacy_lowres.diacritics.glottal_stop import as_marks
from spacy_lowres.diacritics.lexicon import TEXT, Lexicon
from spacy_lowres.diacritics.marks import WORD, spelling_of, strip_marks
from spacy_lowres.errors import LowresError

# A word is ambiguous when its second spelling has this share of its occurrences.
_AMBIGUOUS = 0.05

#: How often each gold spelling was given each predicted one.
Confusions = Counter[tuple[str, str]]


def confusions(texts: Iterable[tuple[str, str]]) -> Confusions:
    """From pairs of gold and predicted text."""
    counts: Confusions = Counter()
    for gold, predicted in texts:
        gold_words, predicted_words = WORD.findall(spelling_of(gold)), WORD.findall(spelling_of(predicted))
        if len(gold_words) != len(predicted_words):  # One has a glottal stop that the other lacks.
            gold_words, predicted_words = (WORD.findall(spelling_of(as_marks(text))) for text in (gold, predicted))
        if len(gold_words) != len(predicted_words):
            raise LowresError(f"The gold text and its input differ in more than marks: {gold[:60]!r}")
        counts.update(zip(gold_words, predicted_words, strict=True))
    return counts


def accuracy(counts: Confusions) -> float | None:
    return sum(count for (gold, found), count in counts.items() if gold == found) / counts.total() if counts else None


def by_familiarity(counts: Confusions, lexicon: Lexicon) -> tuple[Confusions, Confusions]:
    """The part for words that the training text lacks, and the part for words that it spells in several ways."""
    in_text = lexicon.column(TEXT)
    unknown: Confusions = Counter()
    ambiguous: Confusions = Counter()
    for pair, count in counts.items():
        seen = sorted(in_text.get(spelling, 0) for spelling in lexicon.attested(strip_marks(pair[0])))
        if not sum(seen):
            unknown[pair] = count
        elif sum(seen[-2:-1]) >= sum(seen) * _AMBIGUOUS:
            ambiguous[pair] = count
    return unknown, ambiguous
