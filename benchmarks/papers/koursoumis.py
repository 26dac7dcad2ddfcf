"""Koursoumis: every learner in every window on the Greek Dependency Treebank, from gold and predicted annotation."""

from collections import defaultdict
from itertools import islice, product

import spacy
from spacy.training import Example

from benchmarks.papers.experiment import (
    DEFAULT,
    Tables,
    continued,
    default,
    examples,
    published,
    through,
    token_pairs,
    trained,
)
from corpora.recipes.el_treebanks import read_gdt
from spacy_lowres.pipeline.case_tagger import case_scores
from spacy_lowres.training.cross_validation import splits

_TAGGER = "case_tagger"
_FOLDS_TESTED = 2
_WINDOWS = {"(-2,+2)": (2, 2), "(-1,+1)": (1, 1), "(-2,0)": (2, 0), "(-1,0)": (1, 0)}
_LEARNERS = {
    "Naive Bayes": {"classifier": "bayes"},
    "1 nearest neighbour": {"classifier": "neighbours", "k": 1},
    "7 nearest neighbours": {"classifier": "neighbours"},
    "Tree, unpruned": {"classifier": "tree"},
    "Tree, pruned": {"classifier": "pruned_tree"},
    "Stacking": {"classifier": "stacking"},
    "Bagging": {"classifier": "bagging"},
    "AdaBoost": {"classifier": "boosting"},
}
_GOLD, _PREDICTED = "gold", "predicted"


def run() -> Tables:
    vocab = spacy.blank("el").vocab
    # GDT's test file is kept for the scores of the bundled pipeline.
    corpus = examples(vocab, read_gdt("train") + read_gdt("dev"))
    ours: list[tuple[str, str]] = []
    pairs: dict[tuple[str, str, str], list[tuple[str, str]]] = defaultdict(list)
    rankings = {}
    for train, test in islice(splits(corpus), _FOLDS_TESTED):
        inputs = {
            _GOLD: [Example(example.reference, example.reference) for example in test],
            _PREDICTED: through(trained(default("el_gdt", vocab), train), test),
        }
        ours += _cases(inputs[_PREDICTED])
        for (learner, settings), (window, (before, after)) in product(_LEARNERS.items(), _WINDOWS.items()):
            nlp = trained(published("koursoumis_tree", vocab, _TAGGER, before=before, after=after, **settings), train)
            rankings[window] = nlp.get_pipe(_TAGGER).learner.ranking
            for kind, given in inputs.items():
                pairs[learner, window, kind] += _cases(continued(nlp, given))

    results = {key: case_scores(found) for key, found in pairs.items()}
    tables: Tables = {
        f"koursoumis-{kind}": [["Learner", *_WINDOWS]]
        + [
            [learner, *(100 * results[learner, window, kind]["case_acc"] for window in _WINDOWS)]
            for learner in _LEARNERS
        ]
        for kind in (_GOLD, _PREDICTED)
    }
    best = [
        max((key for key in results if key[2] == kind), key=lambda key: results[key]["case_acc"]) for kind in inputs
    ]
    columns = {", ".join(key): results[key] for key in best} | {DEFAULT: case_scores(ours)}
    tables["koursoumis-cases"] = [["Precision / recall", "Words", *columns]]
    for case in sorted({gold for gold, _ in ours if gold}):
        found = [column["case_per_type"][case] for column in columns.values()]
        cells = [f"{100 * score['p']:.1f} / {100 * score['r']:.1f}" for score in found]
        tables["koursoumis-cases"].append([case, sum(gold == case for gold, _ in ours), *cells])
    accuracies = [f"{100 * column['case_acc']:.2f}" for column in columns.values()]
    tables["koursoumis-cases"].append(["Accuracy", sum(bool(gold) for gold, _ in ours), *accuracies])
    ranking = [[name, 100 * ratio] for name, ratio in rankings["(-2,+2)"].items()]
    return {**tables, "koursoumis-ranking": [["Feature", "Gain ratio"], *ranking]}


def _cases(done: list[Example]) -> list[tuple[str, str]]:
    return [("".join(gold.morph.get("Case", [])), found._.case) for gold, found in token_pairs(done)]
