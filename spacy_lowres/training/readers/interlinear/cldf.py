"""A CLDF dataset, from its metadata file. Its table of examples can also be read alone, as a spreadsheet."""

import csv
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from unicodedata import normalize

from spacy_lowres.training.readers.interlinear.records import Record
from spacy_lowres.training.readers.interlinear.sheet import listed_words
from spacy_lowres.training.readers.lines import Line, read_lines

_TERMS = "cldf.clld.org/v1.0/terms.rdf#"


def recognises(sample: list[str]) -> bool:
    return sample[0].startswith("{") and any(_TERMS in line for line in sample)


def metadata_or(path: Path) -> Path:
    """A dataset's folder stands for its metadata file."""
    found = [*path.glob("*-metadata.json"), *path.glob("cldf/*-metadata.json")] if path.is_dir() else []
    return found[0] if len(found) == 1 else path


def records(lines: list[Line]) -> Iterator[Record]:
    try:
        dataset = json.loads("\n".join(line.raw for line in lines))
        table = next(table for table in dataset["tables"] if table.get("dc:conformsTo", "").endswith("#ExampleTable"))
        columns = {
            column.get("propertyUrl", "").partition("#")[2]: column for column in table["tableSchema"]["columns"]
        }
        lists = [(columns[term]["name"], columns[term].get("separator", "\t")) for term in ("analyzedWord", "gloss")]
        table_path = lines[0].path.parent / table["url"]
    except (ValueError, LookupError, TypeError, StopIteration):
        raise lines[0].error("this is not the metadata of a CLDF dataset with a table of glossed examples.") from None
    table_lines = read_lines(table_path)
    delimiter = (table.get("dialect") or dataset.get("dialect") or {}).get("delimiter", ",")
    rows = csv.DictReader((normalize("NFC", line.raw) + "\n" for line in table_lines), restval="", delimiter=delimiter)
    for row in rows:
        text, translation, reference = (
            row.get(columns.get(term, {}).get("name"), "") for term in ("primaryText", "translatedText", "id")
        )
        words = partial(listed_words, text, *(row.get(name, "").split(separator) for name, separator in lists))
        yield Record(table_lines[rows.line_num - 1], text, words, translation, reference)
