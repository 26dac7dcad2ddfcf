"""Singh: the four taggers on Marathi, with and without suffixes, beside NLTK's TnT."""

import spacy
from nltk.tag import AffixTagger, DefaultTagger
from nltk.tag.tnt import TnT
from spacy.language import Language
from spacy.training import Example

from benchmarks.papers.experiment import DEFAULT, Tables, default, examples, mean_percent, published
from corpora.recipes.mr import read_treebank
from spacy_lowres.training.cross_validation import train_and_score
from spacy_lowres.training.gold import Word

_TAGGER = "lowres_tagger"
_PAPER = {"Unigram": 77.38, "Bigram": 90.30, "Trigram": 91.46, "HMM": 93.82}


def run() -> Tables:
    vocab, parts = spacy.blank("mr").vocab, [read_treebank(part) for part in ("-dev", "-test")]
    train, test = (examples(vocab, part) for part in parts)
    rows = []
    for name, paper in _PAPER.items():
        plain, guessing = (
            _accuracies(published("singh_hmm", vocab, _TAGGER, model=name.lower(), unknown=unknown), train, test)
            for unknown in ("nothing", "suffix")
        )
        rows.append([name, paper, plain[0], *guessing])
    rows.append(["NLTK's TnT", None, None, *_tnt(*parts)])
    rows.append([DEFAULT, None, None, *_accuracies(default("mr", vocab, _TAGGER), train, test)])
    return {"singh": [["Tagger", "Paper", "Without suffixes", "Here", "Here, unknown words"], *rows]}


def _accuracies(nlp: Language, train: list[Example], test: list[Example]) -> list[float]:
    found = train_and_score(nlp, train, test)
    return [100 * found["tag_acc"], 100 * found["tag_unknown_acc"]]


def _tnt(*parts: list[list[Word]]) -> list[float]:
    train, test = ([[(word.text, word.tag) for word in words if word.tag] for words in part] for part in parts)
    guesser = DefaultTagger("NN")
    for length in (1, 2, 3):
        guesser = AffixTagger(train, affix_length=-length, backoff=guesser)
    tagger = TnT(unk=guesser, Trained=True, N=100)
    tagger.train(train)
    pairs = [pair for gold in test for pair in zip(gold, tagger.tag([word for word, _ in gold]), strict=True)]
    known = {word for sentence in train for word, _ in sentence}
    return [
        mean_percent(gold == found for gold, found in pairs),
        mean_percent(gold == found for gold, found in pairs if gold[0] not in known),
    ]
