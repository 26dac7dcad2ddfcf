"""An analysed text as a linguist's gloss: each word above its morphemes, their labels, and its tags."""

from dataclasses import dataclass
from html import escape
from typing import Any

from spacy.tokens import Doc

from spacy_lowres.pipeline.records import token_records

# Colours come from the surrounding page, so the gloss suits light and dark notebooks alike.
STYLE = """
.lowres-gloss ol { display: flex; flex-wrap: wrap; gap: 1.1em 1.3em; margin: 0; padding: .9em 0; list-style: none }
.lowres-gloss ol + ol { border-top: 1px solid #8886 }
.lowres-gloss li { margin: 0; max-width: 100% }
.lowres-gloss li > span { display: block; min-height: 1.5em; line-height: 1.5; overflow-wrap: anywhere }
.lowres-gloss .text { font-size: 1.1em; font-weight: 600 }
.lowres-gloss .restored, .lowres-gloss .morphemes, .lowres-gloss .canonical_morphemes { font-style: italic }
.lowres-gloss .morpheme_labels, .lowres-gloss .canonical_labels, .lowres-gloss .tag, .lowres-gloss .pos,
.lowres-gloss .case, .lowres-gloss .noun_class { font-size: .85em }
.lowres-gloss .description, .lowres-gloss .morph { max-width: 11em; font-size: .8em; opacity: .8 }
.lowres-gloss small { display: inline-block; width: 1px; height: 1px; margin-left: -1px; overflow: hidden; opacity: 0 }
"""

# Top to bottom, with the name that a pointer shows and a screen reader says.
_TIERS = {
    "text": "word",
    "restored": "restored",
    "morphemes": "morphemes",
    "morpheme_labels": "morpheme labels",
    "canonical_morphemes": "canonical morphemes",
    "canonical_labels": "canonical labels",
    "tag": "tag",
    "pos": "part of speech",
    "case": "case",
    "noun_class": "noun class",
    "description": "description",
    "morph": "features",
}
_REPEATS = {"restored": "text", "pos": "tag", "canonical_labels": "morpheme_labels"}


@dataclass(frozen=True)
class Gloss:
    #: The records of each sentence's words.
    sentences: list[list[dict[str, Any]]]

    def html(self) -> str:
        """The markup alone, for a page that already has `STYLE`."""
        return f'<div class="lowres-gloss">{"".join(map(_sentence, self.sentences))}</div>'

    def _repr_html_(self) -> str:
        return f"<style>{STYLE}</style>{self.html()}"


def gloss(doc: Doc) -> Gloss:
    return Gloss(token_records(doc))


def _sentence(words: list[dict[str, Any]]) -> str:
    """All words get the same tiers, so that they line up. A tier is left out if it says nothing new."""
    tiers = [
        tier for tier in _TIERS if any(word.get(tier) not in (None, word.get(_REPEATS.get(tier, ""))) for word in words)
    ]
    if "description" in tiers and "morph" in tiers:
        tiers.remove("morph")
    items = ("".join(_tier(tier, word.get(tier, "")) for tier in tiers) for word in words)
    return f"<ol>{''.join(f'<li>{item}</li>' for item in items)}</ol>"


def _tier(tier: str, value: Any) -> str:
    if not value:
        return f'<span class="{tier}"></span>'
    text = value if isinstance(value, str) else "-".join(value)
    text = {"morph": text.replace("|", " "), "noun_class": f"class {text}"}.get(tier, text)
    spoken = "" if tier in ("text", "noun_class") else f"<small>{_TIERS[tier]}: </small>"
    return f'<span class="{tier}" title="{_TIERS[tier]}">{spoken}{escape(text)}</span>'
