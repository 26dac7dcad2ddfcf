"""The Ukwabelana corpus as Koleva uses it."""

from corpora.sources import source
from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers import ukwabelana, word_tag
from spacy_lowres.training.readers.lines import read_lines


def analysed_words() -> list[list[Word]]:
    """For each word, one `Word` for each of its analyses."""
    words = []
    for line in read_lines(source("zu-ukwabelana").path("WordListLabelled")):
        if line.text:
            word, analyses = line.text.split(None, 1)
            lines = [line._replace(text=f"{word}\t{analysis}") for analysis in analyses.split(",")]
            words.append([entry for (entry,) in ukwabelana.read(lines)])
    return words


def tagged_sentences() -> list[list[Word]]:
    return list(word_tag.read(read_lines(source("zu-ukwabelana").path("POStagged"))))
