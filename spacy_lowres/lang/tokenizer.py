"""Tokenizers built from a few short patterns, which on new text run several times as fast as spaCy's stock rules.

The rules never look at a letter's marks, so a text has the same tokens with marks, without them, or decomposed.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from spacy.language import BaseDefaults, Language
from spacy.symbols import ORTH
from spacy.tokenizer import Tokenizer

from spacy_lowres.lang.lex_attrs import speed_up

MARK = r"[\u0300-\u036f]"
LETTER = r"[^\W\d_]"
CAPITAL = r"[A-ZÀ-ÖØ-ÞĀĒĪŌŪĨŨĬŬΑ-ΩΆ-Ώ]"

_QUOTES = "\"'`´‘’‚“”„«»‹›"
_EDGES = rf"[{_QUOTES}()\[\]{{}}<>,;:!?¿¡…*_~|\\/=–—―·•§†$£€¥₹%।॥\u037e\u0387\ufeff\U0001f300-\U0001faff\u2600-\u27bf]"
# Left whole at once: a plain word, which spares the other patterns; and a run too long to be a word, as splitting its
# affixes one by one would take quadratic time.
_WHOLE = re.compile(r"[0-9A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u036fΆΈ-ώऀ-ॣ०-९Ḁ-ỿ\u200c\u200d]+$|\S{500}")
_ADDRESS = re.compile(r"(?i)(?:[a-z][a-z+]+://|www\.)\S+$|[\w.+-]+@[\w-]+\.[\w.-]+$|[\w.-]+\.[a-z]{2,}/\S*$")
_CACHED_CHUNKS = 200_000


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Regular expressions for what is split off the start, the end and the inside of a run of non-spaces."""

    prefixes: tuple[str, ...] = (_EDGES, r"\.\.+", r"[-+](?![\d-])", r"--+")
    suffixes: tuple[str, ...] = (_EDGES, r"\.\.+", r"-+", r"['’]s")
    #: A last full stop is split off too, unless it closes an initial, a dotted acronym or one of these look-behinds.
    keep_stop_after: tuple[str, ...] = ()
    infixes: tuple[str, ...] = (
        r"[–—―…()\[\]\"“”«»!?;।॥\u037e]",
        r"\.\.+",
        r"--+",
        r"[,:/](?!(?<=\d.)\d)",
    )
    #: Written with their full stop. Each is also known with a capital, and in capitals.
    abbreviations: tuple[str, ...] = (
        *("Dr.", "Mr.", "Mrs.", "Ms.", "Prof.", "Rev.", "Hon.", "Rt.", "Cr.", "Capt.", "Lt.", "Sgt.", "Insp."),
        *("St.", "Mt.", "etc.", "vs."),
    )

    def tokenizer(self, nlp: Language) -> Tokenizer:
        speed_up(nlp.vocab)
        initials = [f"{before}{MARK * marks}" for before in (f"^{CAPITAL}", rf"\.{LETTER}") for marks in range(2)]
        stop = r"\." + "".join(rf"(?<!{pattern}\.)" for pattern in (*initials, *self.keep_stop_after))
        forms = {form for word in self.abbreviations for form in (word, word[0].upper() + word[1:], word.upper())}
        return Tokenizer(
            nlp.vocab,
            rules={form: [{ORTH: form}] for form in sorted(forms)},
            prefix_search=re.compile(f"^{_either(self.prefixes)}").search,
            suffix_search=re.compile(f"{_either((*self.suffixes, stop))}$").search,
            infix_finditer=re.compile(_either(self.infixes)).finditer,
            token_match=_WHOLE.match,
            url_match=_ADDRESS.match,
            max_cache_size=_CACHED_CHUNKS,
        )


#: For a language that is written among English: more of the abbreviations that come before a name or a number.
AMONG_ENGLISH = Rules(
    abbreviations=(
        *Rules.abbreviations,
        *("Mx.", "Assoc.", "Fr.", "Cllr.", "Gov.", "Sen.", "Col.", "Gen.", "Cpl.", "Pte."),
        *("Pt.", "Ft.", "Dept.", "Govt.", "Vol.", "Fig.", "Ph.", "Tel.", "pp.", "approx.", "cf."),
    )
)


class Defaults(BaseDefaults):
    """The base for the languages that this package adds to spaCy."""

    config = BaseDefaults.config.merge({"nlp": {"tokenizer": {"@tokenizers": "spacy_lowres.Tokenizer.v1"}}})
    rules = Rules()


def language_tokenizer(letters: str = "") -> Callable[[Language], Tokenizer]:
    """`spacy_lowres.Tokenizer.v1`: the rules of one of our languages, or the general ones for any other.

    `letters` are signs that the language spells with, such as ' for a glottal stop, and that are never split off.
    """
    return partial(_language_tokenizer, letters)


def _language_tokenizer(letters: str, nlp: Language) -> Tokenizer:
    rules = getattr(nlp.Defaults, "rules", Defaults.rules)
    if letters:
        edges = ("prefixes", "suffixes", "infixes")
        rules = replace(rules, **{n: (f"(?![{re.escape(letters)}]){_either(getattr(rules, n))}",) for n in edges})
    return rules.tokenizer(nlp)


def _either(patterns: Iterable[str]) -> str:
    return f"(?:{'|'.join(patterns)})"
