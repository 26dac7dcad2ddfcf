"""A restorer: one CRF picks the rank of a known word's spelling, and another marks the letters of unknown words."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

from spacy.tokens import Doc, Token

from benchmarks.peers import crf
from spacy_lowres.diacritics.marks import spelling_of, strip_marks
from spacy_lowres.pipeline.extensions import extension_key

_MOST_SPELLINGS = 4


def _word_features(words: list[str]) -> list[list[str]]:
    padded = ["<", "<", *words, ">", ">"]
    rows = []
    for place in range(len(words)):
        far_before, before, word, after, far_after = padded[place : place + 5]
        rows.append(
            [
                *(word, f"{word} -1={before}", f"{word} +1={after}", f"{word} -2={far_before}"),
                *(f"{word} +2={far_after}", f"{word} -12={far_before} {before}", f"{word} +12={after} {far_after}"),
                *(f"{word} -+={before} {after}", f"{word} -1s={before[-3:]}", f"{word} +1s={after[-3:]}"),
            ]
        )
    return rows


def _letter_features(word: str) -> list[list[str]]:
    padded = f"<<<<{word}>>>>"
    spans = [(left, right) for left in range(5) for right in range(1, 6) if left + right <= 6]
    return [[f"{left}{padded[at - left : at + right]}" for left, right in spans] for at in range(4, len(word) + 4)]


def train(name: str, docs: list[Doc], folder: Path) -> None:
    golds = ([doc.user_data.get(extension_key("restored", token.idx), "") for token in doc] for doc in docs)
    sentences = [list(map(spelling_of, gold)) for gold in golds if all(gold)]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for spelling in sentence:
            counts[strip_marks(spelling)][spelling] += 1
    ranked = {word: [spelling for spelling, _ in seen.most_common()] for word, seen in counts.items()}
    (folder / "spellings.json").write_text(json.dumps(ranked))

    def rank(spelling: str) -> str:
        return str(min(ranked[strip_marks(spelling)].index(spelling), _MOST_SPELLINGS - 1))

    crf.fit(((_word_features(list(map(strip_marks, s))), list(map(rank, s))) for s in sentences), folder / "words")
    crf.fit(
        (
            (_letter_features(word), ["=" if new == old else new for old, new in zip(word, best, strict=True)])
            for word, (best, *_) in ranked.items()
            if word.isalpha() and len(best) == len(word)
        ),
        folder / "letters",
    )


def annotator(name: str, folder: Path) -> Callable[[Doc], None]:
    ranked = json.loads((folder / "spellings.json").read_text())
    by_word, by_letter = crf.load(folder / "words"), crf.load(folder / "letters")
    Token.set_extension("peer_restored", default="", force=True)

    def annotate(doc: Doc) -> None:
        words = [token.lower_ for token in doc]
        for token, word, rank in zip(doc, words, by_word.tag(_word_features(words)), strict=True):
            if spellings := ranked.get(word):
                spelling = spellings[min(int(rank), len(spellings) - 1)]
            else:
                labels = by_letter.tag(_letter_features(word))
                spelling = "".join(old if new == "=" else new for old, new in zip(word, labels, strict=True))
            token._.peer_restored = spelling.title() if token.is_title else spelling

    return annotate
