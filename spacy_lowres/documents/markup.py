"""What the formats with tags have in common."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import unescape

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.documents.runs import GAP, Run

ANY_LANGUAGE = "xx"
REFERENCE = r"(?P<reference>&(?:\#\d{1,8}|\#[xX][\da-fA-F]{1,6}|[a-zA-Z][a-zA-Z\d]{1,31});)"
TEMPLATE_TAG = (
    # What Django and Jinja mark for translation is the key to a catalogue.
    r"(?s:\{%[-+\s]*(?P<block>blocktrans(?:late)?|trans(?!\s*[\"']))\b(?:(?!\{%[-+\s]*(?P=block)\b).){0,2000}?"
    r"\{%[-+\s]*end(?P=block)[-+\s]*%\}"
    r"|\{\{(?:(?!\{\{).){0,2000}?\}\}|\{%(?:(?!\{%).){0,2000}?%\}|\{\#(?:(?!\{\#).){0,2000}?\#\}"
    r"|<\?php.*?(?:\?>|\Z)|<\?(?:(?!<\?).)*?\?>|<%(?:(?!<%).)*?%>)"
)
_FRONT_MATTER = re.compile(
    r"""(---|\+\+\+)[ \t]*[\r\n]\s*(?=\S[^\r\n]*[:=]|[\#\[]).*?[\r\n](?:\1|\.\.\.)[ \t]*(?![^\r\n])
      | \{\s*".*?[\r\n]\}                                                                    # Hugo's JSON
      | (?=(?:\w+:[^\r\n]*(?:\r\n|\r|\n))*?(?i:slug|url|save_as|tags|category):)           # Pelican's
        (?:\w+:[^\r\n]*(?:\r\n|\r|\n|\Z))+
    """,
    re.DOTALL | re.VERBOSE,
)
# English is no other language, as it borrows words; the rest are the codes for none in particular.
_OPEN_TO_ANY = {"en", "eng", "english", "mul", "und", "x"}
# Office itself marks Māori as Finnish, Italian and the like, so only languages that it never guesses are believed.
_KINDRED = {"mi", "sm", "to", "ty", "fj", "haw", "rar", "niu", "tkl", "tvl", "ki", "kam", "mer", "ebu"}
_TWO_LETTERS = dict.fromkeys(["mri", "mao", "maori", "te reo maori"], "mi")
_TWO_LETTERS |= dict.fromkeys(["kik", "kikuyu", "gikuyu"], "ki")


def text_runs(source: str, start: int, end: int, markup: re.Pattern[str]) -> Iterator[Run]:
    """The text around markup, which is read as a gap unless it is named `reference`, `fixed` or `joiner`."""
    for match in markup.finditer(source, start, end):
        yield Run(source[start : match.start()], (start, match.start()))
        if match.lastgroup == "reference" and len(character := unescape(match[0])) == 1:
            yield Run(character, match.span())
        elif match.lastgroup == "fixed":
            yield Run(match["fixed"])
        elif match.lastgroup != "joiner":
            yield GAP
        start = match.end()
    yield Run(source[start:end], (start, end))


def body_start(source: str) -> int:
    """Where the text begins, after any settings for a site generator."""
    front_matter = _FRONT_MATTER.match(source)
    return front_matter.end() if front_matter else 0


@lru_cache
def is_other_language(tag: str, language: str, *, is_from_office: bool = False) -> bool:
    """Whether text with a tag such as sm-WS is no business of a restorer for `language`."""
    code = re.split("[-_@.]", strip_marks(tag).strip().lower())[0]
    is_named = code in _KINDRED if is_from_office else code[:1].isalpha() and code not in _OPEN_TO_ANY
    return language != ANY_LANGUAGE and is_named and _TWO_LETTERS.get(code, code) != language
