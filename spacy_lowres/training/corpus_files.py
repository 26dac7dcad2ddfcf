"""A user's files as gold Docs."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from spacy_lowres.diacritics.marks import WORD, strip_marks
from spacy_lowres.errors import LowresError
from spacy_lowres.lang.orthographies import orthography_of
from spacy_lowres.training.gold import gold_doc, read_docs
from spacy_lowres.training.kinds import Format
from spacy_lowres.training.marked_text import fit_to_learn_from, marked_docs, passages
from spacy_lowres.training.readers import detect_format, read_sentences
from spacy_lowres.training.readers.lines import Line, read_lines


def read_gold(
    nlp: Language,
    paths: Sequence[Path],
    file_format: Format | None = None,
    warn: Callable[[str], None] | None = None,
    marked_text: bool = True,
) -> list[Doc]:
    """With `warn`, marked text is checked as training data: careless lines are left out, and it is told why."""
    docs: list[Doc] = []
    for path in paths:
        if path.suffix.lower() == ".spacy":
            docs += _stored_docs(nlp, path)
            continue
        lines = read_lines(path)
        found = file_format or detect_format(lines)
        if found == Format.TEXT and not marked_text:
            raise LowresError(
                f"{path} is not in a labelled format that can be recognised. Name its --format to see what is wrong."
            )
        if found == Format.TEXT:
            docs += marked_docs(nlp, _marked_lines(nlp, lines, warn))
        else:
            docs += (gold_doc(nlp.vocab, words) for words in read_sentences(lines, found))
    return docs


def read_unlabelled(paths: Sequence[Path]) -> list[str]:
    return [text for path in paths for text in _texts(read_lines(path))]


def _stored_docs(nlp: Language, path: Path) -> list[Doc]:
    try:
        return read_docs(nlp.vocab, path)
    except OSError as error:
        raise LowresError(f"{path}: {error.strerror}.") from None
    except (ValueError, KeyError, zlib.error):
        raise LowresError(f"{path} is damaged, or is not a spaCy DocBin.") from None


def _texts(lines: list[Line]) -> Iterator[str]:
    return (passage for passage in passages([line.text for line in lines]) if WORD.search(passage))


def _marked_lines(nlp: Language, lines: list[Line], warn: Callable[[str], None] | None) -> list[str]:
    path, texts = lines[0].path, list(map(orthography_of(nlp.vocab.lang).fold, _texts(lines)))
    if not texts:
        raise LowresError(f"{path} has no words in it.")
    if all(strip_marks(text) == text for text in texts):
        raise LowresError(
            f"{path} is plain text with no marks, so a restorer can learn nothing from it. Use correctly spelt text; "
            "or, if it is a labelled corpus, name its --format."
        )
    if warn is None:
        return texts
    kept, problem = fit_to_learn_from(texts)
    if problem:
        warn(f"{path} {problem}")
    return kept
