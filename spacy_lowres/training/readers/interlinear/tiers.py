"""Backslash tiers, as Toolbox and the SIGMORPHON tasks write them: `\\tx`, `\\mb`, `\\ge`, or `\\t`, `\\m`, `\\g`."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple
from unicodedata import normalize

from spacy_lowres.glossing.leipzig import BOUNDARIES, MismatchError, escaped, is_word
from spacy_lowres.sentences import SENTENCE_END
from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers.interlinear.contents import roles_by_contents, telling
from spacy_lowres.training.readers.interlinear.records import (
    Analysed,
    Morph,
    Record,
    analysed,
    into_words,
    lined_up,
    spelling,
)
from spacy_lowres.training.readers.lines import Line

#: The usual markers of each tier. Of two that a file has, the earlier here is read.
MARKERS = {
    "reference": "ref",
    "text": "mot wd w word words tx t txt text trs transcription",
    "morphemes": "mb m mph morph morphs morphemes mr mo",
    "glosses": "ge g gl gls gloss glosses gle mg gn gf gs gr",
    "tags": "ps p pos",
    "translation": "ft l f fte fe tr trans translation free ftn fn ftf",
}
_ALL_MARKERS = frozenset(" ".join(MARKERS.values()).split())
_MAY_BE_EMPTY = ("ref", "l", "ft")
_FIELD = re.compile(r"\s*\\([^\s\\]+)\s?(.*)")
# A cell, with any boundary that is set apart from it. Toolbox writes both `-la` and `- la`.
_CELL = re.compile(r"(?:[-=~] +(?=\S))?\S+")
_LONE_SIGNS = re.compile(r"(?<!\S)[!-/:-@]+(?!\S)")


class _Field(NamedTuple):
    line: Line
    marker: str
    content: str


def recognises(sample: list[str]) -> bool:
    markers = [_plain(found[1]) for found in map(_FIELD.match, sample) if found]
    markers = [marker for marker in markers if marker.strip("_").isalnum()]
    return len(markers) > len(sample) / 2 or len(_ALL_MARKERS.intersection(markers)) > 1


def _plain(marker: str) -> str:
    """Without a language, as in `ge_eng`, or a speaker, as in `tx@Ana`."""
    return re.sub(r"(?<=\w)[_@-].*", "", marker.lower())


def records(lines: list[Line]) -> Iterator[Record]:
    fields = list(_fields(lines))
    tiers = _tiers(fields, lines[0])
    named = [field._replace(marker=tiers[field.marker]) for field in fields if field.marker in tiers]
    for line, blocks in _sentences(named):
        text, translation, reference = (
            " ".join(word for block in blocks for word in block.get(tier, "").split())
            for tier in ("text", "translation", "reference")
        )
        yield Record(line, text, partial(_words, blocks, "morphemes" in tiers.values()), translation, reference)


def _tiers(fields: Sequence[_Field], first: Line) -> dict[str, str]:
    """The markers that are read, each with its tier."""
    used = defaultdict(list)
    for _, marker, content in fields:
        if content.strip() or marker in _MAY_BE_EMPTY:
            used[marker].append(content)
    tiers: dict[str, str] = {}
    for tier, names in MARKERS.items():
        found = (marker for name in names.split() for marker in sorted(used, key=len) if _plain(marker) == name)
        tiers |= dict.fromkeys(islice(found, 1), tier)
    guessed = roles_by_contents({marker: " ".join(contents) for marker, contents in used.items()}, tiers)
    # Of several tiers that could be the text, the last is the nearest to the morphemes.
    if markers := {tier: marker for marker, tier in guessed.items()}:
        first.note(telling({f"\\{marker}": tier for tier, marker in markers.items()}))
        tiers |= {marker: tier for tier, marker in markers.items()}
    if not {"text", "morphemes"} & set(tiers.values()):
        listed = " ".join(sorted(f"\\{marker}" for marker in used))
        raise first.error(f"no tier is marked as the text (\\tx or \\t). The markers are: {listed[:200]}")
    return tiers


def _fields(lines: list[Line]) -> Iterator[_Field]:
    """A line without a marker goes on with the field above it."""
    field = None
    for line in lines:
        if found := _FIELD.match(line.raw):
            yield from filter(None, [field])
            field = _Field(line, found[1].lower().partition("@")[0], found[2])
        elif field and line.text:
            field = field._replace(content=f"{field.content} {line.text}")
    yield from filter(None, [field])


def _sentences(fields: Sequence[_Field]) -> Iterator[tuple[Line, list[dict[str, str]]]]:
    """Each sentence's first line and its blocks of tiers, of which it has several where it was wrapped."""
    tiers = {field.marker for field in fields}
    top = "text" if "text" in tiers else "morphemes"
    found: list[tuple[Line, list[dict[str, str]]]] = []
    for line, tier, content in fields:
        block = found[-1][1][-1] if found else {}
        is_repeat = tier in block and tier != "translation"
        # Without references, a sentence goes on only if its stop and its translation are both still to come.
        is_open = "translation" in tiers and not re.search(SENTENCE_END, block.get(top, "").rstrip()[-3:] + " ")
        is_wrapped = "translation" not in block and ("reference" in tiers or is_open)
        if not found or tier == "reference" or (is_repeat and not is_wrapped):
            found.append((line, [{}]))
        elif is_repeat:
            found[-1][1].append({})
        block = found[-1][1][-1]
        block[tier] = f"{block[tier]} {content}" if tier in block else content
    return (sentence for sentence in found if any(block.get(top, "").strip() for block in sentence[1]))


