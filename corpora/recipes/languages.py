"""What tells a restorer's language from others: English words, samples of the neighbours, and mixed text."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import lxml.html

from corpora.recipes.texts import csv_rows, distinct, markdown_lines, own_lines, own_list, words_in
from corpora.sources import CORPORA, source
from spacy_lowres.diacritics.marks import WORD, strip_marks
from spacy_lowres.lang.orthographies import orthography_of

SOURCES = ("mi-legislation", "ki-biblica", "ki-agriculture", "udhr")
NEIGHBOURS = (
    *("smo", "ton", "tah", "rar", "haw", "niu", "fij"),
    *("swh", "kin", "lug", "sna", "zul"),
    *("fin", "ind", "ita", "spa", "tgl"),
)
# A listed word counts as a fairly common one, since the texts are narrow and the list is not.
_LISTED_COUNT = 12
# For the same reason, our everyday sentences count for more than the declaration's.
_WRITTEN_WEIGHT = 2
_SPLICED_LINES = 5000
_CLAUSE_END, _SENTENCE_END = re.compile(r"[.,;:?!“”\"()]"), re.compile(r"[.?!]")
_ENGLISH = re.compile(r"(?i)\b(?:the|and|of|is|for|that|you|it|in)\b")
_OPENING = re.compile(r"(?:^|\. )\{?\w")
_PLAIN = re.compile(r"[^\W\d][\w ,'-]*")
# English words that a Māori particle shares its letters with, each with what comes before and after it.
_PARTICLES = [
    re.compile(rf"(?i)((?:\S+ ){{0,5}})\b({word})(,? \w+|$)((?: \w+){{0,5}})")
    for word in ("to", "to", "no", "a", "me", "he", "i|take", "no(?=,)|he(?=,|$)")
]


def declaration(language: str) -> tuple[list[str], list[str]]:
    """The lines of the Universal Declaration of Human Rights to learn from, and its last third, which is a test."""
    body = lxml.html.fromstring(source("udhr").text(f"/{language}.html")).body
    lines = distinct(body.text_content().splitlines())
    return lines[: len(lines) * 2 // 3], lines[len(lines) * 2 // 3 :]


def neighbour_counts() -> dict[str, dict[str, int]]:
    """Māori and Gĩkũyũ are among them, for each other's sake: a restorer ignores a sample of its own language."""
    samples = {language: declaration(language)[0] for language in NEIGHBOURS}
    for path in sorted((CORPORA / "written" / "neighbours").glob("*.txt")):
        samples[path.stem] += own_lines(f"written/neighbours/{path.stem}") * _WRITTEN_WEIGHT
    samples |= {"mri": own_lines("written/mi"), "kik": own_lines("written/ki")}
    return {language: dict(words_in(map(strip_marks, lines))) for language, lines in samples.items()}


def english_lines() -> list[str]:
    tables = [*source("ki-biblica").paths("_aligned"), *source("ki-agriculture").paths()]
    return [
        *(row["English"] or "" for path in tables for row in csv_rows(path)),
        *distinct(markdown_lines("mi-legislation")),
    ]


def english_counts() -> dict[str, float]:
    is_maori_shaped = orthography_of("mi").allows
    listed = words_in(own_list("en"))
    # The Acts are full of Māori words and the Bible of Māori-shaped names: such a word is English only if listed.
    counts = Counter({w: n for w, n in words_in(english_lines()).items() if w in listed or not is_maori_shaped(w)})
    counts.update(dict.fromkeys(listed, _LISTED_COUNT))
    return {word: count for word, count in sorted(counts.items()) if word.isascii() and count > 1}


def spliced(own: Sequence[str], loans: Sequence[str]) -> Iterator[str]:
    """Mixed lines with the language's own words in braces, made from its text, from English, and from `loans`."""
    pick = random.Random(0).choice
    is_maori_shaped, listed = orthography_of("mi").allows, words_in(own_list("en"))
    look_alikes = [word for word in own_list("en") if is_maori_shaped(word.lower()) and len(word) > 2]
    english = [
        sentence
        for sentence in _parts(filter(str.isascii, english_lines()), _SENTENCE_END, 25)
        if all(word in listed or not is_maori_shaped(word) for word in WORD.findall(sentence.lower()))
    ]
    hosts = _parts(english, _CLAUSE_END, 12)
    by_particle = [[match.groups() for match in map(pattern.search, english) if match] for pattern in _PARTICLES]
    # The sources have English of their own here and there, and a loan that English has too would teach nothing sure.
    own = [line for line in own if not _ENGLISH.search(line)]
    clauses = [f"{{{clause}}}" for clause in _parts(own, _CLAUSE_END, 12)]
    sentences = [f"{{{sentence}}}." for sentence in _parts(own, _SENTENCE_END, 25)]
    loans = [f"{{{loan}}}" for loan in loans if strip_marks(loan).lower() not in listed and len(loan) > 2]
    common_nouns = [loan for loan in loans if loan.islower()]
    terms = [word for word in own_list("en") if len(word) > 4]

    def with_english(_: re.Match) -> str:
        """For a space in the language's own text, which now and then takes a name or a term."""
        return pick([" "] * 14 + [f"}} {pick(terms)} {{", f"}} {pick(terms).title()} {pick(terms).title()} {{"])

    for _ in range(_SPLICED_LINES):
        clause, host = pick(clauses), pick(hosts)
        before, particle, following, after = pick(pick(by_particle))
        # English "no" seldom comes before a name, where Māori nō mostly does.
        nouns = common_nouns if particle.lower() == "no" else loans
        # Loans take the place of longer words, and leave the English particles around them.
        swaps = [pick([word, word, pick(loans), pick(look_alikes)]) for word in host.split()]
        lines = [
            clause + pick(["", ".", "?"]),
            f"{pick(sentences)} {pick(sentences)}",
            f"{pick(english)}. {pick(['', before])} {particle}{following} {pick([after, pick(nouns), ''])}",
            " ".join(swap if len(word) > 4 else word for word, swap in zip(host.split(), swaps, strict=True)),
            f"{pick([before, before, pick(loans), ''])} {particle} {pick(nouns)} {pick([after, ''])}",
            pick(
                [
                    f"{clause}, {host}.",
                    f"{host}{pick([',', ':', '', ' -'])} {clause}.",
                    f'{host} "{clause}" {pick(hosts)}.',
                ]
            ),
            re.sub(" ", with_english, pick(sentences)),
        ]
        yield from (_OPENING.sub(lambda start: start[0].upper(), " ".join(line.split())) for line in lines)


def _parts(lines: Iterable[str], end: re.Pattern, most_words: int) -> list[str]:
    parts = dict.fromkeys(part.strip() for line in lines for part in end.split(line))
    return [part for part in parts if 2 <= len(part.split()) <= most_words and _PLAIN.fullmatch(part)]


def resources(mixed: Iterable[str]) -> dict[str, Any]:
    return {"english": english_counts(), "neighbours": neighbour_counts(), "mixed": list(mixed)}
