"""How hard a text is to restore, by the counts of Cocks (2012), and the simplest way to do it."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from spacy_lowres.diacritics.accuracy import Confusions
from spacy_lowres.diacritics.glottal_stop import GlottalStop, as_learned, as_marks
from spacy_lowres.diacritics.marks import WORD, letters, spelling_of, strip_marks


def spellings_by_word(texts: Iterable[str]) -> dict[str, Counter[str]]:
    """How often each bare word has each spelling."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for spelling, count in Counter(WORD.findall(spelling_of(" ".join(texts)))).items():
        counts[strip_marks(spelling)][spelling] = count
    return dict(counts)


def word_statistics(texts: Iterable[str]) -> dict[str, float]:
    """U-words have one spelling, with marks; O-words have one, without; A-words have several."""
    by_word = spellings_by_word(as_learned(list(texts)))
    counts: Counter[str] = Counter()
    kinds: Counter[str] = Counter(u_words=0, a_words=0, o_words=0)
    for word, spellings in by_word.items():
        kinds["a_words" if len(spellings) > 1 else "o_words" if word in spellings else "u_words"] += spellings.total()
        for spelling, count in spellings.items():
            marked = sum(strip_marks(letter) != letter for letter in letters(spelling))
            counts.update(words=count, marked_words=count * bool(marked))
            counts.update(distinct_words=1, distinct_marked_words=int(marked > 0))
            counts.update(letters=count * len(word), marked_letters=count * marked)
    shares = {kind: count / max(counts["words"], 1) for kind, count in kinds.items()}
    return {**counts, "distinct_bare_words": len(by_word), **shares}


def most_frequent_spelling(training: Iterable[str], test: Iterable[str]) -> Confusions:
    """The baseline: each word gets its commonest spelling in the training text, or stays bare."""
    if GlottalStop.found_in(training := list(training)):
        training, test = map(as_marks, training), map(as_marks, test)
    commonest = {word: spellings.most_common(1)[0][0] for word, spellings in spellings_by_word(training).items()}
    return Counter(
        {
            (spelling, commonest.get(word, word)): count
            for word, spellings in spellings_by_word(test).items()
            for spelling, count in spellings.items()
        }
    )
