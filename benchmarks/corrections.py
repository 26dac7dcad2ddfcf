"""Whether corrections stick, and what they cost: python -m benchmarks.corrections [CASE...] [SENTENCES...]."""

import random
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Token

import spacy_lowres
from benchmarks.tables import percent, table
from corpora.recipes import mi_tags
from corpora.recipes.el_treebanks import read_gdt
from corpora.recipes.mr import read_treebank
from corpora.recipes.nguni import read_part
from corpora.recipes.nguni_entities import iob_sentences
from corpora.recipes.nguni_labels import labelled_sentences
from corpora.recipes.texts import flores
from spacy_lowres.training.corrections import corrected
from spacy_lowres.training.evaluation import annotated, scores
from spacy_lowres.training.gold import Word, gold_doc

_SIZES = (5, 50, 500)
_Sentences = list[list[Word]]
#: What a word may be taught. Each is empty where the gold has none.
_FACTS: dict[str, Callable[[Token], object]] = {
    "tag": lambda token: token.tag_,
    "pos": lambda token: token.pos_,
    "case": lambda token: token.morph.get("Case", []),
    "lemma": lambda token: token.lemma_.lower(),
    "entity": lambda token: token.ent_iob_ + token.ent_type_,
    "morphemes": lambda token: [morpheme.lower() for morpheme in token._.canonical_morphemes],
    "labels": lambda token: token._.canonical_labels,
}


class _Case(NamedTuple):
    pipeline: str
    facts: str
    lessons: Callable[[Language], _Sentences]
    test: Callable[[Language], list[Doc]]


def _docs(nlp: Language, sentences: _Sentences) -> list[Doc]:
    return [gold_doc(nlp.vocab, words) for words in sentences]


def _made_up(nlp: Language, lines: list[str]) -> _Sentences:
    """For a pipeline that has learned all the gold there is: its own output, with a third of the rare words changed.

    Each takes the tags of another rare word, and a lemma that is a letter shorter.
    """
    sentences = [
        [Word(token.text, bool(token.whitespace_), token.tag_, token.pos_, token.lemma_) for token in doc]
        for doc in nlp.pipe(lines)
    ]
    counts = Counter(word.text.lower() for words in sentences for word in words)
    rare = [word for words in sentences for word in words if counts[word.text.lower()] == 1 and len(word.text) > 3]
    rng = random.Random(0)
    for word, other in zip(rare[::3], map(replace, rng.sample(rare, len(rare))), strict=False):
        word.tag, word.pos, word.lemma = other.tag, other.pos, word.lemma[:-1]
    return sentences


def _entities(part: str) -> _Sentences:
    return [
        [Word(word.text, entity="O" if "DATE" in word.entity else word.entity) for word in words]
        for words in iob_sentences("nguni-masakhaner", f"zul/{part}")
    ]


_CASES = {
    "el": _Case("el", "pos case lemma", lambda _: read_gdt("train"), lambda nlp: _docs(nlp, read_gdt("test"))),
    "mr": _Case(
        "mr", "tag pos lemma", lambda nlp: _made_up(nlp, flores("mar")), lambda nlp: _docs(nlp, read_treebank("-test"))
    ),
    "mi": _Case("mi", "tag lemma", lambda nlp: _made_up(nlp, flores("mri")), mi_tags.test_docs),
    "zu": _Case(
        "zu",
        "tag lemma morphemes labels",
        lambda _: read_part("zu", "TRAIN"),
        lambda nlp: _docs(nlp, read_part("zu", "TEST")),
    ),
    "stems": _Case(
        "zu", "pos lemma", lambda _: labelled_sentences("zu", "test"), lambda nlp: _docs(nlp, read_part("zu", "TEST"))
    ),
    "entities": _Case("zu", "entity", lambda _: _entities("train"), lambda nlp: _docs(nlp, _entities("dev"))),
}


def _as_taught(nlp: Language, docs: list[Doc], facts: str) -> dict[str, float]:
    right = defaultdict(list)
    for example in annotated(nlp, docs):
        for gold, found in zip(example.reference, example.predicted, strict=True):
            for name in facts.split():
                if taught := _FACTS[name](gold):
                    right[name].append(taught == _FACTS[name](found))
    return {name: sum(flags) / len(flags) for name, flags in right.items()}


def _test_scores(nlp: Language, docs: list[Doc]) -> dict[str, float]:
    """Not those on unknown words, which corrections make fewer."""
    found = scores(nlp, annotated(nlp, docs))
    return {name: score for name, score in found.items() if name.endswith(("_acc", "_f")) and "unknown" not in name}


def _rows(name: str, sizes: list[int]) -> Iterator[list]:
    case = _CASES[name]
    nlp = spacy_lowres.load(case.pipeline)
    lessons, test = _docs(nlp, case.lessons(nlp)[: max(sizes)]), case.test(nlp)
    before = _test_scores(nlp, test)
    for size in sizes:
        start = time.process_time()
        taught = corrected(case.pipeline, lessons[:size])
        seconds = time.process_time() - start
        assert taught.pipe_names == nlp.pipe_names
        old, new = (_as_taught(one, lessons[:size], case.facts) for one in (nlp, taught))
        changes = {key: 100 * (score - before[key]) for key, score in _test_scores(taught, test).items()}
        yield [
            name,
            len(lessons[:size]),
            ", ".join(f"{fact} {percent(old[fact])} to {percent(new[fact])}" for fact in old),
            ", ".join(f"{key} {change:+.2f}" for key, change in changes.items()),
            f"{seconds:.1f} s",
        ]


def main(*arguments: str) -> None:
    sizes = [int(size) for size in arguments if size.isdigit()] or list(_SIZES)
    names = [name for name in arguments if not name.isdigit()] or _CASES
    header = ["Case", "Sentences", "As taught, before and after", "Change in test scores", "Processor time"]
    table("Corrections", header, (row for name in names for row in _rows(name, sizes)))


if __name__ == "__main__":
    main(*sys.argv[1:])
