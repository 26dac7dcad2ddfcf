"""An analysed text as a linguist's gloss: each word above its morphemes, their labels, and its tags."""

import csv
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from html import escape
from io import StringIO
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size
from spacy.glossary import GLOSSARY
from spacy.tokens import Doc

from spacy_lowres.diacritics.choices import SURE
from spacy_lowres.glossary import meanings
from spacy_lowres.glossing import leipzig
from spacy_lowres.pipeline.records import Record, token_records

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
    "doubt": "doubt",
}
_LABELS = {"morphemes": "morpheme_labels", "canonical_morphemes": "canonical_labels"}
# A row is left out where it only repeats another.
_REPEATS = {"restored": "text", "pos": "tag"}
_ENTITIES = {"PER": "person", "ORG": "organisation", "LOC": "place"}
# As far as a meaning runs before it wraps, in characters.
_MEANING_WIDTH = 16


class _Word:
    """How one word is shown."""

    def __init__(self, record: Record, lang: str) -> None:
        self._record, self._known = record, meanings(lang)
        #: By row, as plain text and as markup.
        self.plain = {row: self._plain(row) for row in _ROWS}
        self.html = {row: self._html(row) for row in _ROWS if row not in _LABELS.values()}
        #: The rows in which it says something new.
        self.rows = set(filter(self._is_news, _ROWS))
        labels = (label for row in _LABELS.values() for label in record.get(row, ()))
        self.key = {label: self._known[label] for label in labels if label in self._known}
        #: About how many characters wide its markup is.
        self.width = 3 + max(
            *(min(len(self._meaning(row)), _MEANING_WIDTH) for row in _ROWS),
            *(cell_len(self.plain[row]) for row in ("text", "lemma", "tag", "pos")),
            *(sum(_widest(pair) + 1 for pair in self._labelled(row)) for row in _LABELS),
        )

    def _plain(self, row: str) -> str:
        value = self._record.get(row, "")
        if row == "morph":
            return " ".join(feature for feature in value.split("|") if feature != f"Case={self._record.get('case')}")
        if isinstance(value, str):
            return value
        return leipzig.write(value, self._record.get("morpheme_joints", ()), is_gloss=row in _LABELS.values())

    def _html(self, row: str) -> str:
        if row in _LABELS:  # Each label stands under its own morpheme.
            parts = (
                f"<span><i>{escape(part)}</i>{_code(label, self._known.get(label, ''))}</span>"
                for part, label in self._labelled(row)
            )
            return f'<span class="parts">{"".join(parts)}</span>'
        if row == "morph":
            return "".join(_code(self._known.get(feature, feature), feature) for feature in self.plain[row].split())
        value, meaning = escape(self.plain[row]), escape(self._meaning(row))
        if row == "text" and self.plain["doubt"]:
            return f'<span class="doubtful">{value}</span>'
        return f'{value} <small lang="en">{meaning}</small>' if meaning else value

    def _meaning(self, row: str) -> str:
        code = self.plain[row]
        match row:
            case "tag":
                # spaCy is asked only about a universal tag: other codes mean other things in the tagsets it knows.
                universal = self._meaning("pos") if code == self.plain["pos"] else ""
                return self._record.get("description") or self._known.get(code, universal)
            case "pos":
                return GLOSSARY.get(code, "")
            case "case":
                return self._known.get(f"Case={code}", "")
            case "morph":
                return max((self._known.get(feature, feature) for feature in code.split()), key=len, default="")
            case "entity":
                return _ENTITIES.get(code) or GLOSSARY.get(code, "")
        return ""

    def _is_news(self, row: str) -> bool:
        if row.startswith("canonical"):
            surface, underlying = (
                [(part.lower().strip("-"), label) for part, label in self._labelled(key)] for key in _LABELS
            )
            return bool(self.plain[row]) and surface != underlying
        return row == "text" or self.plain[row] not in ("", self.plain.get(_REPEATS.get(row, "")))

    def _labelled(self, row: str) -> Iterator[tuple[str, str]]:
        return zip_longest(self._record.get(row, ()), self._record.get(_LABELS[row], ()), fillvalue="")


