"""Labels canonical morphemes: a chain CRF within each word, which reads the sentence for concord."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress, repeat

import numpy as np

from spacy_lowres.features.keys import Keys, by_column, combine, hash_strings, prefix_keys, suffix_keys
from spacy_lowres.features.sequences import Floats, Lengths, flatten, pick, positions, sizes_of, split, starts, window
from spacy_lowres.learn.crf import Crf, CrfSettings
from spacy_lowres.learn.learner import State
from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.roles import Roles
from spacy_lowres.morphology.segmenter import Strings

#: Rarer labels are mostly slips, and every label costs time.
_MOST_LABELS = 220
# A morpheme's description starts with what other words may see of it and its word. Its own features follow.
_WORD, _PREFIXES, _STEM, _OPENING, _CLASS, _AGREES, _MORPHEME = range(7)
_WIDTH = 31
# A morpheme with its word, and with its stem: given again, so that a word seen once is still remembered.
_REPEATED = [4, 4, 6]
_NOUNS_BACK = 8


@dataclass
class Labeler:
    roles: Roles = field(default_factory=Roles)
    labels: list[str] = field(default_factory=list)
    crf: Crf | None = None

    def fit(
        self,
        words: Sequence[str],
        morphemes: Sequence[Strings],
        lengths: Lengths,
        gold: Sequence[Strings],
        weights: Floats,
        settings: CrfSettings,
    ) -> None:
        """Learn from sentences. Each word has a weight, and labels, which are () where they are unknown."""
        common = Counter(label for labels in gold for label in labels).most_common(_MOST_LABELS)
        self.labels = list(dict.fromkeys([*self.labels, *(label for label, _ in common)]))
        numbers = {label: number for number, label in enumerate(self.labels)}
        pairs = list(zip(words, morphemes, strict=True))
        distinct = dict.fromkeys(pairs)
        descriptions = self.describe([word for word, _ in distinct], [tuple(map(fold, parts)) for _, parts in distinct])
        described = dict(zip(distinct, descriptions, strict=True))
        features, sizes = _features(list(map(described.__getitem__, pairs)), lengths)
        is_used = np.array([bool(labels) and all(map(numbers.__contains__, labels)) for labels in gold])
        self.crf = Crf.fit(
            features[is_used.repeat(sizes)],
            sizes[is_used],
            np.array([numbers[label] for labels in compress(gold, is_used) for label in labels]),
            len(self.labels),
            settings,
            weights=weights[is_used],
            start=self.crf,
        )

    def predict(self, descriptions: Sequence[bytes], lengths: Lengths) -> list[Strings]:
        """The labels of described words, in sentences with these lengths."""
        if self.crf is None:
            return [()] * len(descriptions)
        features, sizes = _features(descriptions, lengths)
        best = self.crf.marginals(features, sizes).argmax(axis=1)
        return split(tuple(pick(self.labels, best)), sizes)

    def describe(self, words: Sequence[str], morphemes: Sequence[Strings]) -> list[bytes]:
        """From words and their morphemes in lower case, what depends on a word alone: a packed row a morpheme."""
        flat, sizes = flatten(morphemes)
        stems = list(map(self.roles.stem_place, morphemes))
        facts: list[str] = []
        for word, parts, stem in zip(words, morphemes, stems, strict=True):
            facts += fold(word), " ".join(parts[:stem]) or parts[0], parts[stem], parts[0]
            facts += " ".join(parts[stem + 1 :]) or "-", _case(word, parts[stem]) + "1" * (len(parts) == 1)
        shared = hash_strings(facts).reshape(len(words), -1).repeat(sizes, axis=0)
        word_key, prefixes, stem_key, _, suffixes, case = shared.T
        own = hash_strings(flat)
        far_before, before, after, far_after = window(own, sizes, [-2, -1, 1, 2])
        stem_rows = (starts(sizes) + stems).repeat(sizes)
        place = np.minimum(np.maximum(np.arange(len(flat)) - stem_rows + 5, 1), 8).astype(np.uint32)
        edges = np.hstack([prefix_keys(flat, 2), suffix_keys(flat, 3)])
        _, stem_opening, stem_last, stem_ending, _ = edges[stem_rows].T
        length = np.minimum(np.fromiter(map(len, flat), np.uint32), 7)
        seconds = [before, after, prefixes, after, length, far_before, stem_ending]
        thirds = [after, far_after, suffixes, stem_last, case, before, suffixes]
        rows = np.vstack(
            [
                shared[:, :_CLASS].T,
                np.fromiter(map(self.roles.usual_class, morphemes, stems), np.uint32).repeat(sizes),
                np.fromiter(map(self.roles.concords.get, flat, repeat(0)), np.uint32),
                own,
                combine(
                    own,
                    np.array([before, after, place, word_key, prefixes, stem_key, suffixes, stem_opening, stem_last]),
                ),
                combine(place, np.array([prefixes, suffixes, case, before, after, *edges.T[[1, 2, 4]]])),
                combine(np.array([*[own] * 4, *[place] * 3]), np.array(seconds), np.array(thirds)),
            ]
        )
        return split(rows.T.tobytes(), sizes * (4 * _WIDTH))

    def to_state(self) -> State:
        return {"roles": vars(self.roles), "labels": self.labels, "crf": self.crf and self.crf.to_state()}

    @classmethod
    def from_state(cls, state: State) -> "Labeler":
        return cls(Roles(**state["roles"]), state["labels"], state["crf"] and Crf.from_state(state["crf"]))


def _case(word: str, stem: str) -> str:
    if stem.isalpha():
        if word.islower():
            return "-" if "-" in word else "a"
        return "A" if stem.upper() in word else "Aa" if stem.capitalize() in word else "aA"
    return "0" if stem[:1].isdigit() else "a." if stem.islower() else "."


def _features(descriptions: Sequence[bytes], lengths: Lengths) -> tuple[Keys, Lengths]:
    """Noun classes are bits, so `&` leaves the classes in which a morpheme could agree with something."""
    rows = np.frombuffer(b"".join(descriptions), np.uint32).reshape(-1, _WIDTH)
    sizes = sizes_of(descriptions) // (4 * _WIDTH)
    words = rows[starts(sizes), :_MORPHEME]
    owner = np.arange(len(sizes)).repeat(sizes)
    far_before, before, after = window(words, lengths, [-2, -1, 1], at=owner).transpose(0, 2, 1)
    agrees, place = rows[:, _AGREES], np.minimum(positions(sizes), 2).astype(np.uint32)
    is_concord = agrees != 0

    nouns = _nouns_before(words[:, _CLASS], lengths)[owner]
    candidates = nouns & agrees[:, None]
    distance = (candidates != 0).argmax(axis=1)
    head = candidates[np.arange(len(rows)), distance]
    far = np.minimum(distance, 3).astype(np.uint32)
    agreement = combine(head + 1, np.array([place, far, before[_CLASS] & agrees, after[_CLASS] & agrees]))
    echoes = combine(agrees, np.array([before[_AGREES], after[_AGREES]]) & agrees)
    context = [
        *before[[_WORD, _PREFIXES, _STEM]],
        *after[[_WORD, _OPENING, _CLASS]],
        far_before[_PREFIXES],
        combine(before[_CLASS], before[_OPENING]),
        nouns[:, 0],
        head,
    ]
    in_context = combine(rows[:, _MORPHEME] + place, np.array(context)) * (is_concord | (place == 0))
    features = by_column(np.vstack([rows.T[_MORPHEME:], agreement * is_concord, echoes * is_concord, in_context]).T).T
    return np.vstack([features, features[_REPEATED]]).T, sizes


def _nouns_before(classes: Keys, lengths: Lengths) -> Keys:
    """For each word, the classes of the nouns before it in its sentence, nearest first."""
    is_noun = classes != 0
    seen = is_noun.cumsum() - is_noun
    numbers = seen[:, None] - np.arange(_NOUNS_BACK)
    is_in_sentence = numbers > seen[starts(lengths)].repeat(lengths)[:, None]
    return np.append(np.uint32(0), classes[is_noun])[numbers * is_in_sentence]
