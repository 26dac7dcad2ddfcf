"""Lemmas and features for Marathi words, by rule. They replace CMUPAN's, which are automatic and often wrong.

Our word list and Wiktionary give the commoner words. Any other is taken for the word that best explains its other
forms in the text, and has the gender that the genitives before it show.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from math import log

from corpora.recipes import mr_nouns, mr_verbs
from corpora.recipes.mr_nouns import CLITICS, Noun
from corpora.recipes.standoff import morph_of
from corpora.recipes.texts import own_list_by_heading
from corpora.sources import CORPORA, source
from spacy_lowres.lemmas.lemmatizer import Entry, form_of
from spacy_lowres.training.gold import Word

_GENDER_HEADINGS = {"masculine": "Masc", "feminine": "Fem", "neuter": "Neut"}
_GENDER_SHOWN = {"चा": "Masc", "ची": "Fem", "चे": "Neut", "चं": "Neut"}
_ADJECTIVE_ENDINGS = {"्या": "Acc", "ा": "Nom Masc Sing", "ी": "Nom Fem Sing", "े": "Nom", "ं": "Nom Neut Sing"}
#: Listed words get their forms with these, whether or not the text has them.
_COMMON_SUFFIXES = ("ला", "ना", "ने", "नी", "त", "चा", "ची", "चे", "च्या", "वर", "साठी", "नो")
_GENDER_ENDINGS = {"(ता|णी|की|णूक|िका)$": "Fem", "(त्व|पण|करण)$": "Neut", "(पणा|कार|वाद)$": "Masc"}
#: What counts against an unlisted lemma with its gender.
_UNUSUAL = {"[^ण]े ": 1.6, "्या ": 0.8, "्य ": 0.4, "[^ाी] Fem": 0.7, "ी Masc": 0.1, "[ीू][क-ह] ": 0.1, "ा Fem": 0.05}
#: The treebank tags these as nouns.
_ADJECTIVES_OF_PLACE = ("पुढचा", "मागचा", "वरचा", "खालचा")
_SURE = 100
_MODEL_ROOT = "ठरव"
_DEVANAGARI = re.compile("[ऀ-ॣॲ]+(-[ऀ-ॣॲ]+)*")

#: A lemma, and the values of its features.
Reading = tuple[str, str]


class Analyser:
    def __init__(self, sentences: list[list[Word]]) -> None:
        self._lists = own_list_by_heading("mr")
        self._counts = Counter((form_of(word.text), word.pos) for words in sentences for word in words)
        self._nouns = Counter(form for form, pos in self._counts.elements() if pos in ("NOUN", "PROPN"))
        self._known = {form for form, _ in self._counts}
        self._genders = self._listed_genders()
        self._shown = _genders_shown(sentences)
        self._names = set(self._lists["name"])
        self._places = set(self._lists["locative"])
        self._people = set(self._lists["masculine person"] + self._lists["feminine person"])
        self._adjectives = {*map(form_of, self._lists["adjective"] + self._lists["ordinal"]), *_headwords("adj")}
        self._uninflected = set(map(form_of, self._lists["adverb"] + self._lists["place-or-time"]))
        self._listed_by_stem = defaultdict(list)
        for noun in (Noun(lemma, gender) for lemma, genders in self._genders.items() for gender in genders):
            for stem in {noun.lemma, *mr_nouns.direct_plurals(noun), *(stem for stem, _ in mr_nouns.obliques(noun))}:
                self._listed_by_stem[stem].append(noun)
        #: How many different words have each oblique stem.
        self._stems = Counter(stem for form in self._nouns for stem, _ in mr_nouns.splits(form))
        roots = [*self._lists["verb"], *(word[:-2] for word in _headwords("verb") if word.endswith("णे"))]
        self._verbs, self._model_verb = _Verbs(roots, mr_verbs.irregular_forms()), _Verbs([_MODEL_ROOT])
        # Forms have lost their nuktas, but ऱ belongs to the standard spelling.
        self._spellings = {form_of(word.text): word.text for words in sentences for word in words if "ऱ" in word.text}
        self._pronouns = _pronouns()
        self.readings = cache(self._readings)

    def entries(self) -> Iterator[Entry]:
        """For the words of the text, the commonest first, and then for the common forms of listed words."""
        listed = [
            (form, "NOUN") for lemma, genders in self._genders.items() for form in _forms(Noun(lemma, genders[0]))
        ]
        listed += [(form, "PROPN") for form in sorted(self._names)]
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
        if pos == "ADJ" or re.sub("च(्या|[ीें])$", "चा", form) in _ADJECTIVES_OF_PLACE:
            return self._adjective(form)
        if pos in ("NOUN", "PROPN") and self._without_clitic(form) not in self._uninflected:
            return self._pronouns.get(form) or [self._noun(form, pos == "PROPN")]
        return self._adjective(form) if pos == "DET" else self._uninflected_word(form)

    def _is_common_noun(self, form: str) -> bool:
        lemma, _ = self.readings(form, "NOUN")[0]
        return lemma in self._genders and lemma not in self._names

    def _uninflected_word(self, form: str) -> list[Reading]:
        return [(self._without_clitic(form), "")]

    def _without_clitic(self, form: str) -> str:
        stems = (form.removesuffix(clitic) for clitic in CLITICS[1:] if form.endswith(clitic))
        return next((stem for stem in stems if len(stem) > 2 and stem in self._known), form)

    def _adjective(self, form: str) -> list[Reading]:
        form = form if form in self._adjectives else self._without_clitic(form)
        for ending, values in _ADJECTIVE_ENDINGS.items():
            stem = form.removesuffix(ending)
            agrees = sum(stem + other in self._known for other in ("्या", "ा", "े")) > 1 or stem.endswith(
                ("ाच", "ीच", "ेल", "ाव")
            )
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

    def _noun(self, form: str, is_name: bool) -> Reading:
        if len(form) == 1 or not _DEVANAGARI.fullmatch(form):
            stem, case = next(mr_nouns.splits(form), (form, ""))
            return stem.rstrip("-"), case
        _, noun, case, number = max(self._noun_readings(form, is_name), default=(0, Noun(form, ""), "", ""))
        gender = noun.gender if noun.lemma in self._genders else "" if is_name else self._likely_gender(noun, form)
        if case == "Erg" and not (is_name or noun.lemma in self._people or number == "Plur"):
            case = "Ins"
        return noun.lemma, f"{case} {gender} {number}"

    def _noun_readings(self, form: str, is_name: bool) -> Iterator[tuple[float, Noun, str, str]]:
        """Each with its score."""
        # Informal writing has डोकं for डोके.
        formal = re.sub("ं$", "े", form)
        if formal != form and formal in self._genders:
            yield _SURE, Noun(formal, "Neut"), "Nom", "Sing"
        for direct in dict.fromkeys([form, self._without_clitic(form)]):
            for noun in self._candidates(direct):
                if noun.lemma == direct:
                    yield self._evidence(noun, form) + is_name * (1 + (direct[-1] == "े")), noun, "Nom", "Sing"
                elif direct in mr_nouns.direct_plurals(noun) and not is_name:
                    yield self._evidence(noun, form) - 1, noun, "Nom", "Plur"
            for ending, case in (("ी", "Loc"), ("ून", "Abl")):
                if (
                    direct.endswith(ending)
                    and (place := re.sub("श$", "स", direct.removesuffix(ending))) in self._places
                ):
                    yield _SURE, Noun(place, self._genders.get(place, [""])[0]), case, "Sing"
        for stem, case in [*mr_nouns.splits(form), (form, "Acc")]:
            # A short ending, or none, may be just how the word ends.
            trust = (-4.5 if form[-1] in "ाी" and form[-3:] != "्या" else -1.5, 0.7, 1.7, 2.5)[
                min(len(form) - len(stem), 3)
            ]
            for noun in self._candidates(stem):
                for rank, (oblique, number) in enumerate(mr_nouns.obliques(noun)):
                    if oblique == stem and form != noun.lemma:
                        is_unchanged = stem == noun.lemma and len(form) - len(stem) < 3 and stem[-1] not in "ीूो"
                        stays_in_a = noun.gender == "Masc" and stem.startswith(noun.lemma) and noun.lemma[-1] == "ा"
                        doubt = 0.3 * (rank > 0) + is_unchanged * (0.6 if is_name else 2.5) + stays_in_a * (not is_name)
                        yield self._evidence(noun, form) + trust - doubt, noun, case, number

    def _candidates(self, stem: str) -> list[Noun]:
        guessed = (noun for noun in mr_nouns.possible_nouns(stem) if noun.lemma not in self._genders)
        return [*self._listed_by_stem.get(stem, ()), *guessed]

    def _evidence(self, noun: Noun, form: str) -> float:
        """How well the lists and the other words of the text speak for a noun."""
        stems = {stem for stem, _ in mr_nouns.obliques(noun)}
        inflected = sum(self._stems[stem] for stem in stems if stem != noun.lemma or stem[-1] in "ीूो")
        direct = self._nouns[noun.lemma] - (noun.lemma == form)
        is_listed = noun.lemma in self._genders or noun.lemma in self._names
        is_compound = noun.gender == self._head_gender(noun.lemma) != ""
        is_guess = noun.gender in ("Masc", "Neut") and noun.lemma[-1] not in "ाीे"
        oddity = 0.01 * is_guess + sum(
            cost for pattern, cost in _UNUSUAL.items() if re.search(pattern, f"{noun.lemma} {noun.gender}")
        )
        listing = 4 if is_listed else is_compound - oddity
        return listing + 0.6 * log(1 + inflected) + (direct > 0) * (1.2 + 0.3 * log(max(direct, 1)))

    def _head_gender(self, lemma: str) -> str:
        """A compound has the gender of its last part."""
        heads = (lemma[cut:] for cut in range(2, len(lemma) - 3))
        return next((self._genders[head][0] for head in heads if head in self._genders), "")

    def _likely_gender(self, noun: Noun, form: str) -> str:
        """A guess only where the text or the form shows it."""
        if shown := self._shown.get(noun.lemma):
            return shown.most_common(1)[0][0]
        by_ending = next((gender for end, gender in _GENDER_ENDINGS.items() if re.search(end, noun.lemma)), "")
        return self._head_gender(noun.lemma) or (by_ending if form.startswith(noun.lemma) else noun.gender)

    def _listed_genders(self) -> dict[str, list[str]]:
        genders: dict[str, list[str]] = defaultdict(list)
        for heading, words in self._lists.items():
            if gender := _GENDER_HEADINGS.get(heading.split()[0]):
                for word in map(form_of, words):
                    genders[word] += [gender] * (gender not in genders[word])
        return dict(genders)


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


def _genders_shown(sentences: list[list[Word]]) -> dict[str, Counter[str]]:
    """A genitive agrees with the noun after it."""
    shown: dict[str, Counter[str]] = defaultdict(Counter)
    for before, word in (pair for words in sentences for pair in pairwise(words)):
        if word.pos == "NOUN" and (gender := _GENDER_SHOWN.get(before.text[-2:])):
            # चे is also the masculine plural.
            shown[form_of(word.text)][gender] += 3 if gender == "Neut" else 5
    return dict(shown)


def _headwords(part_of_speech: str) -> list[str]:
    lines = source("mr-wiktionary").text(".tsv").splitlines()
    words = (
        re.split("[|\t]", line)[0] for line in lines if f"<i>{part_of_speech}</i>" in line and " form of " not in line
    )
    return [form_of(word) for word in words if _DEVANAGARI.fullmatch(word)]