@dataclass(frozen=True)
class Gloss:
    #: The records of each sentence's words.
    sentences: list[list[Record]]
    lang: str = ""

    def html(self, width: int = 90) -> str:
        """The markup alone, for a page that has `STYLE`. A sentence is cut into lines of about `width` characters."""
        return f'<div class="lowres-gloss">{"".join(_sentence(words, width) for words in self._words)}</div>'

    def text(self, width: int = 100) -> str:
        """Aligned by spaces, for a font of fixed width."""
        blocks = []
        for words in self._words:
            for line in _lines(words, lambda word: _widest(word.plain.values()) + 2, width):
                rows = _rows(line)
                columns = [[cells[row] for row in rows] for cells in (_ROWS, *(word.plain for word in line))]
                padded = map(_padded, columns)
                blocks.append("".join("  ".join(cells).rstrip() + "\n" for cells in zip(*padded, strict=True)))
        return "\n".join(blocks)

    def table(self) -> str:
        """A word a line under a header, with tabs between the cells, for a spreadsheet."""
        rows = _rows(word for words in self._words for word in words)
        writer = csv.writer(table := StringIO(), "excel-tab", lineterminator="\n")
        writer.writerow(["sentence", *(_ROWS[row] for row in rows)])
        for number, words in enumerate(self._words, 1):
            writer.writerows([number, *(_no_formula(word.plain[row]) for row in rows)] for word in words)
        return table.getvalue()

    def _repr_html_(self) -> str:
        return f"<style>{STYLE}</style>{self.html()}"

    @cached_property
    def _words(self) -> list[list[_Word]]:
        """Words repeat, so each is laid out once."""
        laid_out: dict[str, _Word] = {}

        def word(record: Record) -> _Word:
            confidence = record.get("confidence", 1)
            shown = {name: value for name, value in record.items() if name not in ("start", "end", "confidence")}
            shown["doubt"] = f"{int(100 * confidence)}% sure" if confidence < SURE else ""
            if (key := str(shown)) not in laid_out:
                laid_out[key] = _Word(shown, self.lang)
            return laid_out[key]

        return [list(map(word, records)) for records in self.sentences]


def gloss(doc: Doc) -> Gloss:
    return Gloss(token_records(doc), doc.lang_)


def _sentence(words: list[_Word], width: int) -> str:
    lines = "".join(map(_table, _lines(words, lambda word: word.width, width)))
    key = {label: meaning for word in words for label, meaning in word.key.items()}
    entries = "".join(f"<div><dt>{escape(label)}</dt><dd>{escape(key[label])}</dd></div>" for label in key)
    return f'<div class="sentence">{lines}{entries and f"<dl lang=en>{entries}</dl>"}</div>'


def _table(words: list[_Word]) -> str:
    rows = (
        f'<tr class="{row}"><th scope="row" lang="en">{_ROWS[row]}</th>'
        + "".join(f"<td>{word.html[row]}</td>" for word in words)
        + "</tr>"
        for row in _rows(words)
        if row not in _LABELS.values()
    )
    return f'<div class="line"><table>{"".join(rows)}</table></div>'


def _rows(words: Iterable[_Word]) -> list[str]:
    wanted = {row for word in words for row in word.rows}
    return [row for row in _ROWS if row in wanted]


def _lines(words: list[_Word], width_of: Callable[[_Word], int], limit: int) -> Iterator[list[_Word]]:
    start, used = 0, 0
    for number, width in enumerate(map(width_of, words)):
        if used and used + width > limit and not _is_closing(words[number].plain["text"]):
            yield words[start:number]
            start, used = number, 0
        used += width
    yield words[start:]


def _is_closing(text: str) -> bool:
    return text in (".", ",", ";", ":", "!", "?", "।")


def _widest(cells: Iterable[str]) -> int:
    return max(map(cell_len, cells))


def _padded(cells: list[str]) -> list[str]:
    width = _widest(cells)
    return [set_cell_size(cell, width) for cell in cells]


def _code(text: str, explanation: str) -> str:
    title = f' title="{escape(explanation)}"' if explanation else ""
    return f'<small lang="en"{title}>{escape(text)}</small>'


def _no_formula(cell: str) -> str:
    return f"'{cell}" if len(cell) > 1 and cell[0] in "=+-@" else cell
