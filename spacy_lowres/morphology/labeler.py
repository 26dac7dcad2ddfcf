"""Labels canonical morphemes: a chain CRF within each word, which reads the sentence for concord."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from spacy_lowres.learn.crf import Crf, CrfSettings
from spacy_lowres.learn.hashing import Keys, by_column, combine, hash_strings, prefix_keys, suffix_keys
from spacy_lowres.learn.sequences import Lengths, flatten, positions, split, starts, window
from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.roles import Roles
from spacy_lowres.morphology.segmenter import Strings

_MOST_LABELS = 220
# The first columns of a morpheme's description: itself, and then what its neighbours may see of its word.
_MORPHEME, _WORD, _PREFIXES, _STEM, _CLASS, _OPENING = range(6)
_WIDTH = 28


@dataclass
class Labeler:
    roles: Roles
    labels: list[str] = field(default_factory=list)
    crf: Crf | None = None

    def fit(
        self,
        words: Sequence[tuple[str, Strings]],
        lengths: Lengths,
        gold: Sequence[Strings],
        weights: np.ndarray,
        settings: CrfSettings,
    ) -> None:
        """Learn from words with their morphemes in lower case, and their labels, which are () where unknown."""
        common = Counter(label for labels in gold for label in labels).most_common(_MOST_LABELS)
        self.labels = list(dict.fromkeys([*self.labels, *(label for label, _ in common)]))
        numbers = {label: number for number, label in enumerate(self.labels)}
        distinct = list(dict.fromkeys(words))
        described = dict(zip(distinct, self.describe(distinct), strict=True))
        features, sizes = _features(list(map(described.__getitem__, words)), lengths)
        is_used = np.array([bool(labels) and all(map(numbers.__contains__, labels)) for labels in gold])
        self.crf = Crf.fit(
            features[is_used.repeat(sizes)],
            sizes[is_used],
            np.array([numbers[label] for labels, used in zip(gold, is_used, strict=True) if used for label in labels]),
            len(self.labels),
            settings,
            weights=weights.repeat(lengths)[is_used],
            start=self.crf,
        )

    def predict(self, descriptions: Sequence[bytes], lengths: Lengths) -> list[Strings]:
        """The labels of described words, in sentences with these lengths."""
        if self.crf is None:
            return [()] * len(descriptions)
        features, sizes = _features(descriptions, lengths)
        best = self.crf.marginals(features, sizes).argmax(axis=1)
        return split(tuple(map(self.labels.__getitem__, best.tolist())), sizes)

    def describe(self, words: Sequence[tuple[str, Strings]]) -> list[bytes]:
        """The features that depend on a word alone, packed to be cached: a row for each morpheme."""
        flat, sizes = flatten(morphemes for _, morphemes in words)
        stems = [self.roles.stem_place(morphemes) for _, morphemes in words]
        facts = []
        for (word, morphemes), stem in zip(words, stems, strict=True):
            facts += [
                fold(word),
                " ".join(morphemes[:stem]) or morphemes[0],
                morphemes[stem],
                self.roles.usual_class(morphemes, stem),
                morphemes[0],
                " ".join(morphemes[stem + 1 :]) or "-",
                _case(word, morphemes[stem]),
            ]
        shared = hash_strings(facts).reshape(len(words), -1).repeat(sizes, axis=0)
        word_key, prefixes, stem_key, _, _, suffixes, case = shared.T
        own = hash_strings(flat)
        far_before, before, after, far_after = window(own, sizes, [-2, -1, 1, 2])
        stem_rows = (starts(sizes) + stems).repeat(sizes)
        place = np.clip(np.arange(len(flat)) - stem_rows, -4, 3).astype(np.uint32) + np.uint32(9)
        edges = np.hstack([prefix_keys(flat, 2), suffix_keys(flat, 3)])
        length = np.minimum(np.fromiter(map(len, flat), np.uint32), 7)
        with_own = [before, after, place, word_key, prefixes, stem_key, suffixes, edges[stem_rows, 1]]
        columns = [
            own,
            shared[:, :5],
            combine(own[:, None], np.column_stack(with_own)),
            combine(own, before, after),
            combine(own, after, far_after),
            combine(own, prefixes, suffixes),
            combine(place[:, None], np.column_stack([prefixes, suffixes, case, before, after])),
            combine(place[:, None], edges[:, [1, 2, 4]]),
            combine(place, length, case),
            combine(place, far_before, before),
            combine(place, edges[stem_rows, 3], suffixes),
        ]
        rows = np.column_stack(columns).tobytes()
        return split(rows, sizes * (4 * _WIDTH))  # type: ignore[arg-type]


def _case(word: str, stem: str) -> str:
    if stem.isalpha():
        return "A" if stem.upper() in word else "Aa" if stem.capitalize() in word else "-" if "-" in word else "a"
    return "0" if stem[:1].isdigit() else "a." if stem.islower() else "."


def _features(descriptions: Sequence[bytes], lengths: Lengths) -> tuple[Keys, Lengths]:
    own = np.frombuffer(b"".join(descriptions), np.uint32).reshape(-1, _WIDTH)
    sizes = np.fromiter(map(len, descriptions), np.int64, len(descriptions)) // (4 * _WIDTH)
    words = own[starts(sizes), : _OPENING + 1]
    far_before, before, after = window(words, lengths, [-2, -1, 1])
    near, middle, far = _nouns_before(words[:, _CLASS], lengths)
    context = np.column_stack(
        [
            before[:, [_WORD, _PREFIXES, _STEM]],
            after[:, [_WORD, _OPENING]],
            far_before[:, _PREFIXES],
            near,
            middle,
            far,
            combine(before[:, _CLASS], before[:, _OPENING]) + 1,
        ]
    ).repeat(sizes, axis=0)
    # Only a word's first morphemes agree with other words.
    agreeing = own[:, _MORPHEME] + np.minimum(positions(sizes), 2).astype(np.uint32)
    return by_column(np.hstack([own[:, :1], own[:, _OPENING + 1 :], combine(agreeing[:, None], context)])), sizes


def _nouns_before(classes: Keys, lengths: Lengths) -> Keys:
    """For each word, the classes of the last three nouns before it in its sentence."""
    is_noun = classes != 0
    seen = is_noun.cumsum() - is_noun
    numbers = seen - np.arange(3)[:, None]
    return np.append(np.uint32(0), classes[is_noun])[numbers * (numbers > seen[starts(lengths)].repeat(lengths))] + 1
