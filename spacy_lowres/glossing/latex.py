"""The tiers of a gloss as LaTeX, and back."""

import re
from unicodedata import normalize

_COMMANDS = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "|": r"\textbar{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "*": "{*}"},
    # The full-width signs that are no boundaries. Few fonts have them.
    **{"－": "{-}", "＝": "{=}", "～": r"{\textasciitilde}", "＜": r"{\textless}", "＞": r"{\textgreater}"},
}
_SIGNS = {command: sign for sign, command in _COMMANDS.items()}
_TO_LATEX = str.maketrans(_COMMANDS)
_MARKUP = re.compile("|".join(map(re.escape, _SIGNS)) + r"|\\[a-zA-Z]+ ?|[{}]")
_SMALL_CAPITALS = re.compile(r"(?:\\textsc\{|\{\\sc(?:shape)? )((?:\\.|[^{}\\])*)\}")
# The leipzig package has a command for each category.
_CATEGORY_COMMAND = re.compile(r"\\([A-Z][a-z]+)\b(?:\{\})?")
_PERSONS = {"First": "1", "Second": "2", "Third": "3"}
_LABEL = re.compile(r"\\(?:label|footnote|hspace|il|is)\*?\{[^{}]*\}")
_CATEGORY = re.compile(r"(?<![^\W_])\d*[A-Z][A-Z\d]+(?![^\W_])")
_GROUP = re.compile(r"(?<![a-z\\])\{[^{}]* [^{}]*\}")


def to_latex(text: str, *, is_gloss: bool = False) -> str:
    """In a gloss, categories are set in small capitals."""
    text = text.translate(_TO_LATEX)
    return _CATEGORY.sub(lambda category: f"\\textsc{{{category[0].lower()}}}", text) if is_gloss else text


def from_latex(source: str) -> str:
    """Commands go and their arguments stay. Words that braces hold together are joined by dots."""
    source = _SMALL_CAPITALS.sub(lambda found: found[1].upper(), _LABEL.sub("", source))
    source = _CATEGORY_COMMAND.sub(lambda found: _PERSONS.get(found[1], found[1].upper()), source)
    source = _GROUP.sub(lambda group: ".".join(group[0].split()), source)
    return normalize("NFC", " ".join(_MARKUP.sub(lambda found: _SIGNS.get(found[0], ""), source).split()))
