"""What the Greek pipelines know of words beyond their lessons: readings for the tagger, entries for the lemmatizer."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from spacy.morphology import Morphology

from corpora.recipes import el_verbs
from corpora.recipes.el_conventions import lexical_features
from corpora.recipes.el_declension import declined, gender_of
from corpora.recipes.el_dictionaries import Headword, unimorph, verbs, wiktionary
from corpora.recipes.el_labels import LABELS
from corpora.teaching.raw_text import raw_lines
from spacy_lowres.diacritics.marks import WORD, strip_marks
from spacy_lowres.lemmas.lemmatizer import Entry
from spacy_lowres.training.gold import Word

_COMPARED = re.compile(r"(?<=..)(ότερ|ύτερ|έστερ|ώτερ|ότατ|ύτατ|έστατ|ισσότερ|ιρότερ)(ος?|ου[ς]?|ης?|ες?|οι|ων|α)$")
_PARTICIPLE = re.compile(r"μ[εέ]ν(ος?|ους?|ης?|ες|οι|ων|α)$")
_SURNAME = re.compile("(?<=...)(όπουλος|[ίΐά]δης|άκης|άκος|άτος|γιάννης)$")
#: A word with a capital is a name if it has one this often inside sentences.
_NAME_SHARE = 0.8


def tagger_resources() -> dict[str, dict]:
    rows = (line.split() for line in (LABELS / "stems.txt").read_text("utf-8").splitlines())
    return {
        "readings": {form: sorted(found) for form, found in sorted(_readings().items())},
        "classes": {stem: name for name, *stems in rows for stem in stems},
    }


@cache
def _readings() -> dict[str, set[str]]:
    readings: dict[str, set[str]] = defaultdict(set)
    for (lemma, pos), forms in _nominals().items():
        gender = "" if pos == "ADJ" else gender_of(lemma, forms)
        for form, found in _paradigm(Headword(lemma, pos), gender).items():
            readings[form].update(f"{pos};{features};{gender}" for features in found)
    for lemma, forms in verbs().items():
        for form in forms:
            readings[strip_marks(form)].add("PARTICIPLE" if _PARTICIPLE.search(form) else el_verbs.reading(form, lemma))
    for lemma, pos in wiktionary():
        if pos in ("ADV", "NUM"):
            readings[strip_marks(lemma)].add(pos)
    for form in _usually_capitalised():
        readings.setdefault(form, {"CAPITAL"})
    return readings


@cache
def lemma_entries() -> list[Entry]:
    """Our own list comes first, and then the commoner lemmas, since the first of two for one form wins."""
    found = [_entries_of(word, forms) for word, forms in _nominals().items()]
    found += [_surname_entries(lemma) for lemma, pos in _nominals() if pos == "PROPN" and _SURNAME.search(lemma)]
    found += [_verb_entries(lemma, forms) for lemma, forms in verbs().items()]
    found += [[Entry(lemma, lemma, pos)] for lemma, pos in wiktionary() if pos == "ADV"]
    found += [_adverb_entries(lemma, forms) for (lemma, pos), forms in _nominals().items() if pos == "ADJ"]
    counts = Counter(word.lower() for word in _running_words())
    by_lemma = sorted(map(sorted, found), key=lambda entries: -sum(counts[form] for form in {e.word for e in entries}))
    entries = [entry for entries in by_lemma for entry in entries]
    # A verb's form goes to the verb that it resembles, as the tables of one verb list those of its relatives.
    entries.sort(key=lambda entry: entry.pos == "VERB" and _is_unlike(entry.word, entry.lemma))
    return list(map(_with_features, dict.fromkeys([*_own_entries(), *entries])))


def with_names(words: list[Word]) -> list[Word]:
    """The labels miss many names. A noun with a capital is one, unless it may be common or opens the sentence."""
    named = []
    for place, word in enumerate(words):
        classes = _classes().get(strip_marks(word.text.lower()), ()) if word.pos == "NOUN" and word.morph else ("NOUN",)
        is_name = word.text.istitle() and "NOUN" not in classes and ("PROPN" in classes or (place > 1 and not classes))
        named.append(replace(word, pos="PROPN") if is_name else word)
    return named


@cache
def _classes() -> dict[str, set[str]]:
    """The parts of speech of each listed form."""
    return {form: {each.partition(";")[0] for each in found} - {"CAPITAL"} for form, found in _readings().items()}


def _is_unlike(form: str, lemma: str) -> bool:
    return strip_marks(lemma)[1:4] not in strip_marks(form)


@cache
def _nominals() -> dict[Headword, set[str]]:
    words: dict[Headword, set[str]] = defaultdict(set)
    for listed in (wiktionary(), unimorph()):
        for word, forms in listed.items():
            if word.pos in ("NOUN", "PROPN", "ADJ"):
                words[word].update(forms)
    for name in (LABELS / "names.txt").read_text("utf-8").split():
        words[Headword(name, "PROPN")].add(name)
    # A comparative belongs to its adjective.
    compared = {form for (_, pos), forms in words.items() if pos == "ADJ" for form in forms if _COMPARED.search(form)}
    positive = {
        form for (lemma, pos), forms in words.items() if pos == "ADJ" and lemma not in compared for form in forms
    }
    return {word: forms for word, forms in words.items() if not (word.lemma in compared and word.lemma in positive)}


def _paradigm(word: Headword, gender: str) -> dict[str, set[str]]:
    if word in unimorph():
        forms: dict[str, set[str]] = defaultdict(set)
        for form, features in unimorph()[word].items():
            forms[strip_marks(form.lower())].update(";".join(each.split(";")[:3]) for each in features)
        return forms
    forms = declined(word.lemma, "ADJ" if word.pos == "ADJ" else "NOUN", gender)
    if word.pos == "PROPN":
        forms = {form: found for form, each in forms.items() if (found := {one for one in each if "SG" in one})}
    return forms or {strip_marks(word.lemma.lower()): {"ANY"}}


def _entries_of(word: Headword, forms: set[str]) -> list[Entry]:
    """Those of the listed forms that fit the word's declension."""
    if word.pos == "ADJ":
        paradigm = _paradigm(word, "")
        kept = [form for form in forms if strip_marks(form) in paradigm or _COMPARED.search(form)]
        return [Entry(form, word.lemma, "ADJ") for form in {word.lemma, *kept}]
    gender = gender_of(word.lemma, forms)
    paradigm = _paradigm(word, gender)
    start = strip_marks(word.lemma)[:2]
    kept = [form for form in forms if strip_marks(form.lower()) in paradigm and strip_marks(form).startswith(start)]
    return [Entry(form, word.lemma, word.pos, f"Gender={gender}") for form in {word.lemma, *kept}]


