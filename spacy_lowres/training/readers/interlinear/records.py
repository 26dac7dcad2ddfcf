"""What every format of glossed text comes down to: sentences, their words, and each word's morphemes."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple
from unicodedata import category

from spacy_lowres.errors import inform
from spacy_lowres.glossing import leipzig
from spacy_lowres.glossing.entries import form_of
from spacy_lowres.glossing.leipzig import BOUNDARIES, UNKNOWN, ZEROS, Glossed, MismatchError, is_word
from spacy_lowres.morphology.alignment import fold
from spacy_lowres.training.gold import Word, morpheme_extensions
from spacy_lowres.training.readers.columns import tagged_word
from spacy_lowres.training.readers.lines import Line

_SIGN = re.compile(r"\.+|-+|.")
_STAR = re.compile(r"^\*(?=\w)")
_LEAST_LIKENESS = 0.7
_OPENING, _CLOSING = '"“„«', '"”“»,;'
#: What stands for the morphemes of a word that has none yet.
_NOT_ANALYSED = ("***", UNKNOWN)


class Record(NamedTuple):
    """One sentence of a file."""

    line: Line
    text: str
    #: Raises `MismatchError` if its tiers do not line up.
    words: Callable[[], list[Word]]
    translation: str = ""
    reference: str = ""


class Morph(NamedTuple):
    """One cell of the morpheme tier, with those below it. An affix has its boundary on it, as in `-ne`."""

    form: str
    gloss: str = ""
    tag: str = ""


class Analysed(NamedTuple):
    glossed: Glossed
    stem: str
    tag: str


def sentences(records: Iterable[Record]) -> Iterator[list[Word]]:
    """The sentences that have any analysis. Those whose tiers do not line up are reported and left out."""
    count, faulty = 0, []
    for record in records:
        count += 1
        try:
            words = record.words()
        except MismatchError as problem:
            record.line.note(f"{problem}.")
            faulty.append(record.line)
            continue
        if any(word.extensions or word.tag for word in words):
            yield words
    if faulty:
        inform(f"{faulty[0].path}: left out {len(faulty):,} of {count:,} sentences, as their tiers do not line up.")


def analysed(morphs: Sequence[Morph], tag: str = "") -> Analysed:
    """A word from its cells. Without a tag of its own, it has its stem's."""
    # Toolbox puts a star before what it could not parse.
    morphs = [Morph(_STAR.sub("", form) if gloss == "***" else form, gloss, own) for form, gloss, own in morphs]
    forms = [morph.form.strip(BOUNDARIES) or morph.form for morph in morphs]
    cells = [_cell(form, morph.gloss, len(morphs) > 1) for form, morph in zip(forms, morphs, strict=True)]
    morphemes: list[str] = []
    glosses: list[str] = []
    joints: list[str] = []
    tags: list[str] = []
    free: list[int] = []
    for place, (morph, cell) in enumerate(zip(morphs, cells, strict=True)):
        signs = morphs[place - 1].form[-1] + morph.form[0]
        joint = next((sign for sign in "=~" if sign in signs), "-") if place else ""
        if morph.form == forms[place]:
            free += range(len(morphemes), len(morphemes) + len(cell.morphemes))
        morphemes += cell.morphemes
        glosses += cell.glosses or [UNKNOWN] * len(cell.morphemes) * any(other.glosses for other in cells)
        joints += [own or joint for own in cell.joints]
        parts = re.split("[-=~]", morph.tag.strip(BOUNDARIES))
        tags += parts if len(parts) == len(cell.morphemes) else [morph.tag.strip(BOUNDARIES)] * len(cell.morphemes)
    free = free or list(range(len(morphemes)))
    stem = free[leipzig.stem_place([morphemes[at] for at in free], [glosses[at] for at in free if glosses])]
    tag = leipzig.unescaped("_".join((tag or tags[stem]).split()))
    glossed = Glossed(tuple(morphemes), tuple(glosses), tuple(joints))
    return Analysed(glossed, morphemes[stem], "" if leipzig.is_unknown(tag) else tag)


def _cell(form: str, gloss: str, is_one_of_several: bool) -> Glossed:
    gloss = ".".join((gloss.strip(BOUNDARIES + " ") or gloss).split())
    try:
        return leipzig.parse(".".join(form.split()), gloss)
    except MismatchError:
        if is_one_of_several:
            return leipzig.parse(leipzig.escaped(form), leipzig.escaped(gloss))  # The cell is one morpheme.
        raise


def into_words(morphs: Iterable[Morph]) -> list[list[Morph]]:
    """Cells that a boundary joins are one word."""
    words: list[list[Morph]] = []
    for morph in morphs:
        last = words[-1][-1].form if words else ""
        if is_word(last) and is_word(morph.form) and (last[-1] in BOUNDARIES or morph.form[0] in BOUNDARIES):
            words[-1].append(morph)
        else:
            words.append([morph])
    return words


def glossed_word(text: str, analysis: Analysed | None) -> Word:
    if analysis is None:
        return Word(text)
    word = tagged_word(text, analysis.tag)
    canonical, glosses, joints = analysis.glossed
    if not all(canonical) or (is_word(text) and canonical[0] in _NOT_ANALYSED):
        return word
    word.lemma = analysis.stem
    word.extensions = morpheme_extensions(text, canonical, glosses) | {"morpheme_joints": joints}
    return word


