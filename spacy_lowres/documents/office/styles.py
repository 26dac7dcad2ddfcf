"""Which styles mark text as code."""

import re
from functools import lru_cache

# The whole name has to be about code: "Code of Conduct" and "Post Code" are prose.
_BESIDE_CODE = (
    "(?:block|body|char|character|example|fenced|fragment|html|inline|line|listing|paragraph|program|sample|snippet"
    "|source|style|text|zchn)"
)
_CODE_STYLE = re.compile(
    rf"(?i:{_BESIDE_CODE}*(?:code|verbatim|preformatted|teletype|sourcetext|macrotext){_BESIDE_CODE}*"
    r"|html(?:keyboard|sample|typewriter|variable)(?:char)?)|[A-Z]\w+Tok"  # the last are Pandoc's highlighting
)


@lru_cache(maxsize=1000)
def is_code_style(name: str) -> bool:
    return _CODE_STYLE.fullmatch(re.sub(r"_[\da-f]{2}_|[\W\d_]", "", name)) is not None
