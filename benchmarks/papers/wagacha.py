"""Wagacha: unknown words and running text in four languages, and agreement with TiMBL."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.training import Example

from benchmarks.papers.experiment import (
    DEFAULT,
    Tables,
    count_words,
    default,
    marked_examples,
    mean_percent,
    published,
    shuffled,
    through,
    trained,
)
from benchmarks.papers.timbl import agreement
from corpora.recipes import ki
from corpora.sources import source
from spacy_lowres.diacritics.accuracy import Confusions, accuracy
from spacy_lowres.diacritics.marks import letters, strip_marks
from spacy_lowres.diacritics.statistics import spellings_by_word
from spacy_lowres.training.cross_validation import splits, train_and_score

_ACCENTER = "grapheme_accenter"
_SMALL_CORPUS = 14_000
_LEXICON_SAMPLE = 12_000
_WORDS_ON_A_LINE = 20
_KS = (1, 3)
_GRAMS = {"Unigram": 1, "Trigram": 3}
_METHODS = ("Most frequent letter", "Lexicon", *_GRAMS, DEFAULT)
#: Unknown words and text, for each method.
_PAPER = {
    "ki": [(46.6, 57.1), (0, 74.9), (68.0, 77.5), (72.2, 91.4)],
    "fr": [(71.5, 79.7), (0, 86.5), (82.2, 88.3), (82.8, 89.0)],
    "de": [(43.9, 71.1), (0, 96.2), (91.6, 95.3), (89.5, 94.3)],
    "nl": [(98.9, 99.7), (0, 99.9), (99.5, 99.8), (99.7, 99.5)],
}
_PAPER_LETTERS = {"Unigram": "77.6 / 86.8", "Trigram": "91.7 / 94.0"}


@dataclass
class Data:
    lang: str
    #: The lexicon is the words of `text` and `listed`.
    text: list[str]
    listed: list[str]
    test: list[str]
    #: How many of the ten folds take their turn as the test.
    turns: int = 1


def _corpora() -> dict[str, Data]:
    bible, test = ki.bible(), ki.test_sets()["bible"]
    sizes = accumulate(count_words([verse]) for verse in bible)
    small = [verse for verse, size in zip(bible, sizes, strict=True) if size <= _SMALL_CORPUS]
    return {
        "Gĩkũyũ, small": Data("ki", small, [], test, turns=10),
        "Gĩkũyũ, full": Data("ki", bible, [], test),
        "French": _european("fr", "fr-gsd", "french"),
        "German": _european("de", "de-gsd", "ngerman"),
        "Dutch": _european("nl", "nl-alpino", "dutch"),
    }


def _european(lang: str, treebank: str, dictionary: str) -> Data:
    path = Path("/usr/share/dict", dictionary)
    if not path.exists():
        raise SystemExit(f"{path} is missing: install Debian's w{dictionary}.")
    listed = shuffled(filter(str.isalpha, path.read_text("utf-8").split()))[:_LEXICON_SAMPLE]
    dev, test = (
        [
            line.removeprefix("# text = ")
            for line in source(treebank).text(part).splitlines()
            if line.startswith("# text =")
        ]
        for part in ("-dev", "-test")
    )
    return Data(lang, dev, listed, test, turns=3)


def _lines(words: Sequence[str]) -> list[str]:
    return [" ".join(words[start : start + _WORDS_ON_A_LINE]) for start in range(0, len(words), _WORDS_ON_A_LINE)]


def _measure(data: Data) -> tuple[list[float], list[Confusions], list]:
    """Each method's accuracy on unknown words and its confusions in text; and a row about the data."""
    nlp = published("wagacha_lexicon", spacy.blank(data.lang).vocab, _ACCENTER)
    # A word's spellings stay together, or the test would hold words that are known but for their marks.
    lexicon = shuffled(spellings_by_word(data.listed or data.text).values())
    tenths = [marked_examples(nlp, _lines([form for word in part for form in word])) for _, part in splits(lexicon)]
    turns = [(rest[:-1], rest[-1], test) for rest, (test,) in islice(splits(tenths), data.turns)]
    turns = [([example for part in rest for example in part], tuning, test) for rest, tuning, test in turns]
    methods = [
        published("wagacha_trigram", nlp.vocab, _ACCENTER, gram=1, reach=0),
        nlp,
        *(_tuned(nlp, gram, *turns[0][:2]) for gram in _GRAMS.values()),
        default("ki", nlp.vocab, _ACCENTER),
    ]
    unknown = [
        mean_percent(train_and_score(method, train, test)["restored_acc"] for train, _, test in turns)
        for method in methods
    ]
    train, test = marked_examples(nlp, data.text + _lines(data.listed)), marked_examples(nlp, data.test)
    in_text = [method.get_pipe(_ACCENTER).confusions(through(trained(method, train), test)) for method in methods]
    ks = " / ".join(str(method.get_pipe(_ACCENTER).learner.k) for method in methods[2:4])
    return unknown, in_text, [len(lexicon), data.turns, ks, count_words(data.text), count_words(data.test)]


def _tuned(nlp: Language, gram: int, train: list[Example], tuning: list[Example]) -> Language:
    choices = [published("wagacha_trigram", nlp.vocab, _ACCENTER, gram=gram, k=k) for k in _KS]
    return max(choices, key=lambda choice: train_and_score(choice, train, tuning)["restored_acc"])


def _letter_accuracy(counts: Confusions, bare: str) -> float:
    right = total = 0
    for (gold, found), count in counts.items():
        for expected, given in zip(letters(gold), letters(found), strict=True):
            if strip_marks(expected) == bare:
                right, total = right + count * (expected == given), total + count
    return 100 * right / total


def run() -> Tables:
    corpora = _corpora()
    results = {name: _measure(data) for name, data in corpora.items()}
    tables: Tables = {"wagacha-unknown": [["Method", *corpora]], "wagacha-text": [["Method", *corpora]]}
    for number, method in enumerate(_METHODS):
        for kind, table in enumerate(tables.values()):
            row = [method]
            for name, (unknown, in_text, _) in results.items():
                here = 100 * accuracy(in_text[number]) if kind else unknown[number]
                has_paper = method != DEFAULT and name != "Gĩkũyũ, full"
                row.append(f"{here:.2f}" + (f" ({_PAPER[corpora[name].lang][number][kind]})" if has_paper else ""))
            table.append(row)
    gikuyu = list(results)[:2]
    tables["wagacha-letters"] = [["i/ĩ and u/ũ in text", "Paper", *gikuyu]] + [
        [method, _PAPER_LETTERS.get(method)]
        + [" / ".join(f"{_letter_accuracy(results[name][1][number], bare):.1f}" for bare in "iu") for name in gikuyu]
        for number, method in enumerate(_METHODS)
    ]
    tables["wagacha-data"] = [
        ["Data", "Lexicon", "Folds tested", "k (unigram / trigram)", "Training text", "Test text"],
        *([name, *row] for name, (_, _, row) in results.items()),
    ]
    if shutil.which("timbl"):
        words = sorted(form for word in spellings_by_word(corpora[gikuyu[0]].text).values() for form in word)
        train, test = next(splits(shuffled(words)))
        rows = [[name, *agreement(train, test, gram)] for name, gram in _GRAMS.items()]
        tables["wagacha-timbl"] = [["Accenter", "Instances", "Tied", "Differing, ties apart"], *rows]
    return tables
