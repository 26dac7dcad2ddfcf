"""The suffixes, and the sound changes that they cause in a stem."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from spacy_lowres.morphology.nguni.junctions import Morpheme


class Ending(NamedTuple):
    spelling: str = ""
    morphemes: tuple[Morpheme, ...] = ()
    marks: frozenset[str] = frozenset()
    cost: float = 0.0
    name: str = ""
    #: The mark that the prefixes must have: only a negative verb ends in i.
    needs: str = ""

    def then(self, other: "Ending") -> "Ending":
        return Ending(
            self.spelling + other.spelling,
            self.morphemes + other.morphemes,
            self.marks | other.marks,
            self.cost + other.cost,
            f"{self.name} {other.name}".strip(),
            self.needs or other.needs,
        )


class Verb(NamedTuple):
    """A word with its ending and that ending's sound changes undone, but still with any prefixes."""

    cited: str
    ending: Ending
    #: The last place at which its stem can start.
    latest: int
    #: Whether so little was undone that the stem need not be a known one.
    may_be_new: bool = False


def ending(parts: str, marks: str = "", cost: float = 0.0, needs: str = "") -> Ending:
    """From parts such as "il:Perf e:VerbTerm"."""
    morphemes = tuple(Morpheme(*part.split(":")) for part in parts.split())  # type: ignore[arg-type]
    spelling = "".join(morpheme.text for morpheme in morphemes)
    return Ending(spelling, morphemes, frozenset(marks.split()), cost, f"{parts} {marks}".strip(), needs)


NO_ENDING = Ending()
LOCATIVE = ending("ini:LocSuf", "suffixed")
#: The perfect that changes the root's last vowel: hlangene from hlangana, phethe from phatha.
FUSED_PERFECT = ending("", "fused")
STATIVE = ending("", "fused past")
DEPONENT = ending("", "deponent")
EXTENSIONS = {"akal": "NeutExt", "is": "CausExt", "el": "ApplExt", "ek": "NeutExt", "an": "RecipExt"}
EXTENDED = tuple(extension + "a" for extension in EXTENSIONS)

#: Forms in i that say what state something is in.
STATIVES = {"hleli": "hlala", "hlezi": "hlala", "hleti": "hlala", "mi": "ma", "suthi": "sutha"}
_OWN_ENDING = ("azi", "ati", "thi", "tsi", "sho", "tjho")
#: Stems whose first vowel shows only after an a: wezwa, from zwa.
LATENT = {"e" + stem: stem for stem in ("zwa", "za", "va", "ta", "ma", "mba", "mka")}

# Before w, and before the locative suffix of a stem in o or u, a lip sound becomes a palatal.
# Swati's ts and dz become tf and dv.
_LABIALS: dict[str, dict[str, tuple[str, ...]]] = {
    "zu": {"ntsh": ("mp",), "tsh": ("b",), "sh": ("ph",), "nj": ("mb",), "ny": ("m",), "j": ("bh", "b")},
    "xh": {"ntsh": ("mp",), "tsh": ("ph",), "ty": ("b",), "nj": ("mb",), "ny": ("m",), "j": ("bh",)},
    "nr": {"tjh": ("ph",), "tj": ("b",), "nj": ("mb",), "ny": ("m",), "j": ("bh",)},
    "ss": {
        "tf": ("ts",),
        "dv": ("dz",),
        "ntj": ("mp",),
        "tj": ("b",),
        "sh": ("ph",),
        "nj": ("mb",),
        "ny": ("m",),
        "j": ("bh",),
    },
}
_LAST_E = re.compile(r"e(?=(?:n|l|m|th|ts)$)")


