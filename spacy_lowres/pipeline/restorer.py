"""`macron_restorer` and `grapheme_accenter`: two faces of one restorer."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from spacy.attrs import NORM
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_lowres import bundled
from spacy_lowres.diacritics.accuracy import Confusions, accuracy, by_familiarity, confusions
from spacy_lowres.diacritics.choices import Choice
from spacy_lowres.diacritics.corrections import entries_for
from spacy_lowres.diacritics.entries import EntryMaker
from spacy_lowres.diacritics.glossary import Glossary, entries_of, indexed
from spacy_lowres.diacritics.glottal_stop import GlottalStop, as_marks
from spacy_lowres.diacritics.marks import spelling_of, strip_marks
from spacy_lowres.diacritics.phrases import Phrases
from spacy_lowres.diacritics.restoration import LanguageShares, Restoration
from spacy_lowres.diacritics.speller import Corpus, MarkedText, Speller
from spacy_lowres.diacritics.tokens import TokenSpellings, spell_tokens
from spacy_lowres.errors import LowresError
from spacy_lowres.features.cache import WordCache
from spacy_lowres.features.sequences import numbered, pick
from spacy_lowres.lang.orthographies import orthography_of
from spacy_lowres.learn.learner import Resources
from spacy_lowres.learn.saved import State
from spacy_lowres.pipeline import weights_file
from spacy_lowres.pipeline.batch import WEIGHT, Batch
from spacy_lowres.pipeline.component import Component
from spacy_lowres.pipeline.extensions import extension_key
from spacy_lowres.pipeline.restored_text import get_doc_text


class Restorer(Component[Speller]):
    """Sets `token._.restored` with its confidence and alternatives, and `norm_`. It also works on plain strings."""

    learner_type = Speller
    option_names = ("preserve", "double_vowels", "glossary")
    preserve, double_vowels = True, False
    _glossary: tuple[str, ...] = ()
    #: Entries that `correct` made, which are saved with the weights.
    _corrections: tuple[str, ...] = ()
    _indexed_glossary: Phrases | None = None
    gold_needed = (
        "unmarked text with the right spellings in token._.restored, which `spacy-lowres convert` makes from marked "
        "text, and leave max_length and gold_preproc off, as they drop those spellings"
    )

    def with_options(
        self, *, preserve: bool | None = None, double_vowels: bool | None = None, glossary: Glossary | None = None
    ) -> "Restorer":
        """The same restorer, sharing its weights and caches, with other settings. The glossary adds to its own."""
        changes: dict[str, Any] = {"preserve": preserve, "double_vowels": double_vowels}
        options = self.options() | {name: value for name, value in changes.items() if value is not None}
        options["glossary"] = self._corrections + self.glossary + entries_of(glossary)
        other = type(self)(self.vocab, self.name, self.learner, **options)
        other._is_trained, other._entries = True, self._entries
        return other

    @property
    def glossary(self) -> tuple[str, ...]:
        return self._glossary

    @glossary.setter
    def glossary(self, glossary: Glossary | None) -> None:
        self._glossary, self._indexed_glossary = entries_of(glossary), None

    def restore(self, text: str) -> str:
        return "".join(self.restore_stream([text]))

    def restore_stream(self, pieces: Iterable[str]) -> Iterator[str]:
        """Restore a text of any length in flat memory. The pieces may be cut anywhere."""
        return self._restoration().restore_stream(pieces)

    def review(self, texts: Sequence[str]) -> list[list[Choice]]:
        """For each text, the words that change or have another plausible spelling."""
        return self._restoration().review(texts)

    def languages(self, text: str) -> LanguageShares:
        """The shares of the text in the restorer's language, in English, and in others, which it leaves alone."""
        return self._restoration().languages(text)

    def prepare(self) -> None:
        self._entries.clear()  # Copies with other options share it.
        self._indexed_glossary = None

    def _adopt(self, learner: Speller, *, is_trained: bool = True) -> None:
        if learner is not getattr(self, "_learner", None):
            self._entries: dict[tuple[bool, bool], WordCache] = {}
            self._corrections = ()
        super()._adopt(learner, is_trained=is_trained)

    def correct(self, examples: Sequence[Example]) -> None:
        """The words are counted, and those that still come out wrong are remembered in their phrases."""
        speller, lessons = self.learner, list(self.lessons(examples))
        speller.add_counts(Corpus.read(lessons, speller.as_read))
        self.prepare()
        restore = self.with_options(preserve=True, double_vowels=False).restore
        texts = [speller.as_read(lesson.text) for lesson in lessons]
        self._corrections += tuple(entries_for(texts, lambda text: speller.as_read(restore(text)), speller.lexicon))
        self.prepare()

    def _contents(self) -> State:
        return super()._contents() | {"corrections": self._corrections}

    def _restoration(self) -> Restoration:
        speller, options = self.learner, (self.preserve, self.double_vowels)
        if (entries := self._entries.get(options)) is None:
            entries = self._entries[options] = WordCache(
                EntryMaker(speller, orthography_of(speller.language), *options)
            )
        if self._indexed_glossary is None:
            self._indexed_glossary = indexed(self._corrections + self._glossary, bool(speller.glottal_stop))
        return Restoration(speller, entries, self._indexed_glossary, *options)

    def _take_contents(self, contents: State, origin: str) -> None:
        super()._take_contents(contents, origin)
        self._corrections = tuple(contents.get("corrections", ()))
        if self._is_trained and self.learner.english:
            if not self.learner.neighbours:  # Release 0.1.0 knew none, and harmed them.
                self.learner.meet_other_languages(self.default_resources())
            self.restore("a unit takutiku")  # Builds the tables that any text needs, so that the first need not wait.

    def predict(self, docs: Sequence[Doc]) -> tuple[Batch, TokenSpellings]:
        batch = Batch(docs)
        return batch, spell_tokens(self._restoration(), batch.texts(), batch.word_array, *batch.spans())

    def set_annotations(self, docs: Sequence[Doc], predictions: tuple[Batch, TokenSpellings]) -> None:
        batch, (spellings, confidences, alternatives) = predictions
        batch.set_extensions(restored=spellings, restored_confidence=confidences, restored_alternatives=alternatives)
        (marked,) = (~np.frombuffer(bytes(map(str.isascii, spellings)), np.bool_)).nonzero()
        distinct, numbers = numbered(pick(spellings, marked))
        norms = batch.get([NORM])
        norms[marked, 0] = np.fromiter(map(docs[0].vocab.strings.add, map(spelling_of, distinct)), np.uint64)[numbers]
        batch.set([NORM], norms)

    def lessons(self, examples: Sequence[Example]) -> Iterable[MarkedText]:
        for example in examples:
            if gold := self._gold_text(example):
                yield MarkedText(gold, example.reference.user_data.get(WEIGHT, 1.0))

    def _gold_text(self, example: Example) -> str | None:
        doc = example.reference
        if not any(extension_key("restored", token.idx) in doc.user_data for token in doc):
            return None
        return orthography_of(self.vocab.lang).fold(get_doc_text(doc))

    def default_resources(self) -> Resources:
        """Any restorer can leave other languages alone by what a bundled one knows of them."""
        resources: dict[str, Any] = {} if self.vocab.lang == "en" else {"language": self.vocab.lang}
        for lang, factory in ((self.vocab.lang, MacronRestorer.factory), ("ki", GraphemeAccenter.factory)):
            if (file := bundled.FOLDER / lang / factory / "weights").is_file():
                state = weights_file.decode(file.read_bytes(), str(file))["state"]
                return resources | {key: state[key] for key in ("english", "neighbours", "homographs")}
        return resources

    def confusions(self, examples: Sequence[Example]) -> Confusions:
        """How often each gold spelling was given each predicted one, in annotated examples."""
        counts, stop = self._confusions_as_read(examples), self.learner.glottal_stop or GlottalStop()
        return Counter({(stop.written(gold), stop.written(found)): count for (gold, found), count in counts.items()})

    def _confusions_as_read(self, examples: Sequence[Example]) -> Confusions:
        pairs = [(gold, example.predicted) for example in examples if (gold := self._gold_text(example))]
        if any(text != strip_marks(text) for text in (doc.text for _, doc in pairs)):
            raise LowresError(
                f"The input to {self.name} has marks, which hands it the answers. Give it {self.gold_needed}."
            )
        # The gold may have glottal stops that this restorer has never met.
        has_stops = self.learner.glottal_stop or GlottalStop.found_in(gold for gold, _ in pairs)
        read = as_marks if has_stops else str
        return confusions((read(gold), read(get_doc_text(doc))) for gold, doc in pairs)

    def measure(self, examples: Sequence[Example]) -> dict[str, Any]:
        counts = self._confusions_as_read(examples)
        unknown, ambiguous = by_familiarity(counts, self.learner.lexicon)
        return {
            "restored_acc": accuracy(counts),
            "restored_unknown_acc": accuracy(unknown),
            "restored_ambiguous_acc": accuracy(ambiguous),
        }


class MacronRestorer(Restorer):
    factory = "macron_restorer"


class GraphemeAccenter(Restorer):
    factory = "grapheme_accenter"


def find_restorer(nlp: Language) -> Restorer:
    for _, component in nlp.pipeline:
        if isinstance(component, Restorer):
            return component
    raise LowresError(f"This pipeline restores no marks: its components are {', '.join(nlp.pipe_names) or 'none'}.")
