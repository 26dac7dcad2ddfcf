"""More of the restorers' figures: python -m benchmarks.restoration [confidence languages curve]."""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import spacy_lowres
from benchmarks.tables import percent, table
from corpora.recipes import ki, mi
from corpora.recipes.texts import flores
from spacy_lowres.diacritics.accuracy import accuracy, confusions
from spacy_lowres.diacritics.marks import WORD, spelling_of, strip_marks
from spacy_lowres.diacritics.statistics import most_frequent_spelling
from spacy_lowres.lang.orthographies import orthography_of
from spacy_lowres.pipeline.restorer import find_restorer
from spacy_lowres.training import custom
from spacy_lowres.training.kinds import Task
from spacy_lowres.training.marked_text import fit_to_learn_from, marked_docs, split_by_care

_RECIPES = {"mi": mi, "ki": ki}
_LANGUAGES = {
    **{"French": "fra", "German": "deu", "Dutch": "nld", "Czech": "ces"},
    **{"Yorùbá": "yor", "Vietnamese": "vie", "Sāmoan": "smo"},
}
_SIZES = (1_000, 3_000, 10_000, 30_000, 100_000, 250_000)
_PLOT = Path("docs/images/learning-curve.png")


def _calibration_rows() -> Iterator[list]:
    for name, recipe in _RECIPES.items():
        nlp = spacy_lowres.load(name)
        for test, lines in recipe.test_sets().items():
            golds = marked_docs(nlp, lines)
            outcomes = [
                (token._.restored_confidence, spelling_of(token._.restored) == spelling_of(right._.restored))
                for gold, doc in zip(golds, nlp.pipe(gold.text for gold in golds), strict=True)
                if len(gold) == len(doc)
                for right, token in zip(gold, doc, strict=True)
                if WORD.match(token.text)
            ]
            confidences, right = np.array(outcomes).T
            bands = np.digitize(confidences, [0.7, 0.9, 0.99])
            cells = [f"{confidences[bands == b].mean():.2f} / {right[bands == b].mean():.2f}" for b in range(4)]
            yield [f"{name}, {test}", *cells]


def _trained_and_baseline(lang: str, training: list[str], tests: list[list[str]]) -> list[tuple[float, float]]:
    """As `spacy-lowres train restorer` would, with no word lists."""
    docs = marked_docs(custom.blank(lang, Task.RESTORER), fit_to_learn_from(training)[0])
    nlp = custom.assemble(lang, Task.RESTORER, docs, None)
    custom.fit(nlp, docs)
    restore = find_restorer(nlp).restore
    return [
        (
            accuracy(confusions((line, restore(strip_marks(line))) for line in test)) or 0,
            accuracy(most_frequent_spelling(training, test)) or 0,
        )
        for test in tests
    ]


def _language_rows() -> Iterator[list]:
    for language, code in _LANGUAGES.items():
        tests = {language: flores(code, "devtest")}
        if code == "yor":
            careful = split_by_care(tests[language])[0]
            tests[f"{language}, the {len(careful)} carefully marked lines of {len(tests[language])}"] = careful
        scores = _trained_and_baseline("xx", flores(code), list(tests.values()))
        for name, (ours, baseline) in zip(tests, scores, strict=True):
            yield [name, percent(baseline), percent(ours), f"{100 * (ours - baseline) / (1 - baseline):.0f}%"]


def _curve_rows() -> Iterator[list]:
    import matplotlib.pyplot as plt

    verses = ki.bible()
    random.Random(0).shuffle(verses)
    ends = np.cumsum([len(verse.split()) for verse in verses]).searchsorted(_SIZES)
    tests = [list(map(orthography_of("ki").fold, lines)) for lines in ki.test_sets().values()]
    scores = 100 * np.array([_trained_and_baseline("ki", verses[: end + 1], tests) for end in ends])
    figure, axes = plt.subplots(1, 2, figsize=(9, 3.6), sharey=True, layout="constrained")
    for axis, title, points in zip(axes, ("Other Bible books", "News and travel"), scores.swapaxes(0, 1), strict=True):
        axis.semilogx(_SIZES, points[:, 0], "o-", label="grapheme_accenter")
        axis.semilogx(_SIZES, points[:, 1], "s--", color="grey", label="most frequent spelling")
        axis.set(title=title, xlabel="Words of Gĩkũyũ Bible text learned from")
        axis.grid(alpha=0.3)
    axes[0].set_ylabel("Word accuracy, %")
    axes[0].legend(loc="lower right")
    figure.savefig(_PLOT, dpi=100)
    for size, row in zip(_SIZES, scores, strict=True):
        yield [f"{size:,}", *(f"{score:.1f}" for score in row.ravel())]


def main(parts: list[str]) -> None:
    if "confidence" in parts:
        bands = ["Below 0.7", "0.7 to 0.9", "0.9 to 0.99", "From 0.99"]
        table("Mean confidence / share right", ["Test", *bands], _calibration_rows())
    if "languages" in parts:
        table("Other languages", ["Language", "Most frequent spelling", "Accenter", "Fewer errors"], _language_rows())
    if "curve" in parts:
        table("Learning curve", ["Words", "Bible", "Baseline", "FLORES", "Baseline"], _curve_rows())


if __name__ == "__main__":
    main(sys.argv[1:] or ["confidence", "languages", "curve"])
