"""The glossary entries that make a restorer spell some corrected texts as they were taught."""

import re
from collections.abc import Callable, Iterator, Sequence

from spacy_lowres.diacritics.lexicon import ENOUGH_EVIDENCE, Lexicon
from spacy_lowres.diacritics.marks import WORD, spelling_of, strip_marks

_PHRASE_END = re.compile(r"[^\w\u0300-\u036f -]|[\d_]| {2,}")
#: A word with other spellings in use is remembered with so many neighbours that other phrases keep theirs.
_SHORTEST_PHRASE = 4


def entries_for(texts: Sequence[str], restore: Callable[[str], str], lexicon: Lexicon) -> Iterator[str]:
    """For the words that `restore` gets wrong. The lexicon has the texts' own counts."""
    for text in texts:
        pairs = zip(_PHRASE_END.split(text), _PHRASE_END.split(restore(strip_marks(text))), strict=False)
        for taught, found in pairs:
            words = list(WORD.finditer(taught))
            for place, (word, other) in enumerate(zip(words, WORD.findall(found), strict=False)):
                if spelling_of(word[0]) == spelling_of(other):
                    continue
                if _has_no_rival(spelling_of(word[0]), lexicon):
                    yield word[0]
                elif len(words) > 1 or word[0] in text.splitlines():
                    first = max(0, min(place - 1, len(words) - _SHORTEST_PHRASE))
                    last = min(first + _SHORTEST_PHRASE, len(words)) - 1
                    yield taught[words[first].start() : words[last].end()]


def _has_no_rival(spelling: str, lexicon: Lexicon) -> bool:
    attested = lexicon.attested(strip_marks(spelling))
    return len(spelling) > 3 and sum(attested.values()) - attested.get(spelling, 0) < ENOUGH_EVIDENCE / 4
