"""Four CRFs: edit labels on letters, labels on canonical morphemes, tags and entities."""

from collections import Counter
from collections.abc import Callable, Sequence
from os.path import commonprefix
from pathlib import Path

from spacy.tokens import Doc, Token
from spacy.training import biluo_tags_to_spans, iob_to_biluo

from benchmarks.peers import crf, tagger
from corpora.recipes.nguni import read_part
from spacy_lowres.morphology.parses import AND, gold_parse
from spacy_lowres.morphology.segmenter import Analysis

_EDITS = 50
_INSIDE, _PLAIN_END = "inside", "0 "
_RUNS = [(start, start + size) for size in (1, 2, 3, 4) for start in range(-size, 2)]


def _letter_features(word: str) -> list[list[str]]:
    padded = f"<<<<{word}>>>>>"
    return [
        [f"p={word[: place + 1]}", f"s={word[place + 1 :]}"]
        + [f"{start}={padded[place + 4 + start : place + 4 + end]}" for start, end in _RUNS]
        for place in range(len(word))
    ]


def _letter_labels(word: str, canonical: tuple[str, ...]) -> list[str]:
    """A morpheme's last letter says how many letters to take off, and what to add."""
    parse = gold_parse(word, Analysis(canonical_morphemes=canonical), 0)
    labels = []
    for piece, source in zip(parse.pieces, parse.sources, strict=True):
        kept = len(commonprefix([piece, source]))  # noqa: RUF071
        labels += [_INSIDE] * (len(piece) - 1) + [f"{len(piece) - kept} {source[kept:]}"]
    return labels


def _canonical(word: str, labels: list[str]) -> list[str]:
    morphemes, start = [], 0
    for end, label in enumerate([*labels[:-1], _PLAIN_END if labels[-1] == _INSIDE else labels[-1]], 1):
        if label != _INSIDE:
            removed, _, added = label.partition(" ")
            morphemes += (word[start : end - int(removed)] + added).split(AND)
            start = end
    return morphemes


def _morpheme_features(words: Sequence[Sequence[str]], place: int) -> list[list[str]]:
    parts = ["<", *words[place], ">"]
    before = "-".join(words[place - 1][:-1]) if place else "<"
    stem = max(words[place], key=len)
    return [
        [
            *(f"m={part}", f"-1={parts[number]}|{part}", f"+1={part}|{parts[number + 2]}", f"stem={part}|{stem}"),
            *(f"n={number}", f"r={len(parts) - number}", f"s={part[-2:]}", f"before={part}|{before}"),
        ]
        for number, part in enumerate(words[place])
    ]


def _tag_features(words: list[str]) -> list[list[str]]:
    """Prefixes pile up, so these reach further into the word than the plain tagger's, and into its neighbours."""
    lower = ["<", *map(str.lower, words), ">"]
    return [
        row
        + [f"p{size}={word[:size]}" for size in (5, 6, 7, 8)]
        + [word[start : start + size] for size in (3, 4, 5) for start in range(1, len(word) - size + 1)]
        + [f"{size}{side[:size]}|{word[:2]}" for size in (2, 3) for side in (f"-{before}", f"+{after}")]
        + [f"-p={before[:3]}", f"+p={after[:3]}", f"ends={word[:3]}|{word[-1]}"]
        for row, before, word, after in zip(tagger.features(words), lower, lower[1:], lower[2:], strict=False)
    ]


def train(name: str, docs: list[Doc], folder: Path) -> None:
    _add_extensions()
    named = [doc for doc in docs if doc.has_annotation("ENT_IOB", require_complete=True)]
    iob = ([f"{token.ent_iob_}-{token.ent_type_}".rstrip("-") for token in doc] for doc in named)
    crf.fit(
        zip((tagger.features([token.text for token in doc]) for doc in named), iob, strict=True), folder / "entities"
    )
    docs = [doc for doc in docs if all(token._.canonical_morphemes for token in doc)]
    words = {token.lower_: token._.canonical_morphemes for doc in docs for token in doc}
    edits = {word: _letter_labels(word, canonical) for word, canonical in words.items()}
    common = dict(Counter(label for labels in edits.values() for label in labels).most_common(_EDITS))
    spelt = ((word, [label if label in common else _PLAIN_END for label in labels]) for word, labels in edits.items())
    crf.fit(((_letter_features(word), labels) for word, labels in spelt), folder / "segmenter")

    morphemes = [[[part.lower() for part in token._.canonical_morphemes] for token in doc] for doc in docs]
    labels = [[token._.canonical_labels for token in doc] for doc in docs]
    crf.fit(
        (
            (_morpheme_features(parts, place), list(gold))
            for parts, sentence in zip(morphemes, labels, strict=True)
            for place, gold in enumerate(sentence)
        ),
        folder / "labeler",
    )
    # As published: the test file has the slips that our recipe mends in the training file.
    tagged = read_part(name, "TRAIN")
    crf.fit(((_tag_features([w.text for w in words]), [w.tag for w in words]) for words in tagged), folder / "tagger")


def annotator(name: str, folder: Path) -> Callable[[Doc], None]:
    _add_extensions()
    models = ("segmenter", "labeler", "tagger", "entities")
    segmenter, labeler, word_tagger, entities = (crf.load(folder / model) for model in models)

    def annotate(doc: Doc) -> None:
        words = [token.text for token in doc]
        morphemes = [_canonical(word, segmenter.tag(_letter_features(word))) for word in map(str.lower, words)]
        labels = [labeler.tag(_morpheme_features(morphemes, place)) for place in range(len(words))]
        tags = word_tagger.tag(_tag_features(words))
        for token, parts, found, tag in zip(doc, morphemes, labels, tags, strict=True):
            token._.canonical_morphemes, token._.canonical_labels, token.tag_ = parts, found, tag
        doc.ents = biluo_tags_to_spans(doc, iob_to_biluo(entities.tag(tagger.features(words))))

    return annotate


def _add_extensions() -> None:
    for extension in ("canonical_morphemes", "canonical_labels"):
        Token.set_extension(extension, default=(), force=True)
