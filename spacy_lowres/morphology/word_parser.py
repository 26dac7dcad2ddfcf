"""Words out of context: known ones are looked up, and new ones are cut and rewritten."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from spacy_lowres.learn.crf import Crf, CrfSettings
from spacy_lowres.learn.learner import State
from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.known_morphemes import KnownMorphemes
from spacy_lowres.morphology.measures import aligned_share
from spacy_lowres.morphology.parses import Parse, canonical_morphemes, is_word
from spacy_lowres.morphology.rewriter import Rewriter
from spacy_lowres.morphology.segmenter import Strings
from spacy_lowres.morphology.splitter import Splitter


@dataclass
class WordParser:
    #: Each training word's parse, as a line: they are unpacked only when they are met.
    known: dict[str, str] = field(default_factory=dict)
    lexicon: KnownMorphemes = field(default_factory=lambda: KnownMorphemes.of([], {}))
    splitter: Splitter | None = None
    rewriter: Rewriter | None = None

    def fit(
        self, parses: Iterable[tuple[Parse, float]], related: Mapping[str, str], settings: Callable[..., CrfSettings]
    ) -> None:
        """Add weighted parses to the known words, and learn afresh from them all.

        `settings` is given the number of items to be learned, and the settings that suit a full-sized corpus.
        """
        by_form: defaultdict[str, list[tuple[Parse, float]]] = defaultdict(list)
        for parse, weight in parses:
            by_form[fold("".join(parse.pieces))].append((parse, weight))
        self.known |= {form: _consensus(votes).to_line() for form, votes in by_form.items()}
        if not self.known:
            return
        words = list(map(Parse.from_line, self.known.values()))
        related = {**self.lexicon.tables["related"], **related}
        self.lexicon = KnownMorphemes.of(words, related)
        parts = list(KnownMorphemes.held_out(words, related))
        letters, pieces = sum(map(len, self.known)), sum(len(word.pieces) for word in words)
        self.splitter = Splitter.fit(
            words, parts, settings(letters, hidden=32, dropout=0.5, min_count=10, batch_items=350)
        )
        if any(word.sources != tuple(map(fold, word.pieces)) for word in words):
            self.rewriter = Rewriter.fit(words, parts, settings(pieces, hidden=32, dropout=0.35, min_count=4))

    def parse(self, words: Sequence[str]) -> list[tuple[Strings, Strings]]:
        """Each word's pieces and their sources, as `Parse` has them."""
        forms = list(map(fold, words))
        lines = list(map(self.known.get, forms))
        parses = [
            Parse.from_line(line)[:2] if line else ((form,), (form,)) for form, line in zip(forms, lines, strict=True)
        ]
        new = [number for number, line in enumerate(lines) if not line and is_word(words[number])]
        if new and self.splitter:
            cuts = self.splitter.cuts([words[number] for number in new], self.lexicon)
            pieces = [
                tuple([forms[number][start:end] for start, end in pairwise(places)])
                for number, places in zip(new, cuts, strict=True)
            ]
            sources = self.rewriter.sources(pieces, self.lexicon) if self.rewriter else pieces
            for number, parse in zip(new, zip(pieces, sources, strict=True), strict=True):
                parses[number] = parse
        return parses

    def to_state(self) -> State:
        return {
            "forms": "\n".join(self.known),
            "parses": "\n".join(self.known.values()),
            "lexicon": self.lexicon.tables,
            "splitter": self.splitter and self.splitter.crf.to_state(),
            "edits": self.rewriter and self.rewriter.edits,
            "rewriter": self.rewriter and self.rewriter.crf.to_state(),
        }

    @classmethod
    def from_state(cls, state: State) -> "WordParser":
        return cls(
            dict(zip(state["forms"].split("\n"), state["parses"].split("\n"), strict=True)) if state["forms"] else {},
            KnownMorphemes(state["lexicon"]),
            state["splitter"] and Splitter(Crf.from_state(state["splitter"])),
            state["rewriter"] and Rewriter(list(map(tuple, state["edits"])), Crf.from_state(state["rewriter"])),
        )


def _consensus(votes: list[tuple[Parse, float]]) -> Parse:
    """Annotators disagree, so a word keeps the one parse that agrees best with all that it was given."""
    if len(votes) == 1:
        return votes[0][0]
    weights: defaultdict[Strings, float] = defaultdict(float)
    for parse, weight in votes:
        weights[canonical_morphemes(parse.sources)] += weight
    agreement = {
        one: sum(weight * (aligned_share([(one, other)]) or 0) for other, weight in weights.items()) for one in weights
    }
    return max(votes, key=lambda vote: (agreement[canonical_morphemes(vote[0].sources)], vote[1]))[0]
