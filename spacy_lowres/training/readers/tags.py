"""Slips that leave a tagged file well formed, and would be learned: swapped columns, and stray spellings of a tag."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from unicodedata import normalize

from spacy.parts_of_speech import IDS as POS_IDS

from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers.lines import Line

# Not $, * or +, which tell real tags apart: PRP and PRP$.
_STRAY_MARKS = ".,;:!?()[]_-'\"`´‘’“”\u200b\ufeff"
_FEWEST_TO_COUNT = 20
_ENTITY_TAG = re.compile(r"O|[BILUES]-\S+")


def unless_swapped(sentences: Iterable[list[Word]], lines: list[Line], advice: str) -> list[list[Word]]:
    """Raise if it is the words that look like tags: they are universal tags, or in capitals, or far fewer."""
    sentences = list(sentences)
    tagged = [word for sentence in sentences for word in sentence if word.tag]
    texts, tags = [word.text for word in tagged], [word.tag for word in tagged]
    is_swapped = len(tagged) >= _FEWEST_TO_COUNT and len(set(texts)) < len(set(tags)) / 2
    for is_taglike in (POS_IDS.__contains__, str.isupper):
        is_swapped |= sum(map(is_taglike, texts)) > len(tagged) / 2 > sum(map(is_taglike, tags)) and (
            len(set(texts)) <= len(set(tags))
        )
    if is_swapped:
        first = tagged[0]
        raise _line_of(first, lines).error(
            f"the columns seem to be swapped: {first.text!r} would be a word, and {first.tag!r} its tag. {advice}"
        )
    return sentences


def mend_stray_tags(words: Sequence[Word], lines: list[Line]) -> None:
    """Read `noun` or `NOUN.` as `NOUN` where that is at least twice as common, and tell the user either way."""
    by_tag = defaultdict(list)
    for word in words:
        by_tag[word.tag].append(word)
    commonest: dict[str, str] = {}
    for tag, count in Counter({tag: len(tagged) for tag, tagged in by_tag.items()}).most_common():
        bare = normalize("NFKC", tag).strip(_STRAY_MARKS) or tag
        usual = commonest.setdefault(bare.casefold(), tag)
        if usual == tag:
            continue
        line, usual_count = _line_of(by_tag[tag][0], lines), len(by_tag[usual])
        found = f"the tag {tag!r} ({count:,} in all) differs from {usual!r} ({usual_count:,}) only by"
        cause = "a stray mark" if bare == usual else "letter case"
        # Positional tags, such as PDFS1 and PdFS1 or Z and Z:--, can differ so on purpose.
        is_slip = bare.isalpha() or bare in (usual, usual.lower(), usual.upper(), usual.capitalize())
        if usual_count < 2 * count or not is_slip or len(tag) > len(bare) + 2:
            line.note(f"{found} {cause}. Both are kept: if they are one tag, spell it one way.")
            continue
        line.note(f"{found} {cause}, and is read as {usual!r}.")
        for word in by_tag[tag]:
            word.tag, word.pos = usual, usual if usual in POS_IDS and word.pos in ("", tag) else word.pos


def read_entities(sentences: Sequence[list[Word]]) -> None:
    """If all the tags mark entities, in IOB, IOB2, BILOU or BIOES, give each word its IOB2 tag."""
    if all(_ENTITY_TAG.fullmatch(word.tag) for words in sentences for word in words):
        for words in sentences:
            for before, word in pairwise([Word("", tag="O"), *words]):
                goes_on = word.tag[0] in "ILE" and before.tag[0] in "BI" and before.tag[2:] == word.tag[2:]
                word.entity = word.tag if word.tag == "O" else "BI"[goes_on] + word.tag[1:]


def _line_of(word: Word, lines: list[Line]) -> Line:
    tagged = [line for line in lines if word.tag in line.text] or lines
    return next((line for line in tagged if word.text in line.text), tagged[0])
