"""What is known of a Māori word out of context: its classes, and so the tags that it may take."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.tagging.eagles.tagset import TAGS, build, data_lines

_NOUN, _CARDINAL, _ORDINAL, _SYMBOL = "N1000000", "NU100000", "NU200000", "R300"
_NUMBERED = {"singular": "N1010000", "plural": "N1020000"}
_VERBS = {kind: build("verb", type=kind).tag for kind in ("transitive", "intransitive", "experience", "neuter")}
_NAME_OR_FOREIGN = ("N3000000", "N4000000", "R100")
_TAGS = frozenset(TAGS)
# The function words that turn up inside names, or are English words too.
_IN_NAMES = frozenset(["te", "ngā", "a", "ā", "o", "ō", "ki", "i", "e", "he", "me", "nō", "tō", "mā"])

_MAORI_SPELLING = re.compile(r"(?:(?:ng|wh|[hkmnprtw])?[aeiou]-?)+")
_PASSIVE_ENDINGS = ("a", "ia", "na", "tia", "hia", "kia", "mia", "ria", "ina", "ngia", "whia", "hina", "kina", "rina")
_NOMINAL_ENDINGS = ("nga", "taka")
_REDUPLICATED = re.compile(r"(.{3,})\1$")


class Entry(NamedTuple):
    #: The word's listed classes, or else a guess from its form.
    kind: str
    #: What it is to its neighbours: a function word is itself, and a content word its usual class.
    role: str
    is_function_word: bool
    #: The tags that it may take, the likelier spelling's first.
    tags: tuple[str, ...]


def packaged_entries() -> dict[str, str]:
    """Each listed word's classes, with spaces between: tags for a function word, headings for a content word."""
    classes = defaultdict(list)
    for line in data_lines("function-words.tsv"):
        tag, *words = line.split()
        for word in words:
            classes[word].append(tag)
    heading: list[str] = []
    for line in data_lines("content-words.txt"):
        if line.startswith("["):
            heading = line.strip("[]").split()
        else:
            for word in line.split():
                classes[word] += heading
    return {word: " ".join(dict.fromkeys(names)) for word, names in classes.items()}


class WordClasses:
    def __init__(self, entries: Mapping[str, str]) -> None:
        self.entries = dict(entries)
        self._spellings = defaultdict(list)
        for word in sorted(entries):
            self._spellings[strip_marks(word)].append(word)

    def look_up(self, form: str) -> Entry:
        """The entry for a word in its normal form. One without macrons may also be any word that has them."""
        bare = strip_marks(form)
        spellings = self._spellings.get(bare)
        if not spellings:
            kind, tags = self._guess(bare)
            return Entry(kind, kind.partition(" ")[0], False, tags)
        listed = form if form in self.entries else spellings[0]
        tags = ()
        for word in [form] if form == listed != bare else spellings:
            tags += _listed_tags(self.entries[word], word in _IN_NAMES)
        if form not in (bare, listed):
            tags += _content_tags("unlisted")  # Its macrons are a slip, or else make it another word.
        kind = self.entries[listed]
        usual = kind.partition(" ")[0]
        return Entry(kind, listed if usual in _TAGS else usual, usual in _TAGS, tags)

    def _guess(self, bare: str) -> tuple[str, tuple[str, ...]]:
        if _MAORI_SPELLING.fullmatch(bare) and not bare.startswith("tuatekau"):
            kind = self._derivation(bare)
            return kind, _content_tags(kind)
        if not any(map(str.isalnum, bare)):
            return "symbol", (_SYMBOL,)
        if not any(map(str.isalpha, bare)):
            return "digits", (_CARDINAL,)
        if re.fullmatch(r"tua-?(0|tekau.*)", bare):
            return "ordinal", (_ORDINAL,)
        if any(map(str.isdigit, bare)):
            return "code", (*_NAME_OR_FOREIGN, _CARDINAL)
        return "foreign", _content_tags("foreign")

    def _derivation(self, bare: str) -> str:
        if bare.startswith("a-"):
            return "adjective compound"
        if len(bare) > 5 and bare.endswith(_NOMINAL_ENDINGS):
            return "nominalisation"
        # The longest stem decides: whakamahia is from whakamahi, not from whakamā.
        stems = [bare.removesuffix(ending) for ending in _PASSIVE_ENDINGS if bare.endswith(ending)]
        for classes in map(self._content_classes, stems):
            if verb_types := [name for name in classes if name in _VERBS]:
                return "passive experience" if "experience" in verb_types else "passive verb"
        if stems and len(stems[-1]) > 2 and len(bare) - len(stems[-1]) > 2:
            return "passive unlisted"
        if bare.startswith("kai") and (bare.startswith("kaiwhaka") or self._content_classes(bare[3:])):
            return "noun agent"
        if bare.startswith(("whaka", "haka")):
            return "transitive causative"
        if classes := self._content_classes(_REDUPLICATED.sub(r"\1", bare)):
            return f"{classes[0]} reduplicated"
        return "unlisted"

    def _content_classes(self, bare: str) -> list[str]:
        spellings = self._spellings.get(bare, []) if len(bare) > 1 else []
        return [name for word in spellings for name in self.entries[word].split() if name not in _TAGS]


@cache
def _listed_tags(kind: str, in_names: bool) -> tuple[str, ...]:
    tags = tuple(name for name in kind.split() if name in _TAGS)
    if len(tags) < len(kind.split()):
        return tags + _content_tags(kind)
    return tags + _NAME_OR_FOREIGN if in_names else tags


@cache
def _content_tags(kind: str) -> tuple[str, ...]:
    """Any content word can be a noun, a verb, an adjective or a name. Its classes say which noun and which verb."""
    classes = kind.split()
    nouns = [_NUMBERED[name] for name in classes if name in _NUMBERED] or [_NOUN]
    default = "intransitive" if classes[0] in ("noun", "adjective") else "transitive"
    types = [name for name in classes if name in _VERBS] or [default]
    return (*nouns, *map(_VERBS.__getitem__, types), "AJ00000000", "AV0000", *_NAME_OR_FOREIGN)
