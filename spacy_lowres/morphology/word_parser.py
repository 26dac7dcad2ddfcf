"""Words out of context: known ones are looked up, and new ones are cut and rewritten."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from spacy_lowres.features.sequences import Lengths
from spacy_lowres.learn.exercises import Exercises
from spacy_lowres.learn.learner import Course
from spacy_lowres.learn.saved import Saved, State, saved_as
from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.known_morphemes import KnownMorphemes
from spacy_lowres.morphology.measures import aligned_share
from spacy_lowres.morphology.parses import Parse, canonical_morphemes, is_word
from spacy_lowres.morphology.rewriter import Rewriter
from spacy_lowres.morphology.segmenter import Strings
from spacy_lowres.morphology.splitter import Splitter


class Vote(NamedTuple):
    """A parse that the gold gave a word, its summed weight, and the first lesson that has it."""

    parse: Parse
    weight: float
    lesson: int


@dataclass
class WordParser(Saved):
    saved = saved_as("splitter", "rewriter", lexicon=KnownMorphemes.from_state)

    splitter: Splitter
    rewriter: Rewriter
    #: Each training word's parse, as a line: they are unpacked only when they are met.
    known: dict[str, str] = field(default_factory=dict)
    lexicon: KnownMorphemes = field(default_factory=lambda: KnownMorphemes.of([], {}))

    def study(self, votes: Iterable[Vote], related: Mapping[str, str], n_lessons: int) -> Course:
        """Add to the known words, and set exercises on them all, each with a lexicon that lacks it."""
        first_lessons = self._add(votes)
        words = list(map(Parse.from_line, self.known.values()))
        related = {**self.lexicon.tables["related"], **related}
        self.lexicon = KnownMorphemes.of(words, related)
        self.rewriter.add_edits(words)
        lessons = np.array([first_lessons.get(form, number % n_lessons) for number, form in enumerate(self.known)])
        return self._course(words, self.splitter.add_roles(words), lessons, KnownMorphemes.held_out(words, related))

    def study_more(self, votes: Iterable[Vote]) -> Course:
        """The lexicon stays as it is, and so lacks these words too."""
        first_lessons = self._add(votes)
        words = [Parse.from_line(self.known[form]) for form in first_lessons]
        self.rewriter.add_edits(words, is_batch=True)
        roles, lessons = self.splitter.add_roles(words, is_batch=True), np.array(list(first_lessons.values()))
        return self._course(words, roles, lessons, [(self.lexicon, slice(None))])

    def _add(self, votes: Iterable[Vote]) -> dict[str, int]:
        """Returns the first lesson of each form."""
        by_form: defaultdict[str, list[Vote]] = defaultdict(list)
        for vote in votes:
            by_form[fold("".join(vote.parse.pieces))].append(vote)
        self.known |= {form: _consensus(some).to_line() for form, some in by_form.items()}
        return {form: some[0].lesson for form, some in by_form.items()}

    def _course(
        self,
        words: list[Parse],
        roles: list[list[int]],
        lessons: Lengths,
        parts: Iterable[tuple[KnownMorphemes, slice]],
    ) -> Course:
        found = defaultdict(list)
        for lexicon, part in parts if words else ():
            alike = np.ones(len(words[part]), np.float32), lessons[part]
            found[self.splitter.crf].append(
                Exercises(*self.splitter.exercises(words[part], roles[part], lexicon), *alike)
            )
            if len(self.rewriter.edits) > 1:
                found[self.rewriter.crf].append(Exercises(*self.rewriter.exercises(words[part], lexicon), *alike))
        return {network: Exercises.join(exercises) for network, exercises in found.items()}

    def parse(self, words: Sequence[str]) -> list[tuple[Strings, Strings]]:
        """Each word's pieces and their sources, as `Parse` has them."""
        forms = list(map(fold, words))
        lines = list(map(self.known.get, forms))
        parses = [
            Parse.from_line(line)[:2] if line else ((form,), (form,)) for form, line in zip(forms, lines, strict=True)
        ]
        new = [number for number, line in enumerate(lines) if not line and is_word(words[number])]
        if new and self.splitter.crf.is_trained:
            cuts = self.splitter.cuts([words[number] for number in new], self.lexicon)
            pieces = [
                tuple([forms[number][start:end] for start, end in pairwise(places)])
                for number, places in zip(new, cuts, strict=True)
            ]
            sources = self.rewriter.sources(pieces, self.lexicon)
            for number, parse in zip(new, zip(pieces, sources, strict=True), strict=True):
                parses[number] = parse
        return parses

    def to_state(self) -> State:
        return super().to_state() | {"forms": "\n".join(self.known), "parses": "\n".join(self.known.values())}

    def load_state(self, state: State) -> None:
        super().load_state(state)
        self.known = dict(zip(*(filter(None, state[key].split("\n")) for key in ("forms", "parses")), strict=True))


def _consensus(votes: list[Vote]) -> Parse:
    """Annotators disagree, so a word keeps the one parse that agrees best with all that it was given."""
    if len(votes) == 1:
        return votes[0].parse
    weights: defaultdict[Strings, float] = defaultdict(float)
    for parse, weight, _ in votes:
        weights[canonical_morphemes(parse.sources)] += weight
    agreement = {
        one: sum(weight * (aligned_share([(one, other)]) or 0) for other, weight in weights.items()) for one in weights
    }
    return max(votes, key=lambda vote: (agreement[canonical_morphemes(vote.parse.sources)], vote.weight)).parse
