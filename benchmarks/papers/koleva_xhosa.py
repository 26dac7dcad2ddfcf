"""Koleva: three routes from Zulu to Xhosa. No route sees a Xhosa label before the test."""

import spacy
from spacy.language import Language
from spacy.training import Example

import spacy_lowres
from benchmarks.papers.experiment import (
    DEFAULT,
    Tables,
    continued,
    examples,
    mean_percent,
    published,
    through,
    token_pairs,
    trained,
    unconfigured,
)
from benchmarks.papers.ukwabelana import analysed_words
from corpora.recipes.nguni import read_part
from corpora.recipes.texts import words_in
from corpora.sources import source
from spacy_lowres.morphology.noun_classes import without_class
from spacy_lowres.training.gold import Word

_SEGMENTER, _TAGGER = "morpheme_segmenter", "lowres_tagger"
_RAW_WORDS = 20_000
_CONFIDENT_SHARE = 0.5


def run() -> Tables:
    vocab = spacy.blank("zu").vocab
    train, *tests = (
        examples(
            vocab, ([Word(word.text, tag=without_class(word.tag)) for word in words] for words in read_part(*part))
        )
        for part in (("zu", "TRAIN"), ("zu", "TEST"), ("xh", "TEST"))
    )
    word_list = examples(vocab, ([entry] for entries in analysed_words() for entry in entries))
    direct = trained(published("koleva_morphemes", vocab, _SEGMENTER, label_set="none"), word_list)
    adapted = trained(
        published("koleva_morphemes", vocab, _SEGMENTER, label_set="none"), word_list + _confident(direct)
    )
    routes = {
        "Direct use": (direct, {}),
        "Self-trained detector": (adapted, {}),
        "Biased toward Xhosa": (direct, {"target_words": _raw_words("xho")}),
    }
    rows = []
    for name, (segmenter, resources) in routes.items():
        tagger = published("koleva_tagger", vocab, _TAGGER)
        tagger.config["paths"]["resources"] = resources
        trained(tagger, through(segmenter, train))
        rows.append([name, *(_accuracy(continued(tagger, through(segmenter, test))) for test in tests)])
    ours = {
        f"{DEFAULT} tagger, with no segmenter": trained(unconfigured(vocab, _TAGGER), train),
        "The bundled `zu`, which also learned SADiLaR's morphemes": spacy_lowres.load("zu", vocab=vocab),
    }
    rows += [[name, *(_accuracy(through(nlp, test)) for test in tests)] for name, nlp in ours.items()]
    return {"koleva-xhosa": [["Route", "Zulu", "Xhosa"], *rows]}


def _raw_words(language: str) -> list[str]:
    """The words of government text, as the tests are, the commonest first."""
    return [word for word, _ in words_in([source("nguni-nchlt-raw").text(f"_{language}")]).most_common()]


def _confident(nlp: Language) -> list[Example]:
    """The detector's surest analyses of new Zulu words, as if they were gold."""
    learner, words = nlp.get_pipe(_SEGMENTER).learner, _raw_words("zul")[:_RAW_WORDS]
    new = [word for word, is_known in zip(words, learner.knows(words), strict=True) if not is_known]
    surest = sorted(learner.detect(new), key=lambda found: -found[1])[: int(len(new) * _CONFIDENT_SHARE)]
    return examples(nlp.vocab, ([Word("".join(parts), extensions={"morphemes": parts})] for parts, _ in surest))


def _accuracy(done: list[Example]) -> float:
    return mean_percent(gold.tag_ == without_class(found.tag_) for gold, found in token_pairs(done))
