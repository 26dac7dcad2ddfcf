"""What the choice among a word's readings goes by."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from spacy_lowres.features.cache import Columns, Parts
from spacy_lowres.features.keys import hash_strings, prefix_keys, suffix_keys
from spacy_lowres.features.sequences import Floats, Lengths, flatten, nonzero_before, numbered, starts, window
from spacy_lowres.features.templates import Items
from spacy_lowres.features.words import string_atoms
from spacy_lowres.learn.ranker import group_argmax
from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.nguni.agreement import bits, first_match
from spacy_lowres.morphology.nguni.chains import Chain
from spacy_lowres.morphology.nguni.grammar import Reading
from spacy_lowres.morphology.nguni.spelling import is_foreign, name_start

TEMPLATES = """
    kind; dearer; dearer pos; pattern pos; prefixes pos; prefixes ending; ending; marks ending; opening pos ending
    evidence pos; evidence pos length; evidence kind; evidence opening pos; evidence pos ending; evidence pos rivals
    evidence pos last_prefix; word prefixes kind ending; word kind; stem kind; stem kind ending; stem pos opening
    stem marks
    kind length; kind first1; kind first2; kind first3; kind last1; kind last2; kind last3; pos last4
    pos first2 last_prefix
    pos last1 evidence; pos last2 ending; shape pos evidence; shape pos opening; shape kind is_foreign
    shape pos cut_at_capital
    shape pos is_first evidence; shape pos is_first opening; shape pos is_first rivals; role is_first
    marks ending after_past; role marks best[-1]; marks ending form[-1]
    role form[-1]; role form[+1]; role best[-1]; role best[+1]; role stem_of[-1]; role best[-2]; role ending best[-1]
    pos shape shape[-1]; pos shape shape[+1]; pos ending form[-1]; pos ending form[-2]; kind start[+1]; kind start[-1]
    stem pos best[+1]; stem pos best[-1]; stem pos start[+1]; stem pos form[+1]
    met; met pos; met shape is_first; met is_agreed_with; met agrees; met dearer
    pos shape is_first native; pos evidence native; opening is_agreed_with; opening is_pointed_at
    role agrees; role agrees best[-1]; role echoes; role ending echoes; pos is_agreed_with; kind is_agreed_with
