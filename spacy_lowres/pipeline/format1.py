"""Reads what release 0.1.0 saved.

Its keys are one-way, so they cannot be converted. `format1.json` has each learner's templates as they then were, with
the formula and slot number of each. Neither file may follow later changes to the learners' own templates.
"""

import json
from collections import Counter
from collections.abc import Callable
from functools import reduce
from operator import getitem
from pathlib import Path

import numpy as np

from spacy_lowres.diacritics.names import Names
from spacy_lowres.diacritics.proposer import evidence_atoms
from spacy_lowres.learn.saved import State
from spacy_lowres.morphology.parses import Parse
from spacy_lowres.morphology.splitter import roles_of
from spacy_lowres.tagging.eagles.tagset import TAGS, parse

_TEMPLATES = json.loads(Path(__file__).with_suffix(".json").read_bytes())


def upgraded(contents: State, learner: type) -> State:
    """A user's subclass of one of our learners saved its own name, and the state of ours."""
    saved_by, state = contents["learner"], contents["state"]
    ancestors = [kind.__name__ for kind in learner.__mro__] if learner.__name__ == saved_by else []
    name = next((name for name in ancestors if name in _TEMPLATES or name in _REARRANGED), saved_by)
    if state is not None:
        if "marked_letters" in state:
            state.update(neighbours={}, homographs={}, names=Names().to_state(), judges_loans=False)
        _REARRANGED.get(name, lambda _: None)(state)
        for path, templates in _TEMPLATES.get(name, {}).items():
            if network := reduce(getitem, path.split("."), state):
                network.setdefault("templates", templates)
    return {"learner": f"spacy_lowres.{saved_by}.v1", "state": state}


def _speller(state: State) -> None:
    atoms = evidence_atoms(*state["lexicon"]["weights"])
    evidence = [f"{atom} as column/{slot}/0/0" for slot, atom in enumerate(atoms)]
    context = _TEMPLATES["with agreement" if state["agreement"] else "without agreement"]
    state["ranker"] = {"table": state["ranker"], "templates": evidence + context}
    state.update(caution=0.0, usage={"keys": np.zeros(0, np.uint32), "values": np.zeros(0, np.uint8)})


def _suffix_tagger(state: State) -> None:
    old = state["profiles"]
    old["profiles"] = {"keys": old["words"], "values": old["profiles"]}
    old["stem_classes"] = {"keys": old["stems"], "values": old["stem_classes"]}


def _eagles_tagger(state: State) -> None:
    state.update(state["slots"], labels=[(tag, parse(tag).pos) for tag in TAGS])


def _clause_tagger(state: State) -> None:
    old = state["lexicon"]
    state.update(
        lexicon={"known": {"keys": old["keys"], "values": old["kinds"][old["places"]]}}, sure=0.995, widest_gap=7
    )


def _segmenter(state: State) -> None:
    """The splitter's labels were not saved. They were the 20 commonest roles, in order of meeting in eight folds."""
    old = state["parser"]
    roles = [roles_of(Parse.from_line(line)) for line in old["parses"].split("\n") if line]
    common = dict(Counter(role for some in roles for role in some).most_common(20))
    met = (role if role in common else ("", role[1]) for fold in range(8) for some in roles[fold::8] for role in some)
    old["splitter"] = {"crf": old["splitter"], "roles": list(dict.fromkeys(met))}
    old["rewriter"] = {"crf": old["rewriter"], "edits": old["edits"] or [("", "", "", "")]}
    old["lexicon"] = {"tables": old["lexicon"]}


def _window_classifier(state: State) -> None:
    state.update(model=state["classifier"], analyses=[("", case) for case in ("", *state["cases"])])


_REARRANGED: dict[str, Callable[[State], object]] = {
    "ContextSpeller": _speller,
    "SuffixTagger": _suffix_tagger,
    "EaglesTagger": _eagles_tagger,
    "ClauseTagger": _clause_tagger,
    "EditSegmenter": _segmenter,
    "WindowClassifier": _window_classifier,
    "MaxentSegmenter": lambda state: state.update(labeler=state["labeler"] or {"crf": None, "has_history": True}),
}
