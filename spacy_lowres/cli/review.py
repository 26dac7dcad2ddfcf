"""A review on standard output, and one that a user has edited and hands back."""

import json
import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from itertools import chain, repeat
from pathlib import Path

from spacy_lowres.decoding import read_text
from spacy_lowres.documents import Finding
from spacy_lowres.errors import LowresError

ListFinding = Callable[[Path, Finding], None]


@contextmanager
def listing(*, as_json: bool) -> Iterator[ListFinding]:
    """Prints a line for each finding. In JSON, the lines of all files make one array."""
    if not as_json:
        yield lambda path, finding: print(_for_editors(path, finding))
        return
    separators = chain(["\n"], repeat(",\n"))
    print(end="[")
    yield lambda path, finding: print(end=next(separators) + _as_json(path, finding))
    print("\n]")


def read_choices(review: Path, sources: Collection[Path]) -> dict[Path, dict[int, str]]:
    choices: dict[Path, dict[int, str]] = defaultdict(dict)
    text = read_text(review)
    try:
        for finding in json.loads(text):
            choices[Path(finding["file"]).resolve()][int(finding["id"])] = str(finding["restored"])
    except json.JSONDecodeError as error:
        raise LowresError(f"{review}, line {error.lineno}: this is not valid JSON.") from None
    except (KeyError, TypeError, ValueError):
        raise LowresError(f"{review} is not a list of words with a file, an id and a restored spelling.") from None
    own = {source: choices[source.resolve()] for source in sources if source.resolve() in choices}
    if choices and not own:
        raise LowresError(f"{review} is a review of other files, such as {next(iter(choices))}.")
    return own


def _for_editors(path: Path, finding: Finding) -> str:
    line = f"{path}:{finding.line}:{finding.column}: {finding.original} -> {finding.restored}"
    # Rounded down, so that a doubt never shows as 0.90.
    line += f", {math.floor(finding.confidence * 100) / 100:.2f}"
    if others := [spelling for spelling in finding.alternatives if spelling != finding.restored]:
        line += f", or {' or '.join(others)}"
    if finding.is_doubtful:
        line += ", doubtful"
    return " | ".join(filter(None, [line, finding.part, f"{finding.before}[{finding.restored}]{finding.after}"]))


def _as_json(path: Path, finding: Finding) -> str:
    fields = {"file": str(path), **finding._asdict(), "confidence": round(finding.confidence, 4)}
    return json.dumps(fields, ensure_ascii=False)
