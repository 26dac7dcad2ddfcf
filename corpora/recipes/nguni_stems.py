"""A Nguni language's stems and their kinds, from dictionaries, our lists, its sisters and unlabelled text."""

import gzip
import re
import struct
import tarfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from corpora.recipes.nguni_labels import labelled_sentences
from corpora.recipes.texts import csv_rows, own_list, own_list_by_heading
from corpora.sources import source
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.lang.nguni.words import ENGLISH_TITLES, TITLES
from spacy_lowres.morphology.nguni.concords import LANGUAGES, PAIRED, column
from spacy_lowres.morphology.nguni.spelling import cited_after_nasal, is_foreign
from spacy_lowres.morphology.nguni.stems import LISTED, RAW, SISTER, Entry

_DICTIONARIES = {"xh": "Xhosa", "nr": "Ndebele", "ss": "Swazi"}
_NCHLT = {"zu": "zul", "xh": "xho", "nr": "nbl", "ss": "ssw"}
_PART = re.compile(r"<i>(\w+)</i>")
_WORD = re.compile(r"[A-Za-z]+")
#: Prefixes that any word in u would seem to have.
_RARE = ("u-(m)", "u-(bu)")
_SYLLABLES = re.compile("[aeiou].*[aeiou]")
#: The classes whose prefix alone shows that a word is their noun.
_PLAIN_CLASSES = ("4", "6", "7", "10", "14")


def lexicon(lang: str) -> dict[str, dict[str, str]]:
    """By stem and kind, the sources that have it."""
    stems: defaultdict[str, dict[str, str]] = defaultdict(dict)
    own = _listed(lang)
    sisters = {entry for other in LANGUAGES if other != lang for entry in _listed(other) | _labelled(other)}
    borrowed = {(_respelt(stem, lang), kind) for stem, kind in sisters if kind == "VERB" or kind in PAIRED}
    for mark, entries in (LISTED, own), (SISTER, borrowed - own), (RAW, set(_attested(lang))):
        for stem, kind in sorted(entries):
            stems[stem][kind] = stems[stem].get(kind, "") + mark
    return dict(stems)


@cache
def names() -> dict[str, list[str]]:
    """People, places, bodies and the words that go with them, with spaces between their words."""
    listed = own_list_by_heading("nguni-names")
    return {kind: [name.replace("_", " ") for name in names] for kind, names in listed.items()}


@cache
def raw_texts(lang: str) -> list[str]:
    sisters = "-nr-ss" * (lang in ("nr", "ss"))
    articles = source(f"nguni-vukuzenzele{sisters}").paths(f"/{lang}/")
    return [
        *(row["source"] for path in articles for row in csv_rows(path)),
        *(path.read_text("utf-8") for path in source("nguni-storybooks").paths(f"{lang}/")),
        source(f"nguni-nchlt-raw{sisters}").text(f"improved_{_NCHLT[lang]}"),
    ]


def common_words(lang: str) -> list[str]:
    """The words that are met in lower case, and so are no names. NCHLT's unlabelled text has no capitals to tell by."""
    words = _WORD.findall(" ".join([*raw_texts(lang)[:-1], source("nguni-nchlt-ner").text(f"train.{lang}")]))
    return sorted({word for word in (*words, *own_list("en")) if word.islower()})


@cache
def _listed(lang: str) -> set[Entry]:
    entries = set(_from_dictionary(lang))
    if lang == "zu":
        rows = (line.split("\t") for line in source("zu-unimorph").text("zul").splitlines() if line)
        entries |= {(strip_marks(lemma), "VERB") for lemma, _, features in rows if features.startswith("V")}
    for kind, words in own_list_by_heading(lang).items():
        # What is left over has lost its prefix but for the augment: unyaka, utshani.
        stems = (_noun_stem(lang, word, kind) or word[1:] * (kind in ("3", "14")) for word in words)
        entries |= {(stem, kind) for stem in (stems if kind in PAIRED else words) if stem}
    entries |= {
        (word.lower(), "PROPN") for kind in ("PER", "LOC", "ORG") for name in names()[kind] for word in name.split()
    }
    titles = (*TITLES, *ENGLISH_TITLES, "Mr", "Mrs", "Dr", "Prof")
    entries |= {(title.lower() + ".", "1a") for title in titles}
    return entries | {(word, "X") for word in own_list("en") if word.islower()}


def _labelled(lang: str) -> set[Entry]:
    words = (word for words in labelled_sentences(lang, "train") for word in words)
    return {(word.lemma.lower(), word.extensions.get("noun_class", word.pos)) for word in words}


def _respelt(stem: str, lang: str) -> str:
    """A sister's stem as this language would most likely write it."""
    changes = {
        "ss": {"nz": "nt", "z": "t", "tho": "tfo", "thu": "tfu", "thw": "tfw", "th": "ts", "q": "c", "x": "c"},
        "nr": {"tsh": "tj", "sh": "tjh"},
    }.get(lang, {"tjh": "sh", "tj": "tsh", "tf": "th", "dz": "d", "dv": "d"})
    return re.sub("|".join(changes), lambda match: changes[match[0]], stem)


