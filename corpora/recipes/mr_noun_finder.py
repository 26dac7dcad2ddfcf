"""Which noun a Marathi word is a form of.

A listed noun comes first. Any other is the one that best explains the other words of the text, and it has the gender
that the genitives before it show.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from math import log
from typing import NamedTuple

from corpora.recipes import mr_nouns
from corpora.recipes.mr_nouns import Noun
from spacy_lowres.lemmas.lemmatizer import form_of
from spacy_lowres.training.gold import Word

_GENDER_HEADINGS = {"masculine": "Masc", "feminine": "Fem", "neuter": "Neut"}
#: A genitive's ending, the gender that it shows, and how surely: चे is also the masculine plural.
_GENDER_SHOWN = {"चा": ("Masc", 5), "ची": ("Fem", 5), "चे": ("Neut", 3), "चं": ("Neut", 3)}
_GENDER_ENDINGS = {"(ता|णी|की|णूक|िका)$": "Fem", "(त्व|पण|करण)$": "Neut", "(पणा|कार|वाद)$": "Masc"}
#: What counts against an unlisted lemma with its gender.
_UNUSUAL = {
    **{"[^ण]े ": 1.6, "्या ": 0.8, "्य ": 0.4, "[ीू][क-ह] ": 0.1},
    **{"[^ाी] Fem": 0.7, "ा Fem": 0.05, "ी Masc": 0.1, "[^ाीे] (Masc|Neut)": 0.01},
}
#: By its length, how far an ending shows that the word has one.
_ENDING_TRUST = (-1.5, 0.7, 1.7, 2.5)
_LISTED, _SURE = 4, 100
#: Lemmas in these vowels need no change before an ending.
_STEADY = "ीूो"


class _Scored(NamedTuple):
    score: float
    noun: Noun
    case: str
    number: str


class NounFinder:
    def __init__(
        self, lists: dict[str, list[str]], sentences: list[list[Word]], without_clitic: Callable[[str], str]
    ) -> None:
        self.genders = _listed_genders(lists)
        self.names, self._places = set(lists["name"]), set(lists["locative"])
        self._agents = {*lists["masculine person"], *lists["feminine person"], *lists["agent"]}
        self._without_clitic = without_clitic
        self._counts = Counter(form_of(w.text) for words in sentences for w in words if w.pos in ("NOUN", "PROPN"))
        #: How many different words have each oblique stem.
        self._stems = Counter(stem for form in self._counts for stem, _ in mr_nouns.splits(form))
        self._shown = _genders_shown(sentences)
        self._listed_by_stem = defaultdict(list)
        for noun in (Noun(lemma, gender) for lemma, genders in self.genders.items() for gender in genders):
            for stem in {noun.lemma, *mr_nouns.direct_plurals(noun), *(stem for stem, _ in mr_nouns.obliques(noun))}:
                self._listed_by_stem[stem].append(noun)
        self._plausibility = cache(self._plausibility_of)

    def readings(self, form: str, is_name: bool) -> list[tuple[str, str]]:
        """The lemma, with the values of the word's features: twice if it is the same in the plural."""
        found = [*self._fixed(form), *self._direct(form, is_name), *self._oblique(form, is_name)]
        _, noun, case, number = max(found, default=(0, Noun(form, ""), "", ""))
        gender = noun.gender if noun.lemma in self.genders else "" if is_name else self._likely_gender(noun, form)
        if case == "Erg" and not (is_name or noun.lemma in self._agents or number == "Plur"):
            case = "Ins"
        is_either = (case, number) == ("Nom", "Sing") and not is_name and mr_nouns.is_own_plural(Noun(form, gender))
        return [(noun.lemma, f"{case} {gender} {each}") for each in (number, "Plur")[: 1 + is_either]]

    def _fixed(self, form: str) -> Iterator[_Scored]:
        """Informal डोकं for डोके, and the old case endings of घरी, दिवशी and घरून."""
        if form.endswith("ं") and (formal := f"{form[:-1]}े") in self.genders:
            yield _Scored(_SURE, Noun(formal, "Neut"), "Nom", "Sing")
        for word in {form, self._without_clitic(form)}:
            for ending, case in (("ी", "Loc"), ("ून", "Abl")):
                place = re.sub("श$", "स", word.removesuffix(ending))
                if word.endswith(ending) and place in self._places:
                    yield _Scored(_SURE, Noun(place, self.genders.get(place, [""])[0]), case, "Sing")

    def _direct(self, form: str, is_name: bool) -> Iterator[_Scored]:
        for word in {form, self._without_clitic(form)}:
            for noun in self._candidates(word):
                if noun.lemma == word:
                    # Many names end in े, which in other nouns marks a plural.
                    yield _Scored(self._evidence(noun, form) + is_name * (1 + (word[-1] == "े")), noun, "Nom", "Sing")
                elif word in mr_nouns.direct_plurals(noun) and not is_name:
                    yield _Scored(self._evidence(noun, form) - 1, noun, "Nom", "Plur")

    def _oblique(self, form: str, is_name: bool) -> Iterator[_Scored]:
        for stem, case in [*mr_nouns.splits(form), (form, "Acc")]:
            size = len(form) - len(stem)
            may_be_direct = not size and form[-1] in "ाी" and not form.endswith("्या")
            trust = _ENDING_TRUST[min(size, 3)] - 3 * may_be_direct
            for noun in self._candidates(stem):
                is_unchanged = stem == noun.lemma and size < 3 and stem[-1] not in _STEADY
                stays_in_a = noun.gender == "Masc" and stem.startswith(noun.lemma) and noun.lemma[-1] == "ा"
                doubt = 0.6 * is_unchanged if is_name else 2.5 * is_unchanged + stays_in_a
                for rank, (oblique, number) in enumerate(mr_nouns.obliques(noun)):
                    if oblique == stem and form != noun.lemma:
                        yield _Scored(self._evidence(noun, form) + trust - doubt - 0.3 * (rank > 0), noun, case, number)

    def _candidates(self, stem: str) -> list[Noun]:
        guessed = (noun for noun in mr_nouns.possible_nouns(stem) if noun.lemma not in self.genders)
        return [*self._listed_by_stem.get(stem, ()), *guessed]

    def _evidence(self, noun: Noun, form: str) -> float:
        """A word is no evidence for itself."""
        uses = self._counts[noun.lemma] - (noun.lemma == form)
        return self._plausibility(noun) + (1.2 + 0.3 * log(uses) if uses > 0 else 0)

    def _plausibility_of(self, noun: Noun) -> float:
        """From the lists, the lemma's shape, and how many inflected words it would explain."""
        stems = {stem for stem, _ in mr_nouns.obliques(noun)}
        explained = 0.6 * log(1 + sum(self._stems[stem] for stem in stems if stem != noun.lemma or stem[-1] in _STEADY))
        if noun.lemma in self.genders or noun.lemma in self.names:
            return explained + _LISTED
        is_compound = noun.gender == self._head_gender(noun.lemma) != ""
        return explained + is_compound - sum(cost for odd, cost in _UNUSUAL.items() if re.search(odd, " ".join(noun)))

    def _head_gender(self, lemma: str) -> str:
        """A compound has the gender of its last part."""
        heads = (lemma[cut:] for cut in range(2, len(lemma) - 3))
        return next((self.genders[head][0] for head in heads if head in self.genders), "")

    def _likely_gender(self, noun: Noun, form: str) -> str:
        """A guess only where the text or the form shows it."""
        if shown := self._shown.get(noun.lemma):
            return shown.most_common(1)[0][0]
        by_ending = next((gender for end, gender in _GENDER_ENDINGS.items() if re.search(end, noun.lemma)), "")
        return self._head_gender(noun.lemma) or (by_ending if form.startswith(noun.lemma) else noun.gender)


def _listed_genders(lists: dict[str, list[str]]) -> dict[str, list[str]]:
    genders: dict[str, list[str]] = defaultdict(list)
    for heading, words in lists.items():
        if gender := _GENDER_HEADINGS.get(heading.split()[0]):
            for word in map(form_of, words):
                genders[word] += [gender] * (gender not in genders[word])
    return dict(genders)


def _genders_shown(sentences: list[list[Word]]) -> dict[str, Counter[str]]:
    """A genitive agrees with the noun after it."""
    shown: dict[str, Counter[str]] = defaultdict(Counter)
    for before, word in (pair for words in sentences for pair in pairwise(words)):
        if word.pos == "NOUN" and before.text[-2:] in _GENDER_SHOWN:
            gender, weight = _GENDER_SHOWN[before.text[-2:]]
            shown[form_of(word.text)][gender] += weight
    return dict(shown)
