"""Lemmas and features for Marathi words, by rule. They replace CMUPAN's, which are automatic and often wrong."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from corpora.recipes import mr_nouns, mr_verbs
from corpora.recipes.mr_noun_finder import NounFinder
from corpora.recipes.mr_nouns import CLITICS, Noun
from corpora.recipes.standoff import morph_of
from corpora.recipes.texts import own_list_by_heading
from corpora.sources import CORPORA, source
from spacy_lowres.lemmas.lemmatizer import Entry, form_of
from spacy_lowres.training.gold import Word

_ADJECTIVE_ENDINGS = {"्या": "Acc", "ा": "Nom Masc Sing", "ी": "Nom Fem Sing", "े": "Nom", "ं": "Nom Neut Sing"}
#: Listed words get their forms with these, whether or not the text has them.
_COMMON_SUFFIXES = ("ला", "ना", "ने", "नी", "त", "चा", "ची", "चे", "च्या", "वर", "साठी", "नो")
#: The treebank tags these as nouns.
_ADJECTIVES_OF_PLACE = ("पुढचा", "मागचा", "वरचा", "खालचा")
_MODEL_ROOT = "ठरव"
_AT_MOST_ONE = re.compile("एक(च|ही)?|एका.*|एकेक|[1१]|दीड|सव्वा|अर्ध.*|पाव|पाऊण")
_NEGATIVE = re.compile("न$|नाही|नक[ोा]|नव्ह|नये")
_DEVANAGARI = re.compile("[ऀ-ॣॲ]+(-[ऀ-ॣॲ]+)*")

#: A lemma, and the values of its features.
Reading = tuple[str, str]


class Analyser:
    def __init__(self, sentences: list[list[Word]]) -> None:
        lists = own_list_by_heading("mr")
        self._counts = Counter((form_of(word.text), word.pos) for words in sentences for word in words)
        self._known = {form for form, _ in self._counts}
        self._nouns = NounFinder(lists, sentences, self._without_clitic)
        self._adjectives = {*map(form_of, lists["adjective"] + lists["ordinal"]), *_headwords("adj")}
        self._uninflected = set(map(form_of, lists["adverb"] + lists["place-or-time"]))
        roots = [*lists["verb"], *(word[:-2] for word in _headwords("verb") if word.endswith("णे"))]
        self._verbs, self._model_verb = _Verbs(roots, mr_verbs.irregular_forms()), _Verbs([_MODEL_ROOT])
        # Forms have lost their nuktas, but ऱ belongs to the standard spelling.
        self._spellings = {form_of(word.text): word.text for words in sentences for word in words if "ऱ" in word.text}
        self._pronouns = _pronouns()
        self.readings = cache(self._readings)

    def entries(self) -> Iterator[Entry]:
        """For the words of the text, the commonest first, and then for the common forms of listed words."""
        nouns = (Noun(lemma, genders[0]) for lemma, genders in self._nouns.genders.items())
        listed = [(form, "NOUN") for noun in nouns for form in _forms(noun)]
        listed += [(form, "PROPN") for form in sorted(self._nouns.names)]
        listed += [(form, "VERB") for form in self._verbs.forms if not form.endswith(CLITICS[1:])]
        listed += [(form, pos) for form in self._pronouns for pos in ("PRON", "DET") if len(form) < 8]
        for adjective in sorted(self._adjectives):
            endings = _ADJECTIVE_ENDINGS if adjective.endswith("ा") else ["ा"]
            listed += [(re.sub("ा$", ending, adjective), "ADJ") for ending in endings]
        for form, pos in dict.fromkeys([*(key for key, _ in self._counts.most_common()), *listed]):
            if pos and not form.isascii():
                for lemma, values in self.readings(form, pos):
                    yield Entry(form, self._spellings.get(lemma, lemma), pos, morph_of(*values.split()))

    def mended(self, words: list[Word]) -> list[Word]:
        """Each with its likeliest reading. The treebank tags many crops and foods as names, which they are not."""
        mended = []
        for place, word in enumerate(words):
            form, pos = form_of(word.text), word.pos
            is_alone = sum(near.pos == "PROPN" for near in words[max(0, place - 1) : place + 2]) == 1
            if pos == "PROPN" and is_alone and self._is_common_noun(form):
                pos = "NOUN"
            lemma, values = self.readings(form, pos)[0]
            lemma, morph = word.text if form.isascii() else self._spellings.get(lemma, lemma), morph_of(*values.split())
            mended.append(replace(word, pos=pos, lemma=lemma, morph=morph) if pos else word)
        return mended

    def _readings(self, form: str, pos: str) -> list[Reading]:
        if pos in ("PRON", "DET") and form in self._pronouns:
            return self._pronouns[form]
        if pos in ("VERB", "AUX"):
            return self._verb(form) or self._uninflected_word(form)
        if pos == "NUM":
            return [(self._without_clitic(form), "Sing" if _AT_MOST_ONE.fullmatch(form) else "Plur")]
        if pos == "PART" and _NEGATIVE.match(form):
            return self._verbs.readings(form) or [(form, "Neg")]
        if pos == "ADJ" or re.sub("च(्या|[ीें])$", "चा", form) in _ADJECTIVES_OF_PLACE:
            return self._adjective(form)
        if pos in ("NOUN", "PROPN") and self._without_clitic(form) not in self._uninflected:
            return self._pronouns.get(form) or self._noun(form, pos == "PROPN")
        return self._adjective(form) if pos == "DET" else self._uninflected_word(form)

    def _is_common_noun(self, form: str) -> bool:
        lemma, _ = self.readings(form, "NOUN")[0]
        return lemma in self._nouns.genders and lemma not in self._nouns.names

    def _uninflected_word(self, form: str) -> list[Reading]:
        return [(self._without_clitic(form), "")]

    def _without_clitic(self, form: str) -> str:
        stems = (form.removesuffix(clitic) for clitic in CLITICS[1:] if form.endswith(clitic))
        return next((stem for stem in stems if len(stem) > 2 and stem in self._known), form)

    def _adjective(self, form: str) -> list[Reading]:
        form = form if form in self._adjectives else self._without_clitic(form)
        for ending, values in _ADJECTIVE_ENDINGS.items():
            stem = form.removesuffix(ending)
            is_derived = stem.endswith(("ाच", "ीच", "ेल", "ाव"))
            agrees = is_derived or sum(stem + other in self._known for other in ("्या", "ा", "े")) > 1
            if stem != form and (f"{stem}ा" in self._adjectives or (agrees and form not in self._adjectives)):
                return [(f"{stem}ा", values)]
        return [(form, "")]

    def _verb(self, form: str) -> list[Reading]:
        """A verb that is not listed is cut before its longest ending."""
        if readings := self._verbs.readings(form):
            return readings
        for cut in range(2, len(form) - 1):
            if re.match("[क-हळ]", form[cut - 1]) and (readings := self._model_verb.readings(_MODEL_ROOT + form[cut:])):
                return [(mr_verbs.lemma_of(form[:cut]), values) for _, values in readings]
        return []

    def _noun(self, form: str, is_name: bool) -> list[Reading]:
        if len(form) == 1 or not _DEVANAGARI.fullmatch(form):
            stem, case = next(mr_nouns.splits(form), (form, ""))
            return [(stem.rstrip("-"), case)]
        return self._nouns.readings(form, is_name)


class _Verbs:
    def __init__(self, roots: Iterable[str], irregular: Iterable[tuple[str, mr_verbs.Form]] = ()) -> None:
        #: The readings of each form, all with the first lemma that has it.
        self.forms: dict[str, list[Reading]] = {}
        self._stems: dict[str, Reading] = {}
        found = list(irregular)
        for root in roots:
            lemma = mr_verbs.lemma_of(root)
            found += [(lemma, form) for form in mr_verbs.conjugated(root)]
            self._stems = {stem: (lemma, values) for stem, values in mr_verbs.oblique_stems(root)} | self._stems
        for lemma, (form, values) in dict.fromkeys(found):
            readings = self.forms.setdefault(form, [])
            if not readings or readings[0][0] == lemma:
                readings.append((lemma, values))

    def readings(self, form: str) -> list[Reading]:
        found = ((*self._stems[stem], case) for stem, case in mr_nouns.splits(form) if stem in self._stems)
        declined = [(lemma, f"{values} {case.replace('Erg', 'Ins')}") for lemma, values, case in found]
        return self.forms.get(form) or declined[:1]


def _forms(noun: Noun) -> list[str]:
    stems = {number: stem for stem, number in reversed(list(mr_nouns.obliques(noun)))}.values()
    words = (stem + suffix for stem in stems for suffix in _COMMON_SUFFIXES)
    return [
        noun.lemma,
        re.sub("े$", "ं", noun.lemma),
        *mr_nouns.direct_plurals(noun)[:1],
        *(word for word in words if any(mr_nouns.splits(word))),
    ]


def _pronouns() -> dict[str, list[Reading]]:
    """A line holds a lemma, its values, a colon and its forms. A form that ends in + is an oblique stem."""
    forms = defaultdict(list)
    for line in (CORPORA / "word-lists" / "mr-pronouns.txt").read_text("utf-8").splitlines():
        analysis, _, words = line.partition(":")
        lemma, _, values = analysis.partition(" ")
        for word in map(form_of, words.split()):
            endings = mr_nouns.suffixes() if word.endswith("+") else dict.fromkeys(CLITICS, "")
            for ending, case in endings.items():
                forms[word.removesuffix("+") + ending].append((lemma, f"{values} {case}"))
    return dict(forms)


def _headwords(part_of_speech: str) -> list[str]:
    lines = source("mr-wiktionary").text(".tsv").splitlines()
    words = (
        re.split("[|\t]", line)[0] for line in lines if f"<i>{part_of_speech}</i>" in line and " form of " not in line
    )
    return [form_of(word) for word in words if _DEVANAGARI.fullmatch(word)]