def _adverb_entries(adjective: str, forms: set[str]) -> list[Entry]:
    """The neuter plural is an adverb too, and then its own lemma."""
    adverb = re.sub("ός$", "ά", re.sub("ος$", "α", adjective))
    return [Entry(adverb, adverb, "ADV")] * (adverb != adjective and adverb in forms)


def _surname_entries(mans: str) -> list[Entry]:
    """A woman bears the genitive of the name, and it does not decline."""
    womans = re.sub("ος$", "ου", mans.replace("όπουλος", "οπούλου")).removesuffix("ς")
    return [Entry(womans, womans, "PROPN", "Gender=Fem"), Entry(womans, mans, "PROPN", "Gender=Masc")]


def _verb_entries(lemma: str, forms: set[str]) -> list[Entry]:
    entries = []
    for form in forms:
        if form.endswith("μένος"):
            entries += [
                Entry(form[:-2] + ending, lemma, "VERB")
                for ending in ["ος", "ου", "ο", "οι", "ων", "ους", "η", "ης", "ες", "α"]
            ]
        elif len(form) > 2 or len(lemma) < 7:
            entries.append(Entry(form, lemma, "VERB"))
    return entries


def _own_entries() -> Iterator[Entry]:
    for line in (LABELS / "lemmas.txt").read_text("utf-8").splitlines():
        parts_of_speech, lemma, *forms = line.split()
        for pos in parts_of_speech.split(","):
            for form in [*forms, lemma]:
                yield Entry(form, lemma, pos)


def _with_features(entry: Entry) -> Entry:
    features = Morphology.feats_to_dict(entry.morph) | lexical_features(entry.word.lower(), entry.lemma, entry.pos)
    return entry._replace(morph=Morphology.dict_to_feats(features))


def _running_words() -> Iterable[str]:
    lines = (line for name in ("el-wikipedia", "el-ntrex", "el-common-voice") for line in raw_lines(name))
    return (word for line in lines for word in WORD.findall(line)[1:])


def _usually_capitalised() -> list[str]:
    words = [strip_marks(word) for word in _running_words()]
    counts, capitals = Counter(map(str.lower, words)), Counter(word.lower() for word in words if word.istitle())
    return [word for word, count in capitals.items() if count >= max(2, _NAME_SHARE * counts[word])]
