"""From a chosen reading to the analysis that users see."""

from collections.abc import Iterator, Sequence
from itertools import compress, islice

from spacy_lowres.morphology.alignment import align, cut_like, fold
from spacy_lowres.morphology.corrections import as_taught
from spacy_lowres.morphology.nguni.conventions import Conventions, Morphemes
from spacy_lowres.morphology.nguni.grammar import Reading
from spacy_lowres.morphology.nguni.universal import features_of
from spacy_lowres.morphology.segmenter import Analysis, Strings

_AS_WRITTEN = ("ProperName", "Abbr")


class Settled:
    """A word whose reading is chosen, but not yet the classes of its concords."""

    __slots__ = ("_analyses", "_conventions", "_n_choices", "_taught", "reading", "word")

    def __init__(self, word: str, reading: Reading, conventions: Conventions, taught: Sequence | None) -> None:
        self.word, self.reading, self._conventions, self._taught = word, reading, conventions, taught
        self._n_choices = sum([len(classes) > 1 for _, _, classes in reading.concords])
        self._analyses: dict[tuple[int, ...], Analysis] = {}

    def analysis(self, choices: Iterator[int]) -> Analysis:
        """It takes a choice for each concord that may have several classes."""
        own = tuple(islice(choices, self._n_choices))
        return self._analyses.get(own) or self._analyses.setdefault(own, self._analyse(iter(own)))

    def _analyse(self, choices: Iterator[int]) -> Analysis:
        reading = _, chain, body = self.reading
        chosen = [classes[next(choices) if len(classes) > 1 else 0] for _, _, classes in reading.concords]
        prefixes, stem, ending = self._conventions.spelt(fold(self.word), reading)
        if stem[0].kind in _AS_WRITTEN and stem[0].text == fold(body.stem):
            stem = (stem[0]._replace(text=body.stem), *stem[1:])
        morphemes = prefixes + stem + ending
        canonical, labels = tuple([morpheme.text for morpheme in morphemes]), _labels(morphemes, chosen)
        pieces = self._pieces(canonical, len(prefixes))
        found = Analysis(
            tuple(filter(None, pieces)),
            tuple(compress(labels, pieces)),
            canonical,
            labels,
            chain.noun_class,
            self._lemma(),
            pos=body.pos,
            features=features_of(reading, chosen),
        )
        return as_taught(self.word, found, Analysis(*self._taught)) if self._taught else found

    def _lemma(self) -> str:
        """An acronym keeps its capitals, though it is a common noun: iCOVID-19."""
        stem = self.reading.body.stem
        written = self.word[-len(stem) :]
        return written if written.isupper() and not self.word.isupper() and fold(written) == stem else stem

    def _pieces(self, canonical: Strings, split: int) -> Strings:
        """The part of the word that belongs to each morpheme. Prefixes are aligned apart, as they often recur."""
        word = self.word
        cut = len(self.reading.chain.spelling)
        cut += word[cut : cut + 1] in ("-", "‐", "‑")
        if not (split and cut and split == len(self.reading.chain.morphemes)):
            return align(word, canonical)
        rest = word[cut:]
        is_plain = fold(rest) == "".join(canonical[split:])
        return align(word[:cut], canonical[:split]) + (cut_like if is_plain else align)(rest, canonical[split:])


def _labels(morphemes: Morphemes, chosen: list[str]) -> Strings:
    """The corpus may write other concords than the grammar has. Each takes the next chosen class that it can have."""
    labels, place = [], 0
    for _, kind, classes in morphemes:
        name = classes[0] if classes else ""
        if classes and kind not in ("NPrePre", "BPre"):
            for later in range(place, len(chosen)):
                if chosen[later] in classes:
                    name, place = chosen[later], later + 1
                    break
        labels.append(kind + name)
    return tuple(labels)
