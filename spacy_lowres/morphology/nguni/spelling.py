"""What a word's spelling shows by itself: where a name starts in it, and whether it is foreign."""

import re

_CLUSTERS = "[bcfkpqrtx]h|[dhk]l|[dt][vzfsyj]|t[sj]h|tlh?|[gnk][cqx]h?|kg?h|kg|[gk]r|sh|[hn]h|n?yh?"
_ONSET = rf"m?n?(?:[bcdfghjklpqrstvwxyz]|{_CLUSTERS})?"
_NATIVE = re.compile(rf"(?:{_ONSET}w?(?:[aeiou]|ii|oo|ee|aa)(?![aeiou]))+m?")
_SYLLABLES = re.compile("[aeiou].*[aeiou]")
_BREATHED = {"tsh": "sh", "ts": "s", "tl": "hl", "p": "ph", "t": "th", "k": "kh", "gc": "c", "gq": "q", "gx": "x"}
_AFTER_NASAL = re.compile(f"^(?:{'|'.join(_BREATHED)})(?!h)")
# Prefixes, and then a hyphen, a capital or a digit: e-Afrika, eJohannesburg, UZuma, ngo2019.
_PREFIXES = re.compile(
    r"(?:[A-Z]?[a-z]*?|[A-Z]*?)[aeiouAEIOU]m?[-‐‑](?=\w)"
    r"|(?:[A-Za-z][a-z]*)?[aeiou](?=[A-Z\d])|[AEIOU](?=[A-Z][a-z'’])|[A-Z]?[a-z]+(?=[A-Z])"
)


def name_start(word: str) -> int:
    """Where the name, number or borrowed word after some prefixes starts, or 0."""
    match = None if word.isalpha() and word[1:].islower() else _PREFIXES.match(word)
    return match.end() if match else 0


def cited_after_nasal(nasal: str, text: str) -> str:
    """The stem that follows the n or m of a noun prefix, or "" if none can. A short one keeps it, as a click does."""
    if text[:1] in "aeiouymn" or (nasal == "m") != (text[0] in "bpfv"):
        return ""
    return text if _SYLLABLES.search(text) and text[0] not in "cqx" else nasal + text


def has_prefix_nasal(text: str) -> bool:
    """Whether its first letter must be the prefix, in class 9 or 10: indawo is i-n-dawo, but imali is i-mali."""
    return text[0] in "nm" and len(text) > 2 and bool(cited_after_nasal(text[0], text[1:]))


def with_nasal_change(stem: str) -> str:
    """enkulu from khulu, and entle from hle."""
    changes = ((plain, breathed) for plain, breathed in _BREATHED.items() if stem.startswith(breathed))
    return next((plain + stem.removeprefix(breathed) for plain, breathed in changes), stem)


def without_nasal_change(text: str) -> str:
    """A nasal takes the breath from the next sound: izimpawu is the plural of uphawu."""
    return _AFTER_NASAL.sub(lambda match: _BREATHED[match[0]], text)


def is_foreign(form: str) -> bool:
    """Whether it breaks the rules of Nguni syllables, which are open and have few clusters."""
    return not _NATIVE.fullmatch(form)