"""
#: After these a capital says as little as at the start of a sentence.
_BEFORE_SPEECH = frozenset('"“‘:•')
_OF_CHAIN = ("pattern", "prefixes", "opening", "last_prefix", "marks")


def describe(words: Sequence[str], readings: Sequence[list[Reading]], times_met: Lengths) -> Columns:
    """The atoms of words and of each of their readings. Its neighbours see a word in its usual or cheapest reading.

    `times_met` says for each reading how often the word had it in training.
    """
    flat, sizes = flatten(readings)
    first = starts(sizes)
    costs, chains, bodies = zip(*flat, strict=True)
    distinct, places = numbered(chains)
    facts, nouns, concords = zip(*map(_chain_facts, distinct), strict=True)
    own = {name: keys[places] for name, keys in string_atoms(_OF_CHAIN, facts).items()}
    parts_of_speech, stems, kinds, evidence, _, endings, _ = zip(*bodies, strict=True)
    stems = tuple(map(str.lower, stems))
    own |= {"pos": hash_strings(parts_of_speech), "stem": hash_strings(stems), "evidence": hash_strings(evidence) + 1}
    own |= {"kind": hash_strings(kinds) + 3 * own["pos"], "role": own["opening"] + 3 * own["pos"]}
    own["ending"] = hash_strings([ending.name for ending in endings]) + 1
    own |= dict(zip(("first1", "first2", "first3"), prefix_keys(stems, 3).T, strict=True))
    own |= dict(zip(("last1", "last2", "last3", "last4"), suffix_keys(stems, 4).T, strict=True))
    forms = list(map(fold, words))
    whole = {"word": hash_strings(forms), "shape": hash_strings(map(_shape, words))}
    whole["is_foreign"] = np.array(list(map(is_foreign, forms)), np.uint32) + 1
    whole["rivals"] = own["pos"][first] + own["evidence"][first]
    # What a word would be if it were no name.
    is_native = np.array([pos not in ("PROPN", "X") for pos in parts_of_speech])
    whole["native"] = (own["pattern"] * is_native)[group_argmax(is_native, sizes)] + 1
    capitals = np.array(list(map(name_start, words)))
    numbers = {
        "met": _familiarity(times_met, sizes),
        "dearer": 1 + 2 * (np.array(costs) - np.array(costs)[first].repeat(sizes)),
        "length": np.minimum(list(map(len, stems)), 11),
        "cut_at_capital": 1 + (np.array([len(chain.spelling) for chain in distinct])[places] == capitals.repeat(sizes)),
        "is_past": np.array(["past" in chain.marks for chain in distinct])[places],
        "noun": np.array(nouns)[places],
        "concords": np.array(concords)[places]
        | [bits(body.morphemes[0].classes) if body.morphemes else 0 for body in bodies],
    }
    numbers["is_bare"] = np.array(["bare" in chain.marks for chain in distinct])[places]
    own |= {name: np.array(values).astype(np.uint32) for name, values in numbers.items()}
    own |= {name: keys.repeat(sizes) for name, keys in whole.items()}
    usual = group_argmax(times_met, sizes)
    atoms = {name: own[name][usual] for name in ("is_past", "noun", "concords")}
    atoms["points_at"] = np.bitwise_or.reduceat(own["concords"] * (np.array(kinds) == "demonstrative"), first)
    atoms["opens_speech"] = np.array([word in _BEFORE_SPEECH for word in words], np.uint32)
    atoms |= {"best": own["role"][usual], "stem_of": own["stem"][usual], "start": prefix_keys(forms, 2)[:, 1]}
    return atoms | {"form": whole["word"], "shape": whole["shape"], "readings": Parts(sizes, own)}


def _familiarity(counts: Lengths, sizes: Lengths) -> Lengths:
    """How often the word was met, in four steps, and what share of those times had this reading. 0 for a new word."""
    most = np.maximum.reduceat(counts, starts(sizes)).repeat(sizes)
    share = np.digitize(counts / np.maximum(most, 1), (0.001, 0.15, 0.5, 1))
    return (5 * np.digitize(most, (1, 2, 4, 12)) + share) * (most > 0)


@lru_cache(maxsize=20_000)
def _chain_facts(chain: Chain) -> tuple[tuple[str, ...], int, int]:
    first, last = (chain.morphemes[0].kind, chain.morphemes[-1].kind) if chain.morphemes else ("none", "none")
    facts = chain.pattern + ".", chain.name, first + "bare" * ("bare" in chain.marks), last, _listed(chain.marks)
    return facts, bits((chain.noun_class,)), bits(chain.concords[0].classes) if chain.concords else 0


@cache
def _listed(marks: frozenset[str]) -> str:
    return str(sorted(marks))


def _shape(word: str) -> str:
    if word.isalpha() and word.islower():
        return "x"
    if not word[0].isalpha():
        return "0" if word[0].isdigit() else word[0]
    cases = {"x": word.islower(), "X": word.isupper(), "Xx": word[1:].islower(), "XxX": word[0].isupper(), "xX": True}
    return next(filter(cases.__getitem__, cases)) + "-" * ("-" in word) + "." * word.endswith(".")


def held_to_agreement(scores: Floats, items: Items, sizes: Lengths) -> Floats:
    """A noun without its augment has the class of the demonstrative before it, whatever class it usually has."""
    own = items.own
    stem = np.where(own["is_bare"], own["stem"], 0)
    agrees = (own["is_pointed_at"] > 1) & (stem > 0) & (stem == stem[group_argmax(scores, sizes)].repeat(sizes))
    return scores + np.float32(100) * agrees


def readings_in_context(columns: Columns, lengths: Lengths) -> tuple[Items, Lengths]:
    """An item for each reading of the described words, and the number of each word's readings."""
    atoms = dict(columns)
    sizes, own = atoms.pop("readings")
    at = np.arange(len(sizes)).repeat(sizes)
    neighbours = window(atoms["concords"], lengths, [1, -1, 2], edge=0, at=at).T
    context = {
        "is_first": window(atoms["opens_speech"], lengths, [-1], edge=1, at=at)[0] + 1,
        "after_past": (nonzero_before(atoms["is_past"], lengths, 1)[at, 0] + 1),
        "agrees": first_match(own["concords"], nonzero_before(atoms["noun"], lengths, 3)[at]) + 1,
        "echoes": first_match(own["concords"], nonzero_before(atoms["concords"], lengths, 2)[at]) + 1,
        "is_pointed_at": 1 + ((window(atoms["points_at"], lengths, [-1], edge=0, at=at)[0] & own["noun"]) > 0),
        "is_agreed_with": first_match(own["noun"], neighbours) + 1,
    }
    return Items(atoms, lengths, at, own | context), sizes
