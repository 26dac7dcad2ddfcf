"""What is known of a Māori word out of context: its classes, and so the tags that it may take."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.tagging.eagles.tagset import TAGS, build, data_lines

#: For each word, its classes with spaces between: tags for a function word, headings for a content word.
Entries = dict[str, str]

_NOUN, _CARDINAL, _ORDINAL, _FOREIGN, _SYMBOL = "N1000000", "NU100000", "NU200000", "R100", "R300"
_NUMBERED = {"singular": "N1010000", "plural": "N1020000"}
_NAME_OR_FOREIGN = frozenset({"N3000000", "N4000000", _FOREIGN})
# The function words that turn up inside names, or are English words too.
_IN_NAMES = frozenset(["te", "ngā", "a", "ā", "o", "ō", "ki", "i", "e", "he", "me", "nō", "tō", "mā"])
_VERB_TYPES = ("transitive", "intransitive", "experience", "neuter")
_VERBS = {build("verb", type=kind).tag for kind in _VERB_TYPES}
_CONTENT = _NAME_OR_FOREIGN | _VERBS | {_NOUN, "AJ00000000", "AV0000"}
_ALL = frozenset(TAGS)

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
    tags: frozenset[str]


def packaged_entries() -> Entries:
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


class Lexicon:
    def __init__(self, entries: Mapping[str, str]) -> None:
        self.entries = dict(entries)
        self._spellings = defaultdict(list)
        for word in sorted(entries):
            self._spellings[strip_marks(word)].append(word)

    def look_up(self, form: str) -> Entry:
        """The entry for a word in its normal form. One without macrons may also be any word that has them."""
        bare = strip_marks(form)
        spellings = self._spellings.get(bare, [])
        if form in self.entries:
            listed, spellings = form, spellings if form == bare else [form]
        elif spellings:
            listed = spellings[0]
        else:
            kind, tags = self._guess(bare)
            return Entry(kind, kind.split()[0], False, tags)
        tags = frozenset().union(*map(self._tags, spellings))
        kind = self.entries[listed]
        is_function_word = kind.split()[0] in _ALL
        role = listed if is_function_word else kind.split()[0]
        return Entry(kind, role, is_function_word, tags if form in (bare, listed) else tags | _CONTENT)

    def _tags(self, word: str) -> frozenset[str]:
        classes = set(self.entries[word].split())
        tags = _ALL & classes
        if numbered := {_NUMBERED[name] for name in classes & _NUMBERED.keys()}:
            return tags | numbered | _CONTENT - {_NOUN}
        if classes - tags:
            return tags | _CONTENT
        return tags | _NAME_OR_FOREIGN if word in _IN_NAMES else tags

    def _guess(self, bare: str) -> tuple[str, frozenset[str]]:
        if not any(map(str.isalnum, bare)):
            return "symbol", frozenset({_SYMBOL})
        if not any(map(str.isalpha, bare)):
            return "digits", frozenset({_CARDINAL})
        if re.fullmatch(r"tua-?(0|tekau.*)", bare):
            return "ordinal", frozenset({_ORDINAL})
        if any(map(str.isdigit, bare)):
            return "code", _NAME_OR_FOREIGN | {_CARDINAL}
        if not _MAORI_SPELLING.fullmatch(bare):
            return "foreign", _CONTENT
        return self._derivation(bare), _CONTENT

    def _derivation(self, bare: str) -> str:
        if bare.startswith("a-"):
            return "adjective compound"
        if len(bare) > 5 and bare.endswith(_NOMINAL_ENDINGS):
            return "nominalisation"
        # The longest stem decides: whakamahia is from whakamahi, not from whakamā.
        stems = [bare.removesuffix(ending) for ending in _PASSIVE_ENDINGS if bare.endswith(ending)]
        for classes in map(self._content_classes, stems):
            if verb_types := [name for name in classes if name in _VERB_TYPES]:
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
        return [name for word in spellings for name in self.entries[word].split() if name not in _ALL]
