"""Plain, correctly marked text as training data for a restorer."""

import re
from collections.abc import Iterable, Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc

from spacy_lowres.diacritics.glottal_stop import as_learned
from spacy_lowres.diacritics.marks import WORD, spelling_of, strip_marks
from spacy_lowres.diacritics.statistics import spellings_by_word
from spacy_lowres.lang.orthographies import orthography_of
from spacy_lowres.pipeline.batch import WEIGHT
from spacy_lowres.pipeline.extensions import extension_key
from spacy_lowres.sentences import SENTENCE_END, unwrapped

_TELLTALE_COUNT = 4
_TELLTALE_SHARE = 0.75
_TOLERATED_SLIPS = 0.12
# Above these shares, careless passages are left out, and wavering spellings mean that marks were dropped at random.
_NOTEWORTHY = 0.1
_HALF_MARKED = 0.35
_PASSAGE = re.compile(r".{150,1000}?" + SENTENCE_END + r"|.{1,1000}(?:\s|$)|.{1000}")


def passages(lines: Iterable[str]) -> Iterator[str]:
    """Stretches of a few sentences, however the file's lines were wrapped, that can be held out or judged alone."""
    for paragraph in unwrapped("\n".join(lines)).split("\n"):
        yield from map(str.strip, _PASSAGE.findall(paragraph))


def marked_docs(nlp: Language, texts: Iterable[str], weight: float = 1.0) -> list[Doc]:
    """Docs of the texts without their marks, with the right spellings kept apart in `token._.restored`."""
    docs, texts = [], list(map(orthography_of(nlp.vocab.lang).fold, texts))
    for text, marked in zip(texts, map(nlp.make_doc, as_learned(texts)), strict=True):
        spellings = [text[token.idx : token.idx + len(token)] for token in marked]
        words = [strip_marks(token.text) or "\ufffd" for token in marked]
        doc = Doc(nlp.vocab, words=words, spaces=[bool(token.whitespace_) for token in marked])
        doc.user_data = {extension_key("restored", token.idx): gold for token, gold in zip(doc, spellings, strict=True)}
        if weight != 1:
            doc.user_data[WEIGHT] = weight
        docs.append(doc)
    return docs


def split_by_care(lines: Sequence[str], reference: Sequence[str] = ()) -> tuple[list[str], list[str]]:
    """The lines that were marked with care, and those that leave bare the words which marked lines mark."""
    counts = spellings_by_word(line for line in (*lines, *reference) if strip_marks(line) != line)
    telltales = {
        word
        for word, spellings in counts.items()
        if spellings.total() >= _TELLTALE_COUNT and spellings[word] <= spellings.total() * (1 - _TELLTALE_SHARE)
    }
    careful: list[str] = []
    careless: list[str] = []
    for line in lines:
        words = WORD.findall(spelling_of(line))
        slips = sum(word in telltales for word in words)
        marked = sum(strip_marks(word) != word for word in words)
        (careless if slips > (marked + slips) * _TOLERATED_SLIPS else careful).append(line)
    return careful, careless


def fit_to_learn_from(texts: list[str]) -> tuple[list[str], str]:
    """The passages that a restorer should learn from, and what is wrong with the text, if anything."""
    careful, careless = split_by_care(texts)
    wavering, share = _wavering_words(careful)
    if share > _HALF_MARKED or len(careless) > len(texts) * (1 - _NOTEWORTHY):
        examples = f" ({', '.join(wavering[:4])})" if wavering else ""
        return texts, (
            f"looks only half marked: the same words{examples} are written with and without marks. "
            "A restorer will learn to leave marks out too, so use carefully spelt text if you can."
        )
    if len(careless) <= len(texts) * _NOTEWORTHY:
        return texts, ""
    return (
        careful,
        f"is only half marked: {len(careless):,} of its {len(texts):,} passages lack marks, and are left out.",
    )


def _wavering_words(lines: Sequence[str]) -> tuple[list[str], float]:
    """The common, longer words that are often marked and often not, and their share of all such marked words.

    Real pairs of words are mostly short, so a large share means that the text is only half marked.
    """
    common = {
        word: spellings
        for word, spellings in spellings_by_word(lines).items()
        if len(word) >= 4 and spellings.total() >= _TELLTALE_COUNT and spellings[word] < spellings.total()
    }
    wavering = [word for word, spellings in common.items() if spellings[word] >= spellings.total() / 4]
    return sorted(wavering, key=lambda word: -common[word].total()), len(wavering) / max(len(common), 5)