def _noun_stem(lang: str, word: str, noun_class: str) -> str:
    """The stem of a noun of this class, or "" if it has none of the class's prefixes."""
    word = word.lower()
    forms = [form for form, classes in column(lang, "noun").items() if noun_class in classes and form not in _RARE]
    for prefix in sorted((re.sub(r"\(\w+\)|-", "", form) for form in forms), key=len, reverse=True):
        rest = word.removeprefix(prefix).lstrip("-")
        if not word.startswith(prefix):
            # Before a vowel a prefix loses its own, or turns it into w: isandla, ulwazi.
            if len(prefix) > 2 and (match := re.match(f"{prefix[:-1]}w?(?=[aeo])", word)):
                return word[match.end() :]
        elif noun_class in ("8", "9", "10") and prefix[-1] in "nm":
            if stem := cited_after_nasal(prefix[-1], rest):
                return stem
        elif prefix not in ("umu", "ulu", "ili", "abe", "ame") or not _SYLLABLES.search(rest):
            return rest
    return ""


def _from_dictionary(lang: str) -> Iterator[Entry]:
    """Wiktionary gives no classes here, so a noun has those that its singular and plural allow."""
    for word, parts, forms in _zulu_dictionary() if lang == "zu" else _small_dictionary(lang):
        if "verb" in parts and word.isalpha():
            yield word, "VERB"
        # It files relative stems under conjunctions.
        if "conj" in parts and lang == "xh" and len(word) > 5:
            yield word, "RELATIVE"
        if "noun" in parts and " " not in word:
            stems = {noun_class: stem for noun_class in PAIRED if (stem := _noun_stem(lang, word, noun_class))}
            # The Zulu forms include possessives, which look like plurals of class 2a. Only class 1a has those in ka.
            if lang == "zu" and f"oka{stems.get('1a')}" not in forms:
                stems.pop("1a", None)
            if f"imi{word[1:]}" in forms:
                stems.setdefault("3", word[1:])
            paired = [
                (stem, noun_class)
                for noun_class, stem in stems.items()
                for plural in PAIRED[noun_class][:1]
                if any(form != word and _noun_stem(lang, form, plural) == stem for form in forms)
            ]
            shortest = min(map(len, stems.values()), default=0)
            # Those of class 15 are infinitives.
            yield from paired or (
                (stem, kind) for kind, stem in stems.items() if len(stem) == shortest and kind != "15"
            )


def _small_dictionary(lang: str) -> Iterator[tuple[str, list[str], Iterable[str]]]:
    for line in source("nguni-wiktionary").text(_DICTIONARIES[lang]).splitlines():
        spellings, _, entry = line.partition("\t")
        word, *forms = strip_marks(spellings).split("|")
        yield word, _PART.findall(entry), forms


def _zulu_dictionary() -> Iterator[tuple[str, list[str], Iterable[str]]]:
    """A StarDict archive."""
    with tarfile.open(source("nguni-wiktionary").path("stardict")) as archive:
        files = {item.name.rpartition(".")[2]: file.read() for item in archive if (file := archive.extractfile(item))}
    entries = gzip.decompress(files["dz"])
    forms = defaultdict(list)
    for form, number in re.findall(rb"([^\0]+)\0(.{4})", files["syn"], re.DOTALL):
        if form.isascii() and form[:1] in b"aio":
            forms[int.from_bytes(number, "big")].append(form.decode())
    for number, (word, place) in enumerate(re.findall(rb"([^\0]+)\0(.{8})", files["idx"], re.DOTALL)):
        start, size = struct.unpack(">II", place)
        yield word.decode(), _PART.findall(entries[start : start + size].decode()), forms[number]


def _attested(lang: str) -> Iterator[Entry]:
    """The stems that unlabelled text shows plainly: verbs in their infinitive, and nouns after a telling prefix."""
    words = set(_WORD.findall(" ".join(raw_texts(lang)).lower()))
    infinitive = re.compile(
        r"(?:u|no|ngo|[wlsyz]o)k(?:u|w(?=[ae]))(.{3,}a)" if lang != "ss" else r"(?:\w+e)?ku(.{3,}a)"
    )
    for word in words:
        if is_foreign(word):
            continue
        if match := infinitive.fullmatch(word):
            stem = match[1]
            if not stem.endswith("wa") and not re.match("zi|ti|yi|wu|nga", stem):
                yield stem, "VERB"
        elif len(word) > 6:
            for noun_class in _PLAIN_CLASSES:
                stem = _noun_stem(lang, word, noun_class)
                # Without its nasal, izi- is class 8 or 10.
                if len(stem) > 3 and (noun_class != "10" or not word.endswith("zi" + stem)):
                    yield stem, noun_class