class Suffixes:
    def __init__(self, lang: str) -> None:
        self._labials = _LABIALS[lang]
        self._palatal = re.compile("|".join(self._labials))
        self._verb_endings = _verb_endings("ko" if lang in ("nr", "ss") else "yo")

    def verbs(self, form: str) -> list[Verb]:
        """Every way in which a word may end as a verb does."""
        verbs: list[Verb] = []
        for cut in range(len(form) - 1, 0, -1):
            if (endings := self._verb_endings.get(form[cut:])) is None:
                break
            for suffix in endings:
                verbs += self._undone(form[:cut], suffix)
        return verbs

    def _undone(self, root: str, suffix: Ending) -> Iterator[Verb]:
        marks, last = suffix.marks, len(root) - 1
        if root[-1] in "aeiou":
            # bulawa, from bulala
            if suffix.spelling[0] == "w":
                yield Verb(without_fused_perfect(root + "l") + "a", suffix, last)
        elif "own" in marks:
            cited = root + ("i" if suffix.morphemes[0].text == "i" else "o")
            if cited.endswith(_OWN_ENDING):
                yield Verb(cited, suffix, last)
            for stative, stem in STATIVES.items():
                if cited.endswith(stative):
                    yield Verb(cited.removesuffix(stative) + stem, suffix.then(STATIVE), len(cited) - len(stative))
        else:
            yield Verb(root + "a", suffix, last, may_be_new=True)
            if root.endswith(("az", "at")) or (root.endswith(("th", "ts")) and "ile" not in suffix.spelling):
                yield Verb(root + "i", suffix, last - 1)
            roots = [(root, last)]
            if "pass" in marks:
                # Some verbs are only passive: dinwa, kholwa.
                yield Verb(root + "wa", suffix.then(DEPONENT), last)
                roots += self._with_labials(root)
                yield from (Verb(labial + "a", suffix, place - 1) for labial, place in roots[1:])
            for fused, place in roots if "past" in marks else ():
                if (plain := without_fused_perfect(fused)) != fused:
                    yield Verb(plain + "a", suffix.then(FUSED_PERFECT), min(place, last) - 1, fused.endswith("en"))

    def _with_labials(self, root: str) -> Iterator[tuple[str, int]]:
        """What a passive's root may have been, and where it changed: bosh was boph, and setshenzis was sebenzis."""
        for palatal in self._palatal.finditer(root, 1):
            for labial in self._labials[palatal[0]]:
                yield root[: palatal.start()] + labial + root[palatal.end() :], palatal.start()

    def without_locative(self, text: str) -> list[str]:
        """The stems that a locative may come from, the likeliest first: koleni from kole, lonyeni from lomo."""
        trunk, suffix = text[:-3], text[-3:]
        if suffix not in ("eni", "ini") or not trunk:
            return []
        rounded = "o" if suffix == "eni" else "u"
        stems = [trunk + vowel for vowel in (("a", "e", "o") if suffix == "eni" else ("i", "u"))]
        if trunk.endswith("w"):
            stems.insert(0 if trunk[-2:-1] not in "aeiou" else 3, trunk[:-1] + rounded)
        for palatal, labials in self._labials.items():
            if trunk.endswith(palatal):
                stems += [
                    trunk.removesuffix(palatal) + labial + vowel for labial in labials for vowel in (rounded, "i")
                ]
        return stems


@cache
def _verb_endings(relative: str) -> dict[str, list[Ending]]:
    """By spelling. The last letters of each are there too, so that a search from a word's end knows when to stop."""
    voices = [NO_ENDING, ending("w:PassExt", "pass"), ending("iw:PassExt", "pass")]
    finals = [
        ending("a:VerbTerm"),
        ending("e:VerbTerm", "past", 0.5),
        ending("e:VerbTerm", "sbjv", 0.5),
        ending("il:Perf e:VerbTerm", "past"),
        ending("i:VerbTerm", needs="neg"),
        ending("a:VerbTerm nga:NegPre", "past", needs="neg"),
        ending("a:VerbTerm", "", 0.5, needs="e").then(LOCATIVE)._replace(spelling="eni"),
        # Only the few stems that end so: azi, thi, sho.
        ending("i:VerbTerm", "own"),
        ending("o:VerbTerm", "own"),
        ending("il:Perf o:VerbTerm", "own past"),
        ending("o:VerbTerm ngo:NegPre", "own past", needs="neg"),
    ]
    clitics = [
        NO_ENDING,
        ending(f"{relative}:RelSuf", "relative"),
        ending("ni:ImpSuf", "plural", 1),
        ending("ni:InterrogSuf", "", 1.5),
        ending("phi:InterrogSuf", "", 1.5),
    ]
    endings: dict[str, list[Ending]] = {}
    for voice, final, clitic in product(voices, finals, clitics):
        if voice.spelling and "own" in final.marks and final.spelling != "o":
            continue
        whole = voice.then(final).then(clitic)
        for start in range(len(whole.spelling)):
            endings.setdefault(whole.spelling[start:], [])
        endings[whole.spelling].append(whole)
    return endings


def without_fused_perfect(root: str) -> str:
    return _LAST_E.sub("a", root)


def split_extensions(root: str, is_verb: Callable[[str], object]) -> tuple[Morpheme, ...]:
    """A root cut back to the shortest known verb in it: sebenz-is-an."""
    extension = root[-4:] if root[-4:] in EXTENSIONS else root[-2:]
    if extension in EXTENSIONS and len(base := root.removesuffix(extension)) > 1:
        parts = split_extensions(base, is_verb)
        if len(parts) > 1 or (len(base) > 2 and is_verb(base + "a")):
            return (*parts, Morpheme(extension, EXTENSIONS[extension]))
    return (Morpheme(root, "VRoot"),)
