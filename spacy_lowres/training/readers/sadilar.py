"""SADiLaR's Nguni corpora: a word a line, with its canonical analysis, its stem and its tag."""

import re
from collections.abc import Iterator
from itertools import groupby

from spacy_lowres.morphology.noun_classes import BOTH, without_class
from spacy_lowres.morphology.segmenter import Strings
from spacy_lowres.sentences import cut_into_sentences
from spacy_lowres.training.gold import Word, morpheme_extensions
from spacy_lowres.training.readers.lines import Line

_PARAGRAPH = re.compile(r"<LINE#.*>", re.IGNORECASE)
# A morpheme may have two labels, as in lokhu[Dem15][Pos1], and the corpus has stray letters before a hyphen.
_MORPHEME = re.compile(r"(.+?)\[([\w-]+(?:\]\[[\w-]+)*)\](?:\w?-(?=.)|$)")
_POS_BY_STEM = {
    **{"NStem": "NOUN", "ProperName": "PROPN", "Abbr": "PROPN", "Foreign": "X", "Num": "NUM", "VRoot": "VERB"},
    "Intrans": "VERB",
    **{"AuxVStem": "AUX", "Cop": "AUX", "AdjStem": "ADJ", "RelStem": "ADJ", "Adv": "ADV", "Ideoph": "ADV"},
    **{"Dem": "DET", "QuantStem": "DET", "EnumStem": "DET", "PronStem": "PRON", "AbsPron": "PRON", "Pro": "PRON"},
    **{"PossPron": "PRON", "Interrog": "PRON", "Conj": "CCONJ", "Interjec": "INTJ", "Punc": "PUNCT"},
}
# These tags name the word itself. The others, such as POSS and NLOC, name a prefix, and leave the choice to the stem.
_POS_BY_TAG = {
    **{"V": "VERB", "VAUX": "AUX", "N": "NOUN", "NPP": "PROPN", "ADJ": "ADJ", "CONJ": "CCONJ", "CDEM": "DET"},
    **{"PROEMP": "PRON", "PROQUANT": "DET", "NUM": "NUM", "IDEO": "ADV", "INT": "INTJ", "PUNC": "PUNCT"},
}
_COORDINATING = re.compile(
    "futhi|futsi|begodu|godu|kanye|kunye|kwaye|noma|nobe|nome|okanye|namkha|nofana|kodwa|kodvwa|kepha|kanti|kantsi"
    "|kumbe|ke|ngakho|ngako|yaye|kodwana|koko|nanyana|mhlawumbi"
)
_ASKS_HOW = re.compile("phi|njani|nini|ngaka|ngani|theni")
_SYMBOLS = frozenset("%&+=$€£°*@#<>×")


def matches(line: str) -> bool:
    columns = line.split()
    return bool(_PARAGRAPH.match(line) or (len(columns) == 4 and _MORPHEME.fullmatch(columns[1])))


def read(lines: list[Line]) -> Iterator[list[Word]]:
    for is_paragraph, run in groupby(lines, lambda line: bool(line.text) and not _PARAGRAPH.match(line.text)):
        if is_paragraph:
            yield from cut_into_sentences(list(map(_word, run)))


def _word(line: Line) -> Word:
    columns = [cell.strip() for cell in line.text.split("\t" if "\t" in line.text else None)]
    if len(columns) != 4:
        raise line.error(f"expected a word, its analysis, its stem and its tag, but found {len(columns)} columns.")
    text, analysis, stem, tag = columns
    found = list(_MORPHEME.finditer(analysis))
    if not found or found[-1].end() != len(analysis):
        raise line.error(f"an analysis is written like i[NPrePre9]-n[BPre9]-dlela[NStem], not {analysis!r}.")
    canonical = tuple(match[1] for match in found)
    labels = tuple(match[2].replace("][", BOTH) for match in found)
    extensions = morpheme_extensions(text, canonical, labels)
    return Word(text, tag=tag, pos=_universal(text, stem, tag, labels), lemma=stem, extensions=extensions)


def _universal(text: str, stem: str, tag: str, labels: Strings) -> str:
    by_stem = next(filter(None, (_POS_BY_STEM.get(without_class(label)) for label in labels)), "X")
    pos = _POS_BY_TAG.get(without_class(tag), by_stem)
    if pos == "NOUN" and by_stem in ("PROPN", "NUM"):
        return by_stem
    # ka makes an adverb of an adjective: kahle, kakhulu.
    if pos == "ADJ" and tag == "ADV" and text.lower().startswith("ka"):
        return "ADV"
    if "Interrog" in labels and pos == "PRON":
        return "PART" if stem.lower() in ("na", "ngaba") else "ADV" if _ASKS_HOW.search(stem.lower()) else pos
    if pos == "CCONJ" and not _COORDINATING.fullmatch(stem.lower()):
        return "SCONJ"
    return "SYM" if text in _SYMBOLS else pos
