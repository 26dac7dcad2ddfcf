"""Records what release 0.1.0 gives. Run it with that release installed, never with later code."""

import json
import shutil
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import spacy
from spacy.tokens import Doc

import spacy_lowres

HERE = Path(__file__).parent
RELEASE = "c171843"
BUNDLED = ("mi", "ki", "zu", "xh", "nr", "ss", "mr", "el")
#: Small pipelines, each taught by the bundled one for its language: their components, learners and settings.
SMALL = {
    "chain": ("mr", {"lowres_tagger": ("ChainTagger", {})}),
    "segmenter_then_tagger": (
        "zu",
        {"morpheme_segmenter": ("EditSegmenter", {}), "lowres_tagger": ("MorphemeTagger", {})},
    ),
    "cocks_unchanged": ("mi", {"macron_restorer": ("PlainSpeller", {})}),
    "cocks_words": ("mi", {"macron_restorer": ("WordBayes", {})}),
    "cocks_letters": ("mi", {"macron_restorer": ("LetterBayes", {})}),
    "wagacha": ("ki", {"grapheme_accenter": ("MemorySpeller", {})}),
    "koleva": (
        "zu",
        {
            "morpheme_segmenter": ("MaxentSegmenter", {}),
            "lowres_tagger": ("MaxentTagger", {"features": "Foxtrot-Donnie"}),
        },
    ),
    "koleva_alfa": ("zu", {"lowres_tagger": ("MaxentTagger", {"features": "Alfa"})}),
    "singh": ("mr", {"lowres_tagger": ("MarkovTagger", {})}),
    "koursoumis": ("el", {"case_tagger": ("WindowClassifier", {"classifier": "stacking"})}),
}
#: What each component sets on a token, and on `token._`.
RESULTS = {
    "macron_restorer": ((), ("restored", "restored_confidence")),
    "grapheme_accenter": ((), ("restored", "restored_confidence")),
    "eagles_tagger": (("tag_",), ("tag_confidence",)),
    "morpheme_segmenter": (("lemma_",), ("morphemes", "canonical_morphemes", "canonical_labels")),
    "lowres_tagger": (("tag_", "pos_"), ("tag_confidence",)),
    "case_tagger": (("pos_", "morph"), ("case_confidence",)),
}


def text_for(lang):
    """Our own sentences. A tagger or segmenter also gets them with words made of two halves, which it cannot know."""
    text = (HERE / "texts" / f"{lang}.txt").read_text("utf-8")
    if lang in ("mi", "ki"):
        return text
    words, draw = text.split(), Random(0).random
    endings = [words[int(draw() * len(words))][-4:] for _ in words]
    return text + " ".join(word[:-3] + end if len(word) > 6 else word for word, end in zip(words, endings, strict=True))


def results(nlp, doc):
    """A row for each word."""
    wanted = [RESULTS[factory] for factory in nlp.pipe_factories.values() if factory in RESULTS]
    rows = []
    for token in nlp(doc):
        row = [token.text]
        for attributes, extensions in wanted:
            row += [*(str(getattr(token, name)) for name in attributes), *map(token._.get, extensions)]
        rows.append([" ".join(v) if isinstance(v, tuple) else round(v, 4) if isinstance(v, float) else v for v in row])
    return rows


def small_input(name, nlp, teacher):
    """Koursoumis's classifier reads what an earlier component has set."""
    text = text_for(SMALL[name][0])
    return Doc(nlp.vocab).from_bytes(teacher(text).to_bytes()) if name == "koursoumis" else text


def _trained(name, teacher):
    from spacy_lowres.training import custom
    from spacy_lowres.training.marked_text import marked_docs

    lang, components = SMALL[name]
    nlp = custom.blank(lang)
    nlp.add_pipe("lowres_sentencizer")
    for factory, (learner, settings) in components.items():
        nlp.add_pipe(factory, config={"learner": {"@misc": f"spacy_lowres.{learner}.v1", **settings}})
    docs = list(teacher.pipe(text_for(lang).splitlines()[:7]))
    custom.fit(nlp, marked_docs(nlp, [doc._.restored_text for doc in docs]) if lang in ("mi", "ki") else docs)
    return nlp


def _write(name, rows):
    lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    (HERE / "results" / f"{name}.json").write_text(f"[\n{lines}\n]\n", "utf-8")


if __name__ == "__main__":
    if "features" in (path.name for path in Path(spacy_lowres.__file__).parent.iterdir()):
        sys.exit(f"Install commit {RELEASE} first.")
    teachers = {lang: spacy_lowres.load(lang) for lang in BUNDLED}
    for lang, nlp in teachers.items():
        _write(lang, results(nlp, text_for(lang)))
    with TemporaryDirectory() as folder:
        for name, (lang, _) in SMALL.items():
            _trained(name, teachers[lang]).to_disk(Path(folder, name))
            nlp = spacy.load(Path(folder, name))
            _write(name, results(nlp, small_input(name, nlp, teachers[lang])))
        shutil.make_archive(str(HERE / "pipelines"), "zip", folder)
