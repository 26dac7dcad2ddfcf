"""How the restorers treat English with Māori in it, and other languages: python -m benchmarks.mixed_text [dev]."""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence

import lxml.html

import spacy_lowres
from benchmarks.tables import table
from corpora.recipes import languages, mi
from corpora.recipes.texts import distinct, flores, markdown_lines
from corpora.sources import source, sources
from spacy_lowres.diacritics.accuracy import confusions
from spacy_lowres.diacritics.marks import WORD, spelling_of, strip_marks
from spacy_lowres.documents import SURE
from spacy_lowres.lang.orthographies import orthography_of
from spacy_lowres.pipeline.restorer import Restorer, find_restorer

_NEIGHBOURS = {
    "mi": {"Sāmoan": "smo", "Tongan": "ton", "Tahitian": "tah", "Fijian": "fij", "Hawaiian": "haw", "Swahili": "swh"}
    | {"Niuean": "niu", "Cook Islands Māori": "rar"},
    "ki": {"Swahili": "swh", "Zulu": "zul", "Kinyarwanda": "kin"},
}
#: Languages of which the restorers have seen no sample.
_STRANGERS = {"Xhosa": "xho", "Yorùbá": "yor", "French": "fra", "German": "deu"}
_IN_FLORES = ("smo", "zul", *_STRANGERS.values())


def public_prose() -> list[str]:
    """The lines of the `mi-en-*` sources, with the Māori in braces."""
    lines: list[str] = []
    for name in (name for name in sources() if name.startswith("mi-en-")):
        lines += markdown_lines(name)
        for path in source(name).paths(".html"):
            lines += (paragraph.text_content() for paragraph in lxml.html.fromstring(path.read_text("utf-8")).iter("p"))
    return mi.braced(re.sub("[{}]", "", line) for line in distinct(lines))


def mixed_counts(restorer: Restorer, lines: Sequence[str], *, as_one_text: bool = False) -> Counter[str]:
    """Macrons alone are stripped, so the marks of other languages' names stay."""
    counts: Counter[str] = Counter()
    for line in ["\n".join(lines)] if as_one_text else lines:
        pieces = re.split("[{}]", line)
        gold = [(word, number % 2) for number, piece in enumerate(pieces) for word in WORD.findall(piece)]
        typed = WORD.sub(lambda word: strip_marks(word[0]) if _has_macron(word[0]) else word[0], "".join(pieces))
        choices = {choice.start: choice for choice in restorer.review([typed])[0]}
        for (right, is_maori), word in zip(gold, WORD.finditer(typed), strict=True):
            choice = choices.get(word.start())
            is_right = spelling_of(choice.restored if choice else word[0]) == spelling_of(right)
            is_doubted = choice is not None and choice.confidence < SURE
            counts.update(words=1, doubted=is_doubted)
            if not _has_macron(right):
                counts["maori changed" if is_maori else "english changed"] += not is_right
            elif strip_marks(right).lower() != "maori":
                counts.update(macronised=1, found=is_right, missed_and_doubted=is_doubted and not is_right)
    return counts


def _has_macron(word: str) -> bool:
    return re.search("[āēīōū]", spelling_of(word)) is not None


def mixed_rows(restorer: Restorer, texts: dict[str, list[str]]) -> Iterator[list]:
    for name, lines in texts.items():
        for way in ("a line at a time", "as one text"):
            n = mixed_counts(restorer, lines, as_one_text=way == "as one text")
            yield [
                *(f"{name}, {way}", n["words"], n["macronised"], f"{n['found'] / n['macronised']:.1%}"),
                *(n["english changed"], n["maori changed"]),
                f"{n['missed_and_doubted']} of {n['macronised'] - n['found']}",
                f"{n['doubted'] / n['words']:.2%}",
            ]


def changed(restorer: Restorer, lines: Sequence[str], *, but: frozenset[str] = frozenset()) -> list[str]:
    """The share of words that change a line at a time, and as one text, apart from those that become one of `but`."""
    shares = []
    for texts in (lines, ["\n".join(lines)]):
        counts = confusions((text, restorer.restore(text)) for text in texts)
        shares.append(sum(n for (old, new), n in counts.items() if old != new and new not in but) / counts.total())
    return [f"{share:.3%}" for share in shares]


def harm_rows(name: str, restorer: Restorer) -> Iterator[list]:
    loans = frozenset(restorer.learner.lexicon.in_english)
    yield [
        name,
        "English, apart from Māori loanwords" if loans else "English",
        *changed(restorer, flores("eng"), but=loans),
    ]
    marked = list(map(orthography_of(name).fold, flores({"mi": "mri", "ki": "kik"}[name])))
    yield [name, "Its own language, marked", *changed(restorer, marked)]
    yield [name, "Its own output", *changed(restorer, [restorer.restore(strip_marks(line)) for line in marked])]
    for language, code in (_NEIGHBOURS[name] | _STRANGERS).items():
        lines = flores(code) if code in _IN_FLORES else languages.declaration(code)[1]
        yield [name, language, *changed(restorer, lines)]


def main(*, is_dev: bool) -> None:
    restorers = {name: find_restorer(spacy_lowres.load(name)) for name in _NEIGHBOURS}
    texts = {"Ours": mi.mixed_lines("dev" if is_dev else "test")}
    if not is_dev:
        texts["Public"] = public_prose()
        texts["Both"] = texts["Ours"] + texts["Public"]
    header = ["Text", "Words", "With macrons", "Found", "English changed", "Bare Māori changed", "Misses in doubt"]
    table("English with Māori in it", [*header, "All words in doubt"], mixed_rows(restorers["mi"], texts))
    if not is_dev:
        rows = (row for name, restorer in restorers.items() for row in harm_rows(name, restorer))
        table("Words changed", ["Pipeline", "Text", "A line at a time", "As one text"], rows)


if __name__ == "__main__":
    main(is_dev=sys.argv[1:] == ["dev"])
