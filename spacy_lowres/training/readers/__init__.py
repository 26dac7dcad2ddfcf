"""Labelled corpus files, in whichever of the known formats they are."""

from spacy_lowres.errors import LowresError
from spacy_lowres.training.gold import Word
from spacy_lowres.training.kinds import Format
from spacy_lowres.training.readers import columns, conllu, headed, sadilar, tags, ukwabelana, word_list, word_tag
from spacy_lowres.training.readers.lines import SAMPLE_LINES, Line, below_titles

_TABLES = (Format.WORD_LIST, Format.COLUMNS)

# The stricter formats come first, as a word list is also two columns.
_READERS = {
    Format.CONLLU: conllu,
    Format.SADILAR: sadilar,
    Format.UKWABELANA: ukwabelana,
    Format.WORD_LIST: word_list,
    Format.WORD_TAG: word_tag,
    Format.COLUMNS: columns,
}


def detect_format(lines: list[Line]) -> Format:
    sample = [line.text for line in lines if line.text.strip(",; ") and not line.text.startswith("#")][:SAMPLE_LINES]
    for name, reader in _READERS.items():
        if name == Format.WORD_LIST and headed.find_header(lines):
            return Format.COLUMNS
        if sample and sum(map(reader.matches, sample)) >= len(sample) / 2:
            return name if name != Format.COLUMNS or _has_tags(sample) else Format.TEXT
    return Format.TEXT


def _has_tags(lines: list[str]) -> bool:
    """Verse has two words on a line too, but tags repeat, or are in capitals, or are set off by a tab."""
    rows = [line.replace(",", " ").replace(";", " ").split() for line in lines]
    return any(
        len(set(column)) < len(lines) * 0.6
        or sum(cell.isupper() or "\t" in line for line, cell in zip(lines, column, strict=True)) > len(lines) / 2
        for column in ([row[0] for row in rows], [row[-1] for row in rows])
    )


def read_sentences(lines: list[Line], file_format: Format, lang: str = "") -> list[list[Word]]:
    reader = _READERS[file_format]
    header = headed.find_header(lines) if file_format in _TABLES else None
    if header:
        sentences = list(headed.read(lines, header, lang))
    elif file_format in _TABLES:
        sentences = list(columns.read(lines, lang) if reader is columns else word_list.read(lines))
    else:
        rows = below_titles([(line, [line.text]) for line in lines], lambda row: reader.matches(row[0]))
        sentences = list(reader.read([line for line, _ in rows]))
    if not sentences:
        raise LowresError(f"{lines[0].path} has no words in {file_format.value} format.")
    words = [word for sentence in sentences for word in sentence]
    if not header and file_format in (Format.COLUMNS, Format.WORD_TAG):
        tags.refuse_swapped(words, lines)
    tags.mend_stray_tags(words, lines)
    return sentences