def lined_up(written: Sequence[str], analyses: Sequence[Analysed]) -> list[Word]:
    """The words of the text tier with their analyses. Punctuation may have one or not, and may cling to a word."""
    if len(analyses) < len(written):
        analyses = _clitics_apart(written, analyses)
    kinds = [is_word(spelt) or spelt in _NOT_ANALYSED for spelt in ("".join(one.glossed.morphemes) for one in analyses)]
    paired: Sequence[Analysed | None] = analyses
    are_words = [is_word(text) or text in _NOT_ANALYSED for text in written]
    if are_words != kinds:
        if (count := sum(are_words)) != sum(kinds):
            raise MismatchError(f"the words number {count} in the text, but {sum(kinds)} in the tier below it")
        rest = (analysis for analysis, kind in zip(analyses, kinds, strict=True) if kind)
        paired = [next(rest) if is_so else None for is_so in are_words]
    # Where no quotation opens, an apostrophe belongs to its word.
    letters = "" if any(text.startswith(("'", "‘")) for text in written) else "'"
    return [
        word
        for number, (text, analysis) in enumerate(zip(written, paired, strict=True), 1)
        for word in tokens(text, analysis and _unpunctuated(text, analysis, number == len(written)), letters)
    ]


def _unpunctuated(text: str, analysis: Analysed, is_last: bool) -> Analysed:
    """Without the punctuation that was copied down from the text. Inside a sentence, ? and ! may be letters."""
    morphemes, glosses = map(list, analysis.glossed[:2])
    closing = _CLOSING + ".?!" * is_last + "]" * ("[" not in text)
    opening = _OPENING + "[" * ("]" not in text)
    start, end = text[: len(text) - len(text.lstrip(opening))], text[len(text.rstrip(closing)) :]
    if not (start or end) or not is_word(text):
        return analysis
    stem = morphemes.index(analysis.stem)
    for place, signs, without in ((0, start, str.removeprefix), (-1, end, str.removesuffix)):
        if (bare := without(morphemes[place], signs)) not in ("", morphemes[place]):
            morphemes[place] = bare
            if glosses and is_word(glosses[place]):
                glosses[place] = without(glosses[place], signs)
    return Analysed(Glossed(tuple(morphemes), tuple(glosses), analysis.glossed.joints), morphemes[stem], analysis.tag)


def _clitics_apart(written: Sequence[str], analyses: Sequence[Analysed]) -> list[Analysed]:
    """A clitic that the text writes as a word of its own is one."""
    words = [form_of(text) for text in written if is_word(text)]
    spare = len(words) - sum(is_word("".join(analysis.glossed.morphemes)) for analysis in analyses)
    found: list[Analysed] = []
    place, rest = 0, list(reversed(analyses))
    while rest:
        analysis = rest.pop()
        for halves in _cuts_at_clitics(analysis) if spare > 0 else ():
            pairs = zip(halves, words[place : place + 2], strict=False)
            if any(half.stem != analysis.stem and form_of(spelling(half)) == word for half, word in pairs):
                analysis, spare = halves[0], spare - 1
                rest.append(halves[1])
                break
        found.append(analysis)
        place += is_word("".join(analysis.glossed.morphemes))
    return found


def _cuts_at_clitics(analysis: Analysed) -> Iterator[list[Analysed]]:
    """The half without the stem has no tag."""
    morphemes, glosses, joints = analysis.glossed
    for cut in (at for at, joint in enumerate(joints) if joint == "=" and not leipzig.is_infix(joints[at - 1])):
        first = Glossed(morphemes[:cut], glosses[:cut], joints[:cut])
        second = Glossed(morphemes[cut:], glosses[cut:], ("", *joints[cut + 1 :]))
        yield [
            analysis._replace(glossed=half)
            if analysis.stem in half.morphemes
            else Analysed(half, half.morphemes[0], "")
            for half in (first, second)
        ]


def loosely_lined_up(text: str, analyses: Sequence[Analysed]) -> list[Word]:
    """For formats in which the text need not have the analysis's words. Then each is spelt as the nearest in it."""
    spoken = [found for found in analyses if not set(found.glossed.morphemes) <= {*ZEROS, "#", "##"}]
    forms = list(map(spelling, spoken))
    written = text.split()
    ours, theirs = (" ".join(filter(is_word, words)) for words in (forms, written))
    if ours.count(" ") == theirs.count(" ") and is_spelt_alike(ours, theirs):
        return lined_up(written, spoken)
    bare = [word.text for item in written for word in tokens(item, None)]
    return lined_up([next(iter(get_close_matches(form, bare, 1, 0.8)), form) for form in forms], spoken)


def is_spelt_alike(first: str, second: str) -> bool:
    return SequenceMatcher(None, fold(first), fold(second), False).ratio() > _LEAST_LIKENESS


def spelling(analysis: Analysed) -> str:
    """The word that its morphemes spell, for a file that does not give it."""
    morphemes, _, joints = analysis.glossed
    written = leipzig.write(morphemes, joints)
    return "".join(part for part in re.split("[-=~<>]", written) if part not in ZEROS) or written


def tokens(written: str, analysis: Analysed | None, letters: str = "'") -> list[Word]:
    """A word apart from the punctuation round it. A sign that its morphemes have too is a letter, as ' often is."""
    letters += fold("".join(analysis.glossed.morphemes)) if analysis else ""
    kept = [at for at, sign in enumerate(fold(written)) if category(sign)[0] in "LMN" or sign in letters]
    start, end = (kept[0], kept[-1] + 1) if kept and is_word(written) else (0, len(written))
    before, after = (list(map(Word, _SIGN.findall(edge))) for edge in (written[:start], written[end:]))
    words = [*before, glossed_word(written[start:end], analysis), *after]
    for word in words[:-1]:
        word.space = False
    return words
