"""Koleva: the morpheme detector and labeler, and where the labeler errs."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

import numpy as np
import spacy
from spacy.language import Language
from spacy.training import Example

from benchmarks.papers.experiment import (
    DEFAULT,
    Tables,
    examples,
    mean_percent,
    percent,
    published,
    shuffled,
    through,
    trained,
    unconfigured,
)
from benchmarks.papers.ukwabelana import analysed_words
from spacy_lowres.papers.koleva_segmenter import conflated
from spacy_lowres.training.cross_validation import cross_validate, splits

_SEGMENTER = "morpheme_segmenter"
_SHOWN_ERRORS = 6
#: A morpheme, its gold label and the one that it was given.
Outcome = tuple[str, str, str]


def run() -> Tables:
    vocab, words = spacy.blank("zu").vocab, analysed_words()
    by_entry = examples(vocab, shuffled([entry] for entries in words for entry in entries))
    by_word = examples(vocab, shuffled(entries[:1] for entries in words))
    detector = published("koleva_morphemes", vocab, _SEGMENTER, label_set="none")
    ten_folds = mean_percent(fold["morpheme_span_f"] for fold in cross_validate(detector, by_entry))

    hers = {
        name: published("koleva_morphemes", vocab, _SEGMENTER, label_set=name) for name in ("original", "conflated")
    }
    as_published = [
        fmean(_accuracy(_labelled(trained(nlp, train), test), name) for train, test in splits(by_entry))
        for name, nlp in hers.items()
    ]

    train, test = next(splits(by_word))
    ours = trained(unconfigured(vocab, _SEGMENTER), train)
    outcomes = {name: _labelled(trained(nlp, train), test) for name, nlp in hers.items()}
    our_outcomes = _labelled(ours, test)
    spans = [percent(nlp, through(nlp, test), "morpheme_span_f") for nlp in (hers["original"], ours)]
    labels = [
        [f"Labeler, {name} labels", paper, here, _accuracy(outcomes[name], name), _accuracy(our_outcomes, name)]
        for name, paper, here in zip(hers, (82.55, 88.48), as_published, strict=True)
    ]
    errors = [(morpheme, gold, found) for morpheme, gold, found in outcomes["original"] if gold != found]
    by_morpheme = Counter(morpheme for morpheme, _, _ in errors).most_common(_SHOWN_ERRORS)
    by_label = Counter(f"{gold} as {found}" for _, gold, found in errors).most_common(_SHOWN_ERRORS)
    return {
        "koleva-morphemes": [
            ["Model", "Paper", "Her set-up", "Unseen words", f"{DEFAULT}, unseen words"],
            ["Detector, F", 81.27, ten_folds, *spans],
            *labels,
        ],
        "koleva-errors": [
            ["Morpheme", "Errors", "Label", "Errors"],
            *([*first, *second] for first, second in zip(by_morpheme, by_label, strict=True)),
        ],
    }


def _labelled(nlp: Language, test: Sequence[Example]) -> list[Outcome]:
    """Each gold morpheme, as the segmenter labels it when it is given the right cuts."""
    tokens = [example.reference[0] for example in test]
    words, morphemes = [token.text for token in tokens], [token._.morphemes for token in tokens]
    found = nlp.get_pipe(_SEGMENTER).learner.label(words, morphemes, np.ones(len(words), np.int64))
    return [
        outcome
        for token, labels in zip(tokens, found, strict=True)
        for outcome in zip(token._.morphemes, token._.morpheme_labels, labels, strict=True)
    ]


def _accuracy(outcomes: list[Outcome], label_set: str) -> float:
    read = conflated if label_set == "conflated" else str
    return mean_percent(read(gold) == read(found) for _, gold, found in outcomes)
