"""From restored runs of letters to the tokens that hold them, whatever the tokenizer."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spacy_lowres.diacritics.restoration import Restoration
from spacy_lowres.learn.sequences import Lengths, starts


class TokenSpellings(NamedTuple):
    spellings: list[str]
    confidences: list[float]
    alternatives: list[tuple[str, ...]]


def spell_tokens(
    restoration: Restoration, texts: Sequence[str], tokens: list[str], text_numbers: Lengths, offsets: Lengths
) -> TokenSpellings:
    """`text_numbers` and `offsets` say where each token starts."""
    text_starts = starts(np.fromiter(map(len, texts), np.int64, len(texts)))
    firsts = text_starts[text_numbers] + offsets
    ends = firsts + np.fromiter(map(len, tokens), np.int64, len(tokens))
    spellings, alternatives = np.array(tokens, object), np.empty(len(tokens), object)
    alternatives.fill(())
    confidences = np.ones(len(tokens))
    inside: list[tuple[int, str, str, tuple[str, ...]]] = []
    for origins, (reading, words, word_confidences, others) in restoration.passes(texts):
        numbers, block_offsets = np.array(origins).T
        shifts = text_starts[numbers] + block_offsets - reading.text_starts
        shifts = shifts[reading.text_starts.searchsorted(reading.starts, "right") - 1]
        word_firsts = reading.starts + shifts
        owners = firsts.searchsorted(word_firsts, "right") - 1
        np.multiply.at(confidences, owners, word_confidences.astype(np.float64))
        is_whole = (firsts[owners] == word_firsts) & (ends[owners] == reading.ends + shifts)
        spellings[owners[is_whole]] = np.array(words, object)[is_whole]
        alternatives[owners[is_whole]] = np.fromiter(others, object, len(others))[is_whole]
        inside += [
            (int(word_firsts[word]), reading.words[word], words[word], others[word])
            for word in np.flatnonzero(~is_whole).tolist()
            if others[word] or words[word] != reading.words[word]
        ]
    result = TokenSpellings(spellings.tolist(), confidences.tolist(), alternatives.tolist())
    if inside:
        _patch(result, inside, firsts, ends)
    return result


def _patch(
    result: TokenSpellings, words: list[tuple[int, str, str, tuple[str, ...]]], firsts: Lengths, ends: Lengths
) -> None:
    """Put in the words that are not tokens themselves: the parts of a hyphenated name, or a word that was cut."""
    owners = (firsts.searchsorted([word[0] for word in words], "right") - 1).tolist()
    # From the right, so that a change of length leaves the offsets still to be used as they were.
    for token, (first, old, new, others) in zip(reversed(owners), reversed(words), strict=True):
        place, spelling = first - int(firsts[token]), result.spellings[token]
        if first + len(old) <= ends[token]:
            before, after = spelling[:place], spelling[place + len(old) :]
            result.spellings[token] = before + new + after
            later = [before + new + other[place + len(old) :] for other in result.alternatives[token]]
            result.alternatives[token] = (*(before + other + after for other in others), *later)[:_MOST_ALTERNATIVES]
        elif len(old) == len(new):
            while new:
                spelling = result.spellings[token]
                size = min(len(new), int(ends[token] - firsts[token]) - place)
                result.spellings[token] = spelling[:place] + new[:size] + spelling[place + size :]
                token, place, new = token + 1, 0, new[size:]


_MOST_ALTERNATIVES = 8
