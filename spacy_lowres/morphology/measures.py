"""How well two analyses of a word agree."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

Pairs = Iterable[tuple[Sequence[str], Sequence[str]]]


def aligned_share(pairs: Pairs) -> float | None:
    """The published measure for Nguni morphemes and labels, over (gold, predicted) pairs.

    The shorter sequence is padded wherever that gives most matches, and all matches are divided by the summed length
    of the longer ones. Case is ignored.
    """
    matches = total = 0
    for pair in pairs:
        shorter, longer = sorted(([item.lower() for item in items] for items in pair), key=len)
        # best[n] is the most matches so far with at most n pads.
        best = [0] * (len(longer) - len(shorter) + 1)
        for place, item in enumerate(shorter):
            best = list(accumulate((count + (item == longer[place + pads]) for pads, count in enumerate(best)), max))
        matches += best[-1]
        total += len(longer)
    return matches / total if total else None


def span_f_score(pairs: Pairs) -> float | None:
    """F over the exact spans of surface morphemes."""
    matches = total = 0
    for pair in pairs:
        gold, found = (set(pairwise(accumulate(map(len, morphemes), initial=0))) for morphemes in pair)
        matches += 2 * len(gold & found)
        total += len(gold) + len(found)
    return matches / total if total else None
