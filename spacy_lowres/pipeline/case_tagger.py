"""`case_tagger`: grammatical case from words alone, for any language that has it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from spacy.attrs import MORPH, POS
from spacy.morphology import Morphology
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.scorer import PRFScore
from spacy.tokens import Doc, Token
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_lowres.features.sequences import pick
from spacy_lowres.pipeline.batch import Batch
from spacy_lowres.pipeline.extensions import add_token_extensions
from spacy_lowres.pipeline.scoring import CONTENT_WORDS, aligned_words, share
from spacy_lowres.pipeline.word_tagger import WordTagger
from spacy_lowres.tagging.case.analyser import FEATURES, CaseAnalyser, CaseSentence, Morphosyntax
from spacy_lowres.tagging.tagger import Tagging

INFLECTION = FEATURES[: FEATURES.index("Aspect") + 1]

add_token_extensions(case="", case_confidence=0.0)


class CaseTagger(WordTagger[CaseAnalyser]):
    """Sets `token._.case`, `token._.case_confidence`, and Case in `morph`.

    It also sets `pos_` and the other features that it predicts, on tokens where no earlier component has.
    """

    factory = "case_tagger"
    learner_type = CaseAnalyser
    gold_needed = "words with Case among their features, such as `spacy-lowres convert` makes from a CoNLL-U file"

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted({analysis.case for analysis in self._learner.analyses} - {""}))

    def lessons_by_sentence(self, batch: Batch, examples: Sequence[Example]) -> Iterable[CaseSentence | None]:
        gold = [gold_analysis(token) for token in batch.tokens()]
        has_case = any(analysis and analysis.case for analysis in gold)
        for words, analyses, weight in zip(
            batch.sentences(batch.words), batch.sentences(gold), batch.sentence_weights(), strict=True
        ):
            # Where case alone is marked, a word without it has none; elsewhere a bare word is one left unlabelled.
            if any(analyses) and not any(analysis and analysis.pos for analysis in analyses):
                analyses = [analysis or Morphosyntax() for analysis in analyses]
            yield CaseSentence(tuple(words), tuple(analyses), weight) if any(analyses) and has_case else None

    def label_attributes(self, vocab: Vocab) -> list[tuple[int, ...]]:
        return [
            (POS_IDS[analysis.pos], vocab.morphology.add(analysis.features())) for analysis in self._learner.analyses
        ]

    def predict(self, docs: Sequence[Doc]) -> tuple[Batch, Tagging]:
        batch = Batch(docs)
        given = map(gold_analysis, batch.tokens())
        return batch, self.learner.predict(batch.words, batch.lengths, given, **self.offsets(batch))

    def set_annotations(self, docs: Sequence[Doc], predictions: tuple[Batch, Tagging]) -> None:
        (batch, tagging), vocab = predictions, docs[0].vocab
        cases = pick([analysis.case for analysis in self.learner.analyses], tagging.labels)
        present = batch.get([POS, MORPH])
        rows = np.where(present, present, self.attributes(vocab).take(tagging.labels, axis=0))
        if analysed := present[:, 1].nonzero()[0].tolist():
            pairs = [(int(present[place, 1]), cases[place]) for place in analysed]
            changed = {pair: _with_case(vocab, *pair) for pair in set(pairs)}
            rows[analysed, 1] = np.array([changed[pair] for pair in pairs], np.uint64)
        batch.set([POS, MORPH], rows)
        batch.set_extensions(case=cases, case_confidence=tagging.confidences.tolist())

    def measure(self, examples: Sequence[Example]) -> dict[str, Any]:
        pairs = [(gold, found) for gold, found in aligned_words(examples) if gold.pos or gold.has_morph()]
        cases = [(",".join(gold.morph.get("Case", [])), "" if found is None else found._.case) for gold, found in pairs]
        inflections = (
            found is not None and all(gold.morph.get(name, []) == found.morph.get(name, []) for name in INFLECTION)
            for gold, found in pairs
            if gold.pos_ in CONTENT_WORDS
        )
        return case_scores(cases) | {"inflection_acc": share(inflections)}


def _with_case(vocab: Vocab, morph: int, case: str) -> int:
    features = {**Morphology.feats_to_dict(vocab.strings[morph]), "Case": case}
    return vocab.morphology.add({name: value for name, value in features.items() if value})


def case_scores(pairs: Sequence[tuple[str, str]]) -> dict[str, Any]:
    """From gold and found cases: accuracy over the words that have one, and each case's precision, recall and F."""
    accuracy = share(gold == found for gold, found in pairs if gold)
    by_case: dict[str, PRFScore] = defaultdict(PRFScore)
    for gold, found in pairs:
        by_case[gold].tp += gold == found
        by_case[gold].fn += gold != found
        by_case[found].fp += gold != found
    per_type = {case: score.to_dict() for case, score in sorted(by_case.items()) if case}
    return {"case_acc": accuracy, "case_per_type": None if accuracy is None else per_type}


def gold_analysis(token: Token) -> Morphosyntax | None:
    if not (token.pos or token.has_morph()):
        return None
    features = token.morph.to_dict()
    return Morphosyntax(token.pos_, *(features.get(name, "") for name in FEATURES))
