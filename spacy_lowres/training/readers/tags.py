"""Slips that leave a tagged file well formed, and would be learned: swapped columns, and stray spellings of a tag."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from unicodedata import normalize

from spacy.parts_of_speech import IDS as POS_IDS

from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers.lines import Line

# Not $, * or +, which tell real tags apart: PRP and PRP$.
_STRAY_MARKS = ".,;:!?()[]_-'\"`´‘’“”\u200b\ufeff"
_FEWEST_TO_COUNT = 20
_INSIDE = re.compile(r"([BILUES])[-_](\S+)", re.IGNORECASE)
_OUTSIDE = ("O", "o", "0", "")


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


def mark_entities(tags: Sequence[str]) -> bool:
    """Whether these are tags of entities, perhaps with slips."""
    return sum(tag == "O" for tag in tags) >= len(tags) / 2 or sum(map(is_iob, tags)) > 0.9 * len(tags)


def is_iob(tag: str) -> bool:
    return tag == "O" or bool(_INSIDE.fullmatch(tag))


def read_entities(sentences: Sequence[list[Word]], lines: list[Line]) -> None:
    """If the tags mark entities, in IO, IOB, IOB2, BILOU or BIOES, give each word its IOB2 tag."""
    words = [word for sentence in sentences for word in sentence]
    has_column = any(word.entity for word in words)
    tags = [word.entity if has_column else word.tag for word in words]
    if not (has_column or mark_entities(tags)):
        return
    has_prefixes = any(map(_INSIDE.fullmatch, tags))
    for sentence in sentences:
        before = "O"
        for word in sentence:
            written = word.entity if has_column else word.tag
            if inside := _INSIDE.fullmatch(written):
                tag = f"{inside[1].upper()}-{inside[2]}"
            elif written in _OUTSIDE or not has_prefixes:
                tag = "O" if written in _OUTSIDE else f"I-{written}"
            else:
                line = _line_of(replace(word, tag=written), lines)
                raise line.error(f"an entity's tag is O or like B-PER and I-PER, not {written!r}.")
            goes_on = tag[0] in "ILE" and before[0] in "BI" and before[2:] == tag[2:]
            word.entity, before = tag if tag == "O" else "BI"[goes_on] + tag[1:], tag
            if word.tag == written and (inside or tag == "O"):
                word.tag = tag


def _line_of(word: Word, lines: list[Line]) -> Line:
    whole_tag = re.compile(rf"(?<![A-Za-z-]){re.escape(word.tag)}(?![A-Za-z])")
    tagged = [line for line in lines if whole_tag.search(line.text)] or lines
    return next((line for line in tagged if word.text in line.text), tagged[0])
