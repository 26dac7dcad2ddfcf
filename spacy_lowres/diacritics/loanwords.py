"""Words of the language inside English, where there is no sentence to go by."""

from spacy_lowres.diacritics.lexicon import ENOUGH_EVIDENCE, Lexicon

_DOMINANT = 0.85
_LISTED = 0.99
SHORTEST_LOAN, SHORTEST_NAME = 4, 5


def is_too_short(bare: str) -> bool:
    """In English, a shorter word is too often someone else's."""
    return len(bare) < (SHORTEST_NAME if bare.istitle() else SHORTEST_LOAN)


def spelling_in_english(bare: str, attested: dict[str, float], total: float, lexicon: Lexicon) -> tuple[str, float]:
    """The spelling that is beyond doubt, with its probability, or else ""."""
    if len(listed := lexicon.in_english.keys() & attested) == 1:
        return listed.pop(), _LISTED
    if total < ENOUGH_EVIDENCE or is_too_short(bare):
        return "", 0
    if standard := lexicon.standard.keys() & attested:
        return min(standard), _LISTED
    commonest = max(attested, key=attested.__getitem__)
    share = attested[commonest] / (total + 0.2)
    return (commonest, share) if share >= _DOMINANT else ("", 0)