def _words(blocks: list[dict[str, str]], needs_morphemes: bool) -> list[Word]:
    if needs_morphemes and any(block.get("glosses") and not block.get("morphemes") for block in blocks):
        raise MismatchError("there are glosses, but no morphemes above them")
    tiers = ("text", "morphemes", "glosses", "tags")
    try:
        return [word for block in blocks for word in words_of(*(block.get(tier, "") for tier in tiers))]
    except MismatchError:
        if len(blocks) == 1:
            raise
    # The tiers may have been wrapped at different words.
    return words_of(*(" ".join(block.get(tier, "") for block in blocks) for tier in tiers))


def words_of(text: str, morphemes: str, glosses: str, tags: str = "") -> list[Word]:
    """The words of one sentence, from a line of each tier."""
    written = normalize("NFC", text).split()
    if not morphemes.strip():
        return _without_morphemes(written, glosses, tags)
    if len(written) == len(morphemes.split()) == len(glosses.split() or written):
        with suppress(MismatchError):
            words = [[morph] for morph in _morphs(morphemes, glosses, tags, str.split)]
            return lined_up(written, _analyses(words, tags))
    # The tiers are not word for word. Boundaries show which morphemes make a word or, failing that, columns do.
    morphs = _morphs(morphemes, glosses, tags, _CELL.findall)
    analyses = _analyses(into_words(morphs), tags)
    try:
        return lined_up(written or list(map(spelling, analyses)), analyses)
    except MismatchError:
        if not (owners := _columns(_LONE_SIGNS.sub(lambda signs: " " * len(signs[0]), text), morphemes)):
            raise
    words = [[morph for morph, at in zip(morphs, owners, strict=True) if at == word] for word in range(owners[-1] + 1)]
    return lined_up(written, _analyses(words, tags))


def analyses_of(morphemes: str, glosses: str, tags: str = "") -> list[Analysed]:
    return _analyses(into_words(_morphs(morphemes, glosses, tags, _CELL.findall)), tags)


def _without_morphemes(written: list[str], glosses: str, tags: str) -> list[Word]:
    """The text tier may itself be cut into morphemes. If not, a word is glossed as a whole, or only tagged."""
    if not glosses.strip():
        if not tags.strip():
            return []
        words = lined_up(written, [analysed([Morph(tag)], tag) for tag in tags.split()])
        return [Word(word.text, word.space, word.tag, word.pos) for word in words]
    bare = [word.strip('.,;:!?"“”«»') or word for word in written]
    with suppress(MismatchError):
        analyses = analyses_of(" ".join(bare), glosses, tags)
        return lined_up([re.sub(r"(?<=\w)[-=~<>]+(?=\w)", "", word) for word in written], analyses)
    return words_of(" ".join(written), " ".join(map(escaped, bare)), " ".join(map(escaped, glosses.split())), tags)


def _analyses(words: list[list[Morph]], tags: str) -> list[Analysed]:
    """Parts of speech stand under the morphemes, or else there is one for each word."""
    whole = [tag for tag in tags.split() if tag == tag.strip(BOUNDARIES) or not is_word(tag)]
    has_own_tags = any(morph.tag for word in words for morph in word)
    is_by_word = not has_own_tags and len(tags.split()) == len(whole) == len(words)
    return list(map(analysed, words, whole if is_by_word else [""] * len(words)))


def _morphs(morphemes: str, glosses: str, tags: str, cut: Callable[[str], list[str]]) -> list[Morph]:
    forms = cut(morphemes)
    below = _cells_below(morphemes, glosses, cut)
    if glosses.strip() and not below:
        # One of the two tiers may leave out punctuation, or set its affixes apart.
        words, gloss_words = (
            ["".join(morph.form for morph in word) for word in into_words(map(Morph, _closed_up(cut(tier))))]
            for tier in (morphemes, glosses)
        )
        forms, below = [word for word in words if is_word(word)], [w for w in gloss_words if w.strip(".,;:!")]
        if len(forms) != len(below):
            raise MismatchError(
                f"the words number {len(words)} in the morphemes, but {len(gloss_words)} in the glosses"
            )
    tag_cells = _cells_below(morphemes, tags, cut)
    tiers = (cells if len(cells) == len(forms) else [""] * len(forms) for cells in (forms, below, tag_cells))
    return list(map(Morph, *map(_closed_up, tiers)))


def _closed_up(cells: list[str]) -> list[str]:
    return [normalize("NFC", re.sub(r"^([-=~]) +", r"\1", cell)) for cell in cells]


def _cells_below(upper: str, lower: str, cut: Callable[[str], list[str]]) -> list[str]:
    """One cell of the lower tier for each of the upper, by count or by column. None at all if there is no such way."""
    cells = cut(lower)
    if len(cells) == len(cut(upper)):
        return cells
    owners = _columns(upper, lower) if cut is not str.split else []
    joined = [""] * (max(owners, default=-1) + 1)
    for owner, cell in zip(owners, cells, strict=False):
        joined[owner] = f"{joined[owner]} {cell}".strip()
    return joined


def _columns(upper: str, lower: str) -> list[int]:
    """Which cell of the upper tier each of the lower stands under, if the two were laid out in columns."""
    for width in (len, lambda text: len(text.encode())):  # Toolbox counts bytes.
        above, below = ([width(tier[: cell.start()]) for cell in _CELL.finditer(tier)] for tier in (upper, lower))
        if above and set(above) <= set(below) and above[0] == below[0] and "  " in upper.strip() + lower.strip():
            return [bisect_right(above, start) - 1 for start in below]
    return []
