"""Koleva: the taggers on Ukwabelana, with the test's words in the segmenter's training data and without."""

import spacy
from spacy.training import Example
from spacy.vocab import Vocab

from benchmarks.papers.experiment import (
    DEFAULT,
    Tables,
    continued,
    examples,
    mean_percent,
    published,
    shuffled,
    significance,
    through,
    token_pairs,
    trained,
    unconfigured,
)
from benchmarks.papers.ukwabelana import analysed_words, tagged_sentences
from spacy_lowres.papers.koleva_tagger import SYSTEMS
from spacy_lowres.training.cross_validation import splits

_SEGMENTER, _TAGGER = "morpheme_segmenter", "lowres_tagger"
_TRAINING_SHARE = 0.6
_PAPER = dict(
    zip(SYSTEMS, [23.42, 69.5, 80.98, 88.73, 90.96, 89.8, 92.31, 91.13, 64.8, 64.08, 63.29, 62.79, None], strict=True)
)


def run() -> Tables:
    vocab, words, sentences = spacy.blank("zu").vocab, analysed_words(), shuffled(tagged_sentences())
    cut = int(len(sentences) * _TRAINING_SHARE)
    train, test = examples(vocab, sentences[:cut]), examples(vocab, sentences[cut:])
    in_train, in_test = ({word.text for words in part for word in words} for part in (sentences[:cut], sentences[cut:]))
    columns = [
        _tag(vocab, examples(vocab, ([entry] for entries in kept for entry in entries)), train, test)
        for kept in (
            words,
            [entries for entries in words if entries[0].text in in_train or entries[0].text not in in_test],
        )
    ]
    rows = [[name, _PAPER.get(name), *(_accuracy(column[name]) for column in columns)] for name in columns[0]]
    pairs = [("Foxtrot-Annie", "Delta-Bobbie"), ("Delta-Annie", "Substrings"), (DEFAULT, "Foxtrot-Annie")]
    tests = [
        [
            f"{first} against {second}",
            *(significance(_tenths(column[first]), _tenths(column[second])) for column in columns),
        ]
        for first, second in pairs
    ]
    return {
        "koleva-tags": [["System", "Paper", "With overlap", "Without"], *rows],
        "koleva-tests": [["Over ten parts of the test", "With overlap", "Without"], *tests],
    }


def _tag(vocab: Vocab, word_list: list[Example], train: list[Example], test: list[Example]) -> dict[str, list[Example]]:
    """The test as each system tags it. Hers share one segmenter, which learns from the word list."""
    segmenter = trained(published("koleva_tagger", vocab, _SEGMENTER), word_list)
    segmented_train, segmented_test = through(segmenter, train), through(segmenter, test)
    taggers = {name: published("koleva_tagger", vocab, _TAGGER, features=name) for name in SYSTEMS}
    taggers["HMM"] = published("koleva_hmm", vocab, _TAGGER)
    tagged = {name: continued(trained(nlp, segmented_train), segmented_test) for name, nlp in taggers.items()}
    return {**tagged, DEFAULT: through(trained(unconfigured(vocab, _SEGMENTER, _TAGGER), word_list + train), test)}


def _accuracy(done: list[Example]) -> float:
    return mean_percent(gold.tag == found.tag for gold, found in token_pairs(done))


def _tenths(done: list[Example]) -> list[float]:
    return [_accuracy(part) for _, part in splits(done)]
