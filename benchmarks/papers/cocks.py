"""Cocks: ten folds over a sample of the Māori training text, and the best set at full size."""

import spacy

import spacy_lowres
from benchmarks.papers.experiment import (
    DEFAULT,
    Tables,
    count_words,
    default,
    marked_examples,
    mean_percent,
    percent,
    published,
    significance,
    through,
    trained,
)
from corpora.recipes import mi
from spacy_lowres.diacritics.statistics import word_statistics
from spacy_lowres.papers.cocks import LETTER_SETS, WORD_SETS
from spacy_lowres.training.cross_validation import cross_validate

_RESTORER = "macron_restorer"
_SAMPLE_WORDS = 60_000
_UNCHANGED, _COMMONEST = "Change nothing", "Most frequent spelling"
_PAPER = {
    **{_UNCHANGED: 79.94, _COMMONEST: 97.11},
    **dict(zip(LETTER_SETS, [79.94, 79.94, 84.45, 87.02, 95.07], strict=True)),
    **dict(zip(WORD_SETS, [98.5, 98.33, 97.94, 98.28, 98.34, 98.01, 98.65, 98.54, 98.65, 98.85, 99.01], strict=True)),
}


def run() -> Tables:
    blank = spacy.blank("mi")
    lines = [line for source in mi.training_text()[0].values() for line in source]
    sample = lines[:: round(count_words(lines) / _SAMPLE_WORDS)]
    methods = {
        _UNCHANGED: published("cocks_unchanged", blank.vocab, _RESTORER),
        _COMMONEST: published("cocks_fsw11", blank.vocab, _RESTORER, features=[]),
        **{name: published("cocks_fsg5", blank.vocab, _RESTORER, features=name) for name in LETTER_SETS},
        **{name: published("cocks_fsw11", blank.vocab, _RESTORER, features=name) for name in WORD_SETS},
        DEFAULT: default("mi", blank.vocab, _RESTORER),
    }
    corpus = marked_examples(blank, sample)
    folds = {name: [fold["restored_acc"] for fold in cross_validate(nlp, corpus)] for name, nlp in methods.items()}
    rows = [
        [name, _PAPER.get(name), mean_percent(own)]
        + [None if name == other else significance(own, folds[other]) for other in (_COMMONEST, DEFAULT)]
        for name, own in folds.items()
    ]

    corpus = marked_examples(blank, lines)
    tests = [marked_examples(blank, test) for test in mi.test_sets().values()]
    finalists = {name: trained(methods[name], corpus) for name in (_COMMONEST, "FSW9", "FSW11", DEFAULT)}
    finalists["The bundled `mi`, with its word lists"] = spacy_lowres.load(
        "mi", vocab=blank.vocab, exclude=["eagles_tagger"]
    )
    full = [
        [name, *(percent(nlp, through(nlp, test), "restored_acc") for test in tests)] for name, nlp in finalists.items()
    ]
    return {
        "cocks": [["Method", "Paper", "Here", "Against the most frequent", "Against our default"], *rows],
        "cocks-full": [["Method", "Hansard 2017 and 2018", "FLORES dev"], *full],
        "cocks-corpus": [
            ["Corpus", "Words", "Distinct", "Marked (%)", "U (%)", "A (%)", "O (%)"],
            ["The paper's", "3.74M", None, "23", 12.49, 45.22, 42.29],
            ["All our training text", *_statistics(lines)],
            ["The sample", *_statistics(sample)],
        ],
    }


def _statistics(lines: list[str]) -> list[float]:
    counts = word_statistics(lines)
    shares = counts["marked_words"] / counts["words"], counts["u_words"], counts["a_words"], counts["o_words"]
    return [counts["words"], counts["distinct_words"], *(100 * share for share in shares)]
