"""FLEx's interlinear export, `.flextext`. Of the items of one type, the first in the file's main language is read."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from unicodedata import category

from lxml.etree import _Element as Element

from spacy_lowres.glossing import leipzig
from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers.interlinear import xml
from spacy_lowres.training.readers.interlinear.records import Analysed, Morph, Record, analysed, glossed_word
from spacy_lowres.training.readers.lines import Line

# How FLEx writes each type of bound morph, for exports that leave the signs out.
_BOUND = {"prefix": "{}-", "suffix": "-{}", "infix": "-{}-", "proclitic": "{}=", "enclitic": "={}"}


def recognises(sample: list[str]) -> bool:
    return sample[0].startswith("<") and any("<interlinear-text" in line for line in sample)


def records(lines: list[Line]) -> Iterator[Record]:
    root = xml.parse(lines)
    uses = Counter(item.get("lang") for item in root.iter("item"))
    languages = [language for language, _ in uses.most_common()]
    has_morphs = root.find(".//morph") is not None
    # Older versions call a phrase a word.
    for phrase in root.iterfind(".//phrases/*"):
        item = partial(_item, languages)
        elements = [word for word in phrase.iterfind("words/word") if item(word, "txt", "punct")]
        texts = [item(word, "txt", "punct") for word in elements]
        spaces = _spaces(texts, item(phrase, "txt"))
        text = item(phrase, "txt") or "".join(word + " " * space for word, space in zip(texts, spaces, strict=True))
        if text:
            words = partial(_words, languages, elements, spaces, has_morphs)
            yield Record(lines[phrase.sourceline - 1], text.strip(), words, item(phrase, "gls"), item(phrase, "segnum"))


def _item(languages: list[str], element: Element, *types: str) -> str:
    """The text of the first of these types that the element has."""
    items = [item for item in element.iterfind("item") if item.get("type") in types and xml.text_of(item)]
    ranked = sorted(items, key=lambda item: (types.index(item.get("type")), languages.index(item.get("lang"))))
    return xml.text_of(ranked[0]) if ranked else ""


def _spaces(words: list[str], text: str) -> list[bool]:
    """Whether a space follows each word: as in the phrase's text or, without that, as punctuation is usually set."""
    if text.replace(" ", "") != "".join(words).replace(" ", ""):
        is_clinging = (
            category(word[-1]) in ("Ps", "Pi") or category(following[0]) in ("Pe", "Pf", "Po")
            for word, following in pairwise(words)
        )
        return [*(not clings for clings in is_clinging), True][: len(words)]
    spaces = []
    for word in words:
        text = text.lstrip()[len(word) :]
        spaces.append(not text or text[0] == " ")
    return spaces


def _words(languages: list[str], elements: list[Element], spaces: list[bool], has_morphs: bool) -> list[Word]:
    """In a file without morphs, a word is glossed as a whole."""
    item = partial(_item, languages)
    words = []
    for element, space in zip(elements, spaces, strict=True):
        text, morphs = item(element, "txt", "punct"), []
        for morph in element.iterfind("morphemes/morph"):
            # The citation form of a circumfix, t-...-se, is not that of either half.
            form = (item(morph, "txt") if "..." in item(morph, "cf") else item(morph, "cf", "txt")).lstrip("*")
            if form == form.strip(leipzig.BOUNDARIES):
                form = _BOUND.get(morph.get("type"), "{}").format(form)
            # An affix's category is written like v:(Tense), and a stem's may be followed by its class.
            gloss, tag = item(morph, "gls") + item(morph, "glsAppend"), next(iter(item(morph, "msa").split()), "")
            morphs.append(Morph(_undivided(form.replace("^0", "∅")), _undivided(gloss), tag))
        if not has_morphs and (gloss := item(element, "gls")):
            morphs.append(Morph(_undivided(text), _undivided(gloss)))
        if morphs and all(morph.form.strip(leipzig.BOUNDARIES) for morph in morphs):
            words.append(glossed_word(text, _with_infixes(text, morphs, analysed(morphs, item(element, "pos")))))
        else:
            words.append(Word(text, tag=item(element, "pos")))
        words[-1].space = space
    return words


def _undivided(cell: str) -> str:
    """A morph is one morpheme, so a hyphen inside it or its gloss is no boundary."""
    inside = cell.strip(leipzig.BOUNDARIES + " ")
    return cell.replace(inside, leipzig.escaped(inside), 1)


def _with_infixes(text: str, morphs: list[Morph], analysis: Analysed) -> Analysed:
    """FLEx lists an infix, `-um-`, beside its host, and does not say where in it the infix stands."""
    morphemes, _, joints = analysis.glossed
    if len(morphs) != len(morphemes):
        return analysis
    placed = list(joints)
    for place, (morph, infix) in enumerate(zip(morphs, morphemes, strict=True)):
        sides = (("<", place + 1), (">", place - 1)) if morph.form[0] == morph.form[-1] == "-" else ()
        for side, host in sides:
            form = morphemes[host] if 0 <= host < len(morphs) and not leipzig.is_infix(placed[host]) else ""
            if offsets := [at for at in range(1, len(form)) if form[:at] + infix + form[at:] in text.lower()]:
                placed[host] = placed[place] if side == "<" else placed[host]
                placed[place] = f"{side}{offsets[0]}"
                break
    return analysis._replace(glossed=analysis.glossed._replace(joints=tuple(placed)))
