"""An analysed text as a linguist's gloss: each word above its morphemes, their labels, and its tags."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from io import StringIO
from itertools import zip_longest
from typing import Any

from rich.cells import cell_len, set_cell_size
from spacy.glossary import GLOSSARY
from spacy.tokens import Doc

from spacy_lowres.glossary import meanings
from spacy_lowres.glossing import leipzig
from spacy_lowres.pipeline.records import DOUBTFUL, Record, token_records

# Colours come from the surrounding page, so the gloss suits light and dark notebooks alike.
STYLE = """
.lowres-gloss .sentence { padding: .5em 0 }
.lowres-gloss .sentence + .sentence { border-top: 1px solid #8886 }
.lowres-gloss .line { margin: .5em 0 1em; overflow-x: auto }
.lowres-gloss table { margin: 0; border-collapse: collapse; table-layout: auto; font-size: 1em }
.lowres-gloss th, .lowres-gloss td { padding: .2em 1.4em .2em 0; text-align: left; vertical-align: baseline }
.lowres-gloss th { width: 6.5em; padding-right: .8em; font-weight: 400 }
.lowres-gloss th, .lowres-gloss small, .lowres-gloss dl { font-size: .8em; line-height: 1.35; opacity: .8 }
.lowres-gloss small { display: block; max-width: 12em }
.lowres-gloss .text td { font-size: 1.1em; font-weight: 600; white-space: nowrap }
.lowres-gloss .parts { display: inline-flex; gap: .2em; white-space: nowrap }
.lowres-gloss .parts > span { padding: 0 .3em; border-radius: .25em; background: #8882 }
.lowres-gloss abbr { text-decoration: none }
.lowres-gloss .doubtful { text-decoration: underline wavy #b8860b; text-underline-offset: .25em }
.lowres-gloss dl { columns: 22em; margin: 0 0 .5em }
.lowres-gloss dl div { display: flex; gap: .5em; break-inside: avoid }
.lowres-gloss dt, .lowres-gloss dd { float: none; width: auto; margin: 0; padding: 0 }
.lowres-gloss dt { font-weight: 600 }
"""

# Top to bottom, with their names.
_ROWS = {
    "text": "word",
    "restored": "restored",
    "morphemes": "morphemes",
    "morpheme_labels": "labels",
    "canonical_morphemes": "underlying forms",
    "canonical_labels": "underlying labels",
    "lemma": "lemma",
    "tag": "tag",
    "pos": "part of speech",
    "noun_class": "noun class",
    "case": "case",
    "morph": "features",
    "entity": "entity",
    "confidence": "doubt",
}
_LABELS = {"morphemes": "morpheme_labels", "canonical_morphemes": "canonical_labels"}
# A row is left out where it only repeats another.
_REPEATS = {"restored": "text", "pos": "tag"}
_ENTITIES = {"PER": "person", "ORG": "organisation", "LOC": "place"}
# As far as a meaning runs before it wraps, in characters.
_MEANING_WIDTH = 16


@dataclass(frozen=True)
class Gloss:
    #: The records of each sentence's words.
    sentences: list[list[Record]]
    lang: str = ""

    def html(self, width: int = 90) -> str:
        """The markup alone, for a page that has `STYLE`. A sentence is cut into lines of about `width` characters."""
        return f'<div class="lowres-gloss">{"".join(self._sentence(words, width) for words in self.sentences)}</div>'

    def text(self, width: int = 100) -> str:
        """Aligned by spaces, for a font of fixed width."""
        blocks = []
        for words in self.sentences:
            rows = _rows(words)
            columns = [[_plain(word, row) for row in rows] for word in words]
            for line in _lines(columns, [_widest(column) + 2 for column in columns], width):
                padded = [
                    [set_cell_size(cell, _widest(column)) for cell in column]
                    for column in ([_ROWS[row] for row in rows], *line)
                ]
                blocks.append("".join("  ".join(cells).rstrip() + "\n" for cells in zip(*padded, strict=True)))
        return "\n".join(blocks)

    def table(self) -> str:
        """A word a line under a header, with tabs between the cells, for a spreadsheet."""
        rows = _rows([word for words in self.sentences for word in words])
        writer = csv.writer(table := StringIO(), "excel-tab", lineterminator="\n")
        writer.writerow(["sentence", *(_ROWS[row] for row in rows)])
        for number, words in enumerate(self.sentences, 1):
            writer.writerows([number, *(_no_formula(_plain(word, row)) for row in rows)] for word in words)
        return table.getvalue()

    def _repr_html_(self) -> str:
        return f"<style>{STYLE}</style>{self.html()}"

    def _sentence(self, words: list[Record], width: int) -> str:
        lines = "".join(map(self._line, _lines(words, list(map(self._width, words)), width)))
        labels = (label for word in words for row in _LABELS.values() for label in word.get(row, ()))
        key = "".join(
            f"<div><dt>{escape(label)}</dt><dd>{escape(meaning)}</dd></div>"
            for label in dict.fromkeys(labels)
            if (meaning := meanings(self.lang).get(label))
        )
        return f'<div class="sentence">{lines}{key and f"<dl lang=en>{key}</dl>"}</div>'

    def _width(self, word: Record) -> int:
        """About how many characters wide its column is."""
        explained = (min(len(self._meaning(word, row)), _MEANING_WIDTH) for row in _ROWS)
        values = (cell_len(word.get(row, "")) for row in ("text", "lemma", "tag", "pos"))
        parts = (sum(_widest(pair) + 1 for pair in _labelled(word, row)) for row in _LABELS)
        return max(*explained, *values, *parts) + 3

    def _line(self, words: list[Record]) -> str:
        table = "".join(
            f'<tr class="{row}"><th scope="row" lang="en">{_ROWS[row]}</th>'
            + "".join(f"<td>{self._cell(word, row)}</td>" for word in words)
            + "</tr>"
            for row in _rows(words)
            if row not in _LABELS.values()  # Each label stands under its own morpheme.
        )
        return f'<div class="line"><table>{table}</table></div>'

    def _cell(self, word: Record, row: str) -> str:
        if row in _LABELS:
            parts = (
                f"<span><i>{escape(part)}</i><small>{_code(label, meanings(self.lang).get(label, ''))}</small></span>"
                for part, label in _labelled(word, row)
            )
            return f'<span class="parts">{"".join(parts)}</span>'
        if row == "morph":
            features = _plain(word, row).split()
            return "".join(f"<small>{_code(meanings(self.lang).get(code, code), code)}</small>" for code in features)
        value, meaning = escape(_plain(word, row)), escape(self._meaning(word, row))
        if row == "text" and _plain(word, "confidence"):
            return f'<span class="doubtful">{value}</span>'
        return f'{value} <small lang="en">{meaning}</small>' if meaning else value

    def _meaning(self, word: Record, row: str) -> str:
        code, known = word.get(row, ""), meanings(self.lang)
        match row:
            case "tag":
                # spaCy is asked only about a universal tag: other codes mean other things in the tagsets it knows.
                universal = self._meaning(word, "pos") if code == word.get("pos") else ""
                return word.get("description") or known.get(code, universal)
            case "pos":
                return GLOSSARY.get(code, "")
            case "case":
                return known.get(f"Case={code}", "")
            case "morph":
                return max((known.get(feature, feature) for feature in code.split("|")), key=len)
            case "entity":
                return _ENTITIES.get(code) or GLOSSARY.get(code, "")
        return ""


def gloss(doc: Doc) -> Gloss:
    return Gloss(token_records(doc), doc.lang_)


def _rows(words: Sequence[Record]) -> list[str]:
    """The rows that say something new about these words."""

    def is_news(word: Record, row: str) -> bool:
        if row.startswith("canonical"):
            return row in word and (_folded(word, "canonical_morphemes") != _folded(word, "morphemes"))
        return _plain(word, row) not in ("", word.get(_REPEATS.get(row, "")))

    return [row for row in _ROWS if row == "text" or any(is_news(word, row) for word in words)]


def _folded(word: Record, row: str) -> list[tuple[str, str]]:
    return [(part.lower().strip("-"), label) for part, label in _labelled(word, row)]


def _plain(word: Record, row: str) -> str:
    value = word.get(row, "")
    if row == "confidence":
        return f"{int(100 * value)}% sure" if value and value < DOUBTFUL else ""
    if row == "morph":
        return " ".join(feature for feature in value.split("|") if feature != f"Case={word.get('case')}")
    if isinstance(value, str):
        return value
    return leipzig.write(value, word.get("morpheme_joints", ()), is_gloss=row in _LABELS.values())


def _labelled(word: Record, row: str) -> Iterator[tuple[str, str]]:
    return zip_longest(word.get(row, ()), word.get(_LABELS[row], ()), fillvalue="")


def _lines(items: list[Any], widths: list[int], limit: int) -> Iterator[list[Any]]:
    start, used = 0, 0
    for number, width in enumerate(widths):
        if used and used + width > limit:
            yield items[start:number]
            start, used = number, 0
        used += width
    yield items[start:]


def _widest(cells: Sequence[str]) -> int:
    return max(map(cell_len, cells))


def _code(text: str, explanation: str) -> str:
    title = f' title="{escape(explanation)}"' if explanation else ""
    return f'<abbr lang="en"{title}>{escape(text)}</abbr>'


def _no_formula(cell: str) -> str:
    return f"'{cell}" if len(cell) > 1 and cell[0] in "=+-@" else cell
