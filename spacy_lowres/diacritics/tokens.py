"""From restored runs of letters to the tokens that hold them, whatever the tokenizer."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.choices import Choice, aligned, apply
from spacy_lowres.diacritics.restoration import Restoration
from spacy_lowres.features.sequences import Lengths, sizes_of, starts

# A token with more doubtful parts than this is no name, and lists no alternatives.
_MOST_PARTS = 8
#: A word inside a token: its offset, its old and new spellings, and its alternatives.
_Inner = tuple[int, str, str, tuple[str, ...]]


class TokenSpellings(NamedTuple):
    spellings: list[str]
    confidences: list[float]
    alternatives: list[tuple[str, ...]]


def spell_tokens(
    restoration: Restoration,
    texts: Sequence[str],
    tokens: NDArray[np.object_],
    text_numbers: Lengths,
    firsts: Lengths,
    ends: Lengths,
) -> TokenSpellings:
    """`text_numbers` says which text each token is in, and `firsts` and `ends` where in it."""
    text_starts = starts(sizes_of(texts))
    firsts, ends = firsts + text_starts[text_numbers], ends + text_starts[text_numbers]
    spellings, alternatives = tokens.copy(), np.empty(len(tokens), object)
    alternatives.fill(())
    confidences = np.ones(len(tokens))
    inside: list[_Inner] = []
    for origins, (reading, typed, words, word_confidences, others) in restoration.passes(texts):
        numbers, block_offsets = np.array(origins).T
        shifts = text_starts[numbers] + block_offsets - reading.text_starts
        shifts = shifts[reading.text_starts.searchsorted(reading.starts, "right") - 1]
        word_firsts, word_ends = reading.starts + shifts, reading.ends + shifts
        # By its last letter, as a word that starts with an apostrophe has had that cut off.
        owners = firsts.searchsorted(word_ends) - 1
        np.multiply.at(confidences, owners, word_confidences.astype(np.float64))
        is_whole = (firsts[owners] == word_firsts) & (ends[owners] == word_ends)
        whole_owners = owners[is_whole]
        spellings[whole_owners], alternatives[whole_owners] = words[is_whole], others[is_whole]
        inside += [
            (int(word_firsts[word]), typed[word], words[word], others[word])
            for word in np.flatnonzero(~is_whole).tolist()
            if others[word] or words[word] != typed[word]
        ]
    result = TokenSpellings(spellings.tolist(), confidences.tolist(), alternatives.tolist())
    if inside:
        _patch(result, inside, firsts, ends)
    return result


def _patch(result: TokenSpellings, words: list[_Inner], firsts: Lengths, ends: Lengths) -> None:
    """Put in the words that are not tokens themselves: the parts of a hyphenated name, or a word that was cut."""
    by_token: dict[int, list[Choice]] = defaultdict(list)
    owners = (firsts.searchsorted([word[0] for word in words], "right") - 1).tolist()
    for token, (first, old, new, others) in zip(owners, words, strict=True):
        place = first - firsts.item(token)
        while (size := ends.item(token) - firsts.item(token) - place) < len(old):
            cut = aligned(old, new, size)
            by_token[token].append(Choice(place, place + size, old[:size], new[:cut], 1, ()))
            others = tuple(other[cut:] for other in others if other.startswith(new[:cut]))
            token, place, old, new = token + 1, 0, old[size:], new[cut:]
        by_token[token].append(Choice(place, place + len(old), old, new, 1, others))
    for token, choices in by_token.items():
        text = result.spellings[token]
        result.spellings[token] = apply(text, choices)
        if len(choices) <= _MOST_PARTS:
            result.alternatives[token] = tuple(
                apply(text, [*choices[:number], choice._replace(restored=other), *choices[number + 1 :]])
                for number, choice in enumerate(choices)
                for other in choice.alternatives
            )
