"""Labelled corpus files, in whichever of the known formats they are."""

from collections.abc import Iterable
from unicodedata import normalize

from spacy_lowres.errors import LowresError
from spacy_lowres.training.gold import Word
from spacy_lowres.training.kinds import Format
from spacy_lowres.training.readers import (
    columns,
    conllu,
    headed,
    sadilar,
    sigmorphon,
    tags,
    ukwabelana,
    unheaded,
    word_list,
    word_tag,
)
from spacy_lowres.training.readers.interlinear import cldf, elan, flextext, latex, records, sheet, tiers
from spacy_lowres.training.readers.lines import SAMPLE_LINES, Line, below_titles

#: Each `recognises` a sample of a file's lines, and gives its `records`.
GLOSSED = {Format.FLEXTEXT: flextext, Format.ELAN: elan, Format.CLDF: cldf, Format.LATEX: latex, Format.TIERS: tiers}
# Each `matches` a line, and can `read` sentences. The stricter come first, as a word list is also two columns.
_READERS = {
    Format.CONLLU: conllu,
    Format.SADILAR: sadilar,
    Format.SIGMORPHON: sigmorphon,
    Format.UKWABELANA: ukwabelana,
    Format.WORD_LIST: word_list,
    Format.WORD_TAG: word_tag,
    Format.COLUMNS: columns,
}


def glossed_format(lines: list[Line]) -> Format | None:
    # The examples in a paper may start far down.
    sample = _sample(lines, len(lines) if lines[0].path.suffix.lower() == ".tex" else SAMPLE_LINES)
    return next((name for name, reader in GLOSSED.items() if sample and reader.recognises(sample)), None)


def detect_format(lines: list[Line]) -> Format:
    if found := glossed_format(lines):
        return found
    sample, header = _sample(lines), headed.find_header(lines)
    if header and "gloss" in header.places:
        return Format.COLUMNS
    for name, reader in _READERS.items():
        if name == Format.UKWABELANA and (header or sheet.completed(lines, None)):
            return Format.COLUMNS
        is_like = sample and sum(map(reader.matches, sample)) >= len(sample) / 2
        if is_like and (name != Format.COLUMNS or _has_tags(sample)):
            return name
    return Format.COLUMNS if unheaded.layout(lines) else Format.TEXT


def _sample(lines: list[Line], size: int = SAMPLE_LINES) -> list[str]:
    return [line.text for line in lines if line.text.strip(",; ") and not line.text.startswith("#")][:size]


def _has_tags(lines: list[str]) -> bool:
    """Verse has two words on a line too, but tags repeat, or are in capitals, or are set off by a tab."""
    rows = [line.replace(",", " ").replace(";", " ").split() for line in lines]
    return any(
        len(set(column)) < len(lines) * 0.6
        or sum(cell.isupper() or "\t" in line for line, cell in zip(lines, column, strict=True)) > len(lines) / 2
        for column in ([row[0] for row in rows], [row[-1] for row in rows])
    )


def read_sentences(lines: list[Line], file_format: Format, lang: str = "") -> list[list[Word]]:
    sentences = list(_sentences(lines, file_format, lang))
    if not sentences:
        raise LowresError(f"{lines[0].path} has no labelled words in {file_format.value} format.")
    tags.mend_stray_tags([word for sentence in sentences for word in sentence], lines)
    tags.read_entities(sentences, lines)
    return sentences


def _sentences(lines: list[Line], file_format: Format, lang: str) -> Iterable[list[Word]]:
    if file_format in GLOSSED:
        return records.sentences(GLOSSED[file_format].records(lines))
    lines = [line._replace(text=normalize("NFC", line.text), raw=normalize("NFC", line.raw)) for line in lines]
    if file_format in (Format.WORD_LIST, Format.COLUMNS) and (
        header := sheet.completed(lines, headed.find_header(lines))
    ):
        glossed = sheet.records(lines, header, lang) if "gloss" in header.places else None
        if glossed:
            return records.sentences(glossed)
        return tags.unless_swapped(headed.read(lines, header, lang), lines, "Swap their headings.")
    if file_format == Format.WORD_LIST:
        return word_list.read(lines)
    if file_format == Format.COLUMNS:
        header = unheaded.header(lines)
        tagged = headed.read(lines, header, lang) if header else columns.read(lines, lang)
        return tags.unless_swapped(tagged, lines, "Swap them, or add a first row: tag, then word.")
    reader = _READERS[file_format]
    rows = below_titles([(line, [line.text]) for line in lines], lambda row: reader.matches(row[0]))
    sentences = reader.read([line for line, _ in rows])
    if file_format == Format.WORD_TAG:
        return tags.unless_swapped(sentences, lines, "Put each word before its tag.")
    return sentences
