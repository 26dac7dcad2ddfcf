"""Translators' gettext catalogues, of which only the translations are prose."""

import re
from collections.abc import Iterator

from spacy_lowres.documents.kinds import MEGABYTE
from spacy_lowres.documents.markup import REFERENCE, is_other_language, text_runs
from spacy_lowres.documents.runs import NEW_PARAGRAPH, Run
from spacy_lowres.documents.streams import BLOCK
from spacy_lowres.documents.text import TextDocument

_LINE = re.compile(r'(?<![^\r\n])[ \t]*(?:(msg[a-z_]+)(?:\[\d+\])?[ \t]*)?"([^\r\n]*)"')
_CHARSET = re.compile(r'(?i)("Content-Type:[^"]*charset=)(?!CHARSET)([\w-]+)')
_LANGUAGE = re.compile(r'"Language:([^"\\]*)')
_ICU_CHOICE = re.compile(r",\s*(?:plural|select|selectordinal)\s*,")
# Between the lines of one string. It may fall anywhere, even inside a placeholder.
_WRAP = r'"\s*[\r\n]\s*"'
_MARKUP = re.compile(
    rf"""\b__\w+__\b
      | (?P<joiner>{_WRAP} | [&_~](?=[^\W\d_])(?<!\w_)(?!\w+;))      # also the mark before a shortcut's letter
      | {REFERENCE} | \\(?P<fixed>["'\\]) | \\(?:x[\da-fA-F]+|\d+|.)
      | %\w{{3,}}(?=%)(?:%(?![\w(]))? | \[[a-z][\w.:!-]*\]
      | %(?:\([^()]*\)|<\w+>|\d+\$)?[-+\#0']*[\d.*]*(?:hh?|ll?|[jztL])?[a-zA-Z%]
      | \{{(?:[^{{}}]|\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}})*\}} | \B[$:@!][a-zA-Z]\w* | \B--?[a-z][\w-]*
      | <(?P<code>code|kbd|samp|tt|var)\b(?s:.{{0,500}}?)</(?P=code)> | </?\w[^<>]*>
      | (?::[\w:]{{1,40}}:)?`+[^`]*`+ | \]\([^()]*\)
    """,
    re.VERBOSE,
)


class Catalogue(TextDocument):
    limit = 50 * MEGABYTE

    def _declared_encoding(self) -> str | None:
        declared = _CHARSET.search(self._data[:BLOCK].decode("latin-1"))
        return declared[2] if declared and not declared[2].lower().startswith("utf") else None

    def _as_unicode(self, text: str) -> tuple[str, str]:
        """gettext refuses a byte-order mark."""
        return _CHARSET.sub(r"\1UTF-8", text, count=1), "utf-8"

    def _runs_in(self, language: str) -> Iterator[Run]:
        has_source = False
        for keyword, start, end in self._strings():
            if keyword == "msgid":
                has_source = start < end
            elif keyword == "msgstr" and has_source:
                if _ICU_CHOICE.search(self.source, start, end):
                    self._note("has ICU plurals or choices, whose text is left as typed.")
                yield NEW_PARAGRAPH
                yield from text_runs(self.source, start, end, _MARKUP)
            elif keyword == "msgstr":
                stated = _LANGUAGE.search(self.source, start - 1, end)
                if stated and is_other_language(stated[1], language):
                    self._note(f"says that its language is {stated[1].strip()!r}, so it is left alone.")
                    return

    def _strings(self) -> Iterator[tuple[str, int, int]]:
        """Each keyword, with its string from the first opening quotation mark to the last closing one."""
        keyword, start, end = "", 0, 0
        for line in _LINE.finditer(self.source):
            if line[1]:
                yield keyword, start, end
                keyword, start = line[1], line.start(2)
            end = line.end(2)
        yield keyword, start, end
