"""Words and their glosses as the Leipzig Glossing Rules write them: `b<um>i~bili=ka`, `<AV>IPFV~buy=2SG`.

Each morpheme has a *joint*, which says how it is attached: nothing for the first, `-` for an affix, `=` for a clitic
and `~` for a reduplicant. An infix has `<` if it is glossed before its host or `>` if after, and then its offset there.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

Strings = tuple[str, ...]

#: The gloss of a stem whose meaning is not known.
UNKNOWN = "???"
BOUNDARIES = "-=~"
#: Ways of writing a morpheme, or a whole word, that is not pronounced.
ZEROS = frozenset("0∅Øø")
_LOOK_ALIKES = str.maketrans("‐‑–—⟨⟩‹›", "----<><>")
# Inside a morpheme or a gloss, a sign that would be read as a boundary is written in its full-width form.
_ESCAPE, _UNESCAPE = str.maketrans("-=~< ", "－＝～＜."), str.maketrans("－＝～＜＞", "-=~<>")
_IGNORED_IN_TURN = (str.maketrans("", ""), str.maketrans("~<>", "～＜＞"))
_PART = re.compile(r"([-=~]*)([^-=~]+)")
_INFIX = re.compile(r"<([^<>]+)>")
# The usual abbreviations, but for those that are also common words. Many people do not write them in capitals.
_CATEGORIES = """
    abl abs acc adj adv agr aor appl aux ben caus clf com comp compl cond cop cvb dat decl def dem det dist distr du dur
    emph erg evid excl f foc fut gen hab imp impf incl ind indf inf ins instr intr ipfv irr loc m masc n neg nmlz nom
    obj obl perf pfv pl poss pred pres prf prog proh prox prs pst ptcp ptp purp q quot recp refl rel sbj sbjv sg subj
    tr voc
"""
_IS_CATEGORY = frozenset(_CATEGORIES.split()).__contains__


class MismatchError(ValueError):
    """Tiers that do not line up."""


class Glossed(NamedTuple):
    morphemes: Strings
    #: One for each morpheme, or none at all.
    glosses: Strings
    joints: Strings


def parse(word: str, gloss: str = "") -> Glossed:
    if not is_word(word):
        return Glossed((word,), (gloss,) if gloss else (), ("",))
    # Many glosses pass over a reduplicant, or show an infix that the word does not. Those signs are then no boundaries.
    for ignored in _IGNORED_IN_TURN:
        parts, gloss_parts = (_PART.findall(text.translate(_LOOK_ALIKES).translate(ignored)) for text in (word, gloss))
        if not gloss or list(map(_count_infixes, parts)) == list(map(_count_infixes, gloss_parts)):
            break
    else:
        raise MismatchError(f"{word!r} and its gloss {gloss!r} have different numbers of parts")
    found: list[tuple[str, str, str]] = []
    for number, (joint, part) in enumerate(parts):
        found += _host_and_infixes(joint[-1:] if number else "", part, gloss_parts[number][1] if gloss else "")
    morphemes, glosses, joints = zip(*found, strict=True)
    return Glossed(tuple(map(unescaped, morphemes)), tuple(map(unescaped, glosses)) if gloss else (), joints)


def _count_infixes(part: tuple[str, str]) -> int:
    return len(_INFIX.findall(part[1])) if _INFIX.sub("", part[1]) else 0


def _host_and_infixes(joint: str, part: str, gloss: str) -> list[tuple[str, str, str]]:
    """Each morpheme of `b<um>ili` with its gloss and joint, in the order of the glosses."""
    if not _count_infixes((joint, part)):
        return [(part, gloss, joint)]
    pieces, labels = _INFIX.split(part), _INFIX.split(gloss) if gloss else [""] * len(part)
    before: list[tuple[str, str, str]] = []
    after: list[tuple[str, str, str]] = []
    for place in range(1, len(pieces), 2):
        side, infixes = (">", after) if any(labels[:place:2]) else ("<", before)
        infixes.append((pieces[place], labels[place], f"{side}{len(''.join(pieces[:place:2]))}"))
    return [*before, ("".join(pieces[::2]), "".join(labels[::2]), joint), *after]


def unescaped(part: str) -> str:
    return part.translate(_UNESCAPE)


def escaped(part: str) -> str:
    return part.translate(_ESCAPE)


def write(parts: Sequence[str], joints: Sequence[str] = (), *, is_gloss: bool = False) -> str:
    """Morphemes, or their glosses, as one word. Without joints, they are joined by hyphens."""
    if len(parts) == 1 and not is_word(parts[0]):
        return parts[0]
    if len(joints) != len(parts):
        return "-".join(map(escaped, parts))
    pairs = list(zip(map(escaped, parts), joints, strict=True))
    hosts = [place for place, joint in enumerate(joints) if not is_infix(joint)]
    written = {host: list(pairs[host][0]) for host in hosts}
    for place, (part, joint) in enumerate(pairs):
        if is_infix(joint):
            host, part = host_of(place, joints), part.replace(">", "＞")
            letters = written[host]
            offset = (0 if joint[0] == "<" else len(letters)) if is_gloss else min(int(joint[1:]), len(letters))
            if offset < len(letters):
                letters[offset] = f"{letters[offset][:-1]}<{part}>{letters[offset][-1]}"
            else:
                letters[-1] += f"<{part}>"
    return "".join(joints[host] + "".join(written[host]) for host in hosts)


def plain_joints(parts: Sequence[str]) -> Strings:
    return "", *"-" * (len(parts) - 1)


def is_infix(joint: str) -> bool:
    return joint.startswith(("<", ">"))


def host_of(place: int, joints: Sequence[str]) -> int:
    """The morpheme that the infix at this place stands in."""
    places = range(place, len(joints)) if joints[place][0] == "<" else range(place, -1, -1)
    return next(other for other in places if not is_infix(joints[other]))


def is_word(text: str) -> bool:
    return any(map(str.isalnum, text))


def is_unknown(gloss: str) -> bool:
    """FLEx and Toolbox write *** for a gloss that is missing, and people write question marks."""
    return not gloss.strip("?*")


def is_lexical(gloss: str) -> bool:
    """Whether a gloss is a meaning, as against a category such as PL, 3sg or Fut."""
    if gloss[0].isdigit() or all(map(_IS_CATEGORY, re.split("[.:]", gloss.lower()))):
        return False
    return any(letter.isalpha() and not letter.isupper() for letter in gloss)


def stem_place(morphemes: Sequence[str], glosses: Sequence[str]) -> int:
    """Where nothing says which morpheme is the stem, it is the longest of those with a meaning, or else of all."""
    meant = [place for place, gloss in enumerate(glosses) if gloss == UNKNOWN or (gloss and is_lexical(gloss))]
    places = meant or [place for place, gloss in enumerate(glosses) if is_unknown(gloss)] or range(len(morphemes))
    return max(places, key=lambda place: len(morphemes[place]))
