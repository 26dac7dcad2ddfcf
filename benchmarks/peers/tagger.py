"""A tagger on words, affixes and neighbours. For Greek its label is the part of speech with the case."""

from collections.abc import Callable
from pathlib import Path

from spacy.tokens import Doc, Token

from benchmarks.peers import crf


def features(words: list[str]) -> list[list[str]]:
    lower = ["<", "<", *(word.lower() for word in words), ">", ">"]
    rows = []
    for place, written in enumerate(words):
        far_before, before, word, after, far_after = lower[place : place + 5]
        rows.append(
            [
                *(f"w={word}", f"p1={word[:1]}", f"p2={word[:2]}", f"p3={word[:3]}", f"p4={word[:4]}"),
                *(f"s1={word[-1:]}", f"s2={word[-2:]}", f"s3={word[-3:]}", f"s4={word[-4:]}", f"s5={word[-5:]}"),
                *(f"t={written.istitle()}", f"d={word.isdigit()}", f"-1={before}", f"+1={after}"),
                *(f"-2={far_before}", f"+2={far_after}", f"-1s={before[-2:]}", f"+1s={after[-2:]}"),
            ]
        )
    return rows


def _label(name: str, token: Token) -> str:
    return f"{token.pos_}|{''.join(token.morph.get('Case'))}" if name == "el" else token.tag_


def train(name: str, docs: list[Doc], folder: Path) -> None:
    labelled = (doc for doc in docs if doc.has_annotation("POS", require_complete=True))
    crf.fit(
        ((features([token.text for token in doc]), [_label(name, token) for token in doc]) for doc in labelled),
        folder / "tagger",
    )


def annotator(name: str, folder: Path) -> Callable[[Doc], None]:
    tagger = crf.load(folder / "tagger")

    def annotate(doc: Doc) -> None:
        for token, label in zip(doc, tagger.tag(features([token.text for token in doc])), strict=True):
            if name == "el":
                token.pos_, case = label.split("|")
                if case:
                    token.set_morph(f"Case={case}")
            else:
                token.tag_ = label

    return annotate
