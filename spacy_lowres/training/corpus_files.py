"""A user's files as gold Docs."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from pathlib import Path
from unicodedata import normalize

from spacy.language import Language
from spacy.tokens import Doc

from spacy_lowres.decoding import read_text
from spacy_lowres.diacritics.glottal_stop import as_learned
from spacy_lowres.diacritics.marks import WORD, strip_marks
from spacy_lowres.errors import LowresError, naming
from spacy_lowres.lang.orthographies import orthography_of
from spacy_lowres.pipeline.interlinear_formats import REFERENCE, TRANSLATION
from spacy_lowres.training.gold import gold_doc, read_docs
from spacy_lowres.training.kinds import Format
from spacy_lowres.training.marked_text import fit_to_learn_from, marked_docs, passages
from spacy_lowres.training.readers import GLOSSED, detect_format, glossed_format, read_sentences
from spacy_lowres.training.readers.interlinear import cldf
from spacy_lowres.training.readers.interlinear.records import Record
from spacy_lowres.training.readers.lines import Line, TextReader, lines_of, read_lines

_STRICT = (Format.CONLLU, Format.SADILAR, *GLOSSED)
_VOWEL_POINT = re.compile("[\u05b0-\u05bc\u064b-\u0652]")


class Wanted(Enum):
    #: Marked text; from a labelled file, its sentences.
    TEXT = auto()
    LABELS = auto()
    EITHER = auto()


def read_gold(
    nlp: Language,
    paths: Sequence[Path],
    file_format: Format | None = None,
    warn: Callable[[str], None] | None = None,
    wanted: Wanted = Wanted.EITHER,
    read: TextReader = read_text,
) -> list[Doc]:
    """With `warn`, marked text is checked as training data: careless lines are left out, and it is told why."""
    docs: list[Doc] = []
    for path in map(cldf.metadata_or, paths):
        if path.suffix.lower() == ".spacy":
            docs += _stored_docs(nlp, path)
            continue
        lines = read_lines(path, read)
        found = file_format or detect_format(lines)
        if found == Format.TEXT and wanted == Wanted.LABELS:
            raise LowresError(
                f"{path} is not in a labelled format that can be recognised. Name its --format to see what is wrong."
            )
        # Prose can pass for the looser formats, so where text is wanted only a strict one is taken at its word.
        if found == Format.TEXT or (wanted == Wanted.TEXT and not file_format and found not in _STRICT):
            docs += marked_docs(nlp, _marked_texts(nlp, path, _texts(lines), warn))
            continue
        labelled = [gold_doc(nlp.vocab, words) for words in read_sentences(lines, found, nlp.vocab.lang)]
        if wanted == Wanted.TEXT:
            labelled = marked_docs(nlp, _marked_texts(nlp, path, (doc.text.strip() for doc in labelled), warn))
        docs += labelled
    return docs


def read_unlabelled(paths: Sequence[Path], read: TextReader) -> list[str]:
    return [text for path in paths for text in _texts(read_lines(path, read))]


def transcribed_docs(nlp: Language, path: Path, start: str, rest: Iterable[str]) -> Iterator[Doc] | None:
    """If the text is in a linguist's format, a Doc for each of its sentences, with its translation and reference."""
    found = glossed_format(lines_of(path, start))
    if found is None:
        return None
    return (_transcribed_doc(nlp, record) for record in GLOSSED[found].records(lines_of(path, "".join([start, *rest]))))


def _transcribed_doc(nlp: Language, record: Record) -> Doc:
    doc = nlp.make_doc(normalize("NFC", record.text))
    for token in doc:
        token.is_sent_start = token.i == 0
    doc.user_data.update({TRANSLATION: record.translation, REFERENCE: record.reference})
    return doc


def _stored_docs(nlp: Language, path: Path) -> list[Doc]:
    with naming(path):
        try:
            return read_docs(nlp.vocab, path)
        except (ValueError, KeyError, zlib.error):
            raise LowresError("this is damaged, or is not a spaCy DocBin.") from None


def _texts(lines: list[Line]) -> Iterator[str]:
    return (passage for passage in passages(" ".join(line.text.split()) for line in lines) if WORD.search(passage))


def _marked_texts(nlp: Language, path: Path, written: Iterable[str], warn: Callable[[str], None] | None) -> list[str]:
    texts = list(map(orthography_of(nlp.vocab.lang).fold, written))
    if not texts:
        raise LowresError(f"{path} has no words in it.")
    if all(strip_marks(text) == text for text in as_learned(texts)):
        aside = " (vowel points do not count)" * any(map(_VOWEL_POINT.search, texts))
        raise LowresError(
            f"{path} has no labels and no marks{aside}. A restorer needs correctly spelt text. "
            "If this is a labelled corpus, make its lines like word,TAG or abantu,a-ba-ntu, or name its --format."
        )
    if warn is None:
        return texts
    kept, problem = fit_to_learn_from(texts)
    if problem:
        warn(f"{path} {problem}")
    return kept
