"""Labelled corpus files, in whichever of the known formats they are."""

from spacy_lowres.errors import LowresError
from spacy_lowres.training.gold import Word
from spacy_lowres.training.kinds import Format
from spacy_lowres.training.readers import columns, conllu, headed, sadilar, ukwabelana, word_list, word_tag
from spacy_lowres.training.readers.lines import SAMPLE_LINES, TITLE_LINES, Line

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
            return name if name != Format.COLUMNS or _end_in_tags(sample) else Format.TEXT
    return Format.TEXT


def _end_in_tags(lines: list[str]) -> bool:
    """Verse has two words on a line too, but tags repeat, or are in capitals, or follow a tab."""
    endings = [line.replace(",", " ").replace(";", " ").split()[-1] for line in lines]
    is_set_off = [ending.isupper() or "\t" in line for line, ending in zip(lines, endings, strict=True)]
    return len(set(endings)) < len(lines) * 0.6 or sum(is_set_off) > len(lines) / 2


def read_sentences(lines: list[Line], file_format: Format) -> list[list[Word]]:
    if file_format in _TABLES and (header := headed.find_header(lines)):
        sentences = list(headed.read(lines, header))
    else:
        sentences = list(_READERS[file_format].read(_below_title(lines, file_format)))
    if not sentences:
        raise LowresError(f"{lines[0].path} has no words in {file_format.value} format.")
    return sentences


def _below_title(lines: list[Line], file_format: Format) -> list[Line]:
    """Lines that are not data are passed over at the top, if an empty line or a comment sets them off."""
    for number, line in enumerate(lines[:TITLE_LINES]):
        if _READERS[file_format].matches(line.text) or line.text.startswith("#"):
            return lines[number:] if line.text.startswith("#") or not lines[number - 1].text.strip(",;") else lines
    return lines
