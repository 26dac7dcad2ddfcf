"""Labelled corpus files, in whichever of the known formats they are."""

from spacy_lowres.errors import LowresError
from spacy_lowres.training.gold import Word
from spacy_lowres.training.kinds import Format
from spacy_lowres.training.readers import columns, conllu, sadilar, ukwabelana, word_list, word_tag
from spacy_lowres.training.readers.lines import Line

_SAMPLE_LINES = 200
_TITLE_LINES = 5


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
    sample = [line.text for line in lines if line.text.strip(",;") and not line.text.startswith("#")][:_SAMPLE_LINES]
    for name, reader in _READERS.items():
        if sample and sum(map(reader.matches, sample)) >= len(sample) / 2:
            # Verse and lists of phrases have two words on a line too, but their second words do not repeat as tags do.
            endings = {text.replace(",", " ").replace(";", " ").split()[-1] for text in sample}
            if name != Format.COLUMNS or len(endings) < len(sample) * 0.6 or all(map(str.isupper, endings)):
                return name
    return Format.TEXT


def read_sentences(lines: list[Line], file_format: Format) -> list[list[Word]]:
    reader = _READERS[file_format]
    sentences = list(reader.read(_below_title(lines, file_format)))
    if not sentences:
        raise LowresError(f"{lines[0].path} has no words in {file_format.value} format.")
    return sentences


def _below_title(lines: list[Line], file_format: Format) -> list[Line]:
    """Lines that are not data are passed over at the top, if an empty line or a header sets them off."""
    for number, line in enumerate(lines[:_TITLE_LINES]):
        if _READERS[file_format].matches(line.text) or line.text.startswith("#"):
            is_header = line.text.lower().lstrip('"').startswith(("word", "token", "form", "#"))
            return lines[number:] if is_header or not lines[number - 1].text.strip(",;") else lines
    return lines
