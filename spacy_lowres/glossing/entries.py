"""A word of the corpus with one of its analyses, cut into the pieces that spell its morphemes."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple
from unicodedata import normalize

from spacy_lowres.glossing import leipzig
from spacy_lowres.glossing.leipzig import Glossed
from spacy_lowres.morphology.alignment import align, fold

PREFIX, STEM, SUFFIX, INFIX = "prefix", "stem", "suffix", "infix"
_PUNCTUATION = '.,;:!?…"“”„«»()[]'


class Morpheme(NamedTuple):
    form: str
    #: Empty in a corpus that has no glosses.
    gloss: str
    side: str
    #: On the side of the stem. An infix has its own, as in `leipzig`.
    joint: str = ""


Morphemes = tuple[Morpheme, ...]


class Chunk(NamedTuple):
    """A piece of a word, and the morphemes that it stands for. The last piece may be empty."""

    piece: str
    morphemes: Morphemes


Chunks = tuple[Chunk, ...]


class Entry(NamedTuple):
    """A word, as `form_of` gives it, with one of its analyses."""

    form: str
    morphemes: Morphemes
    chunks: Chunks

    def to_line(self) -> str:
        """As JSON. The chunks take the morphemes in turn, but for infixes."""
        sizes = [(chunk.piece, len(chunk.morphemes)) for chunk in self.chunks]
        return json.dumps([self.form, self.morphemes, sizes], ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def from_line(cls, line: str) -> "Entry":
        form, fields, sizes = json.loads(line)
        morphemes = tuple(map(Morpheme._make, fields))
        hosts = (morpheme for morpheme in morphemes if morpheme.side != INFIX)
        return cls(form, morphemes, tuple(Chunk(piece, tuple(islice(hosts, size))) for piece, size in sizes))


@lru_cache(maxsize=50_000)
def form_of(word: str) -> str:
    """Composed, in lower case, and without any punctuation that clings to it."""
    return normalize("NFC", fold(word.strip(_PUNCTUATION) or word))


def morphemes_of(glossed: Glossed, stem: int) -> Morphemes:
    forms, glosses, joints = glossed
    hosts = [place for place, joint in enumerate(joints) if not leipzig.is_infix(joint)]
    stem = stem if stem in hosts else leipzig.host_of(stem, joints)
    following = dict(pairwise(hosts))

    def side_and_joint(place: int) -> tuple[str, str]:
        if place not in hosts:
            return INFIX, joints[place]
        if place == stem:
            return STEM, ""
        return (PREFIX, joints[following[place]]) if place < stem else (SUFFIX, joints[place])

    return tuple(Morpheme(forms[at], glosses[at] if glosses else "", *side_and_joint(at)) for at in range(len(forms)))


def glossed_of(morphemes: Morphemes) -> Glossed:
    """The reverse of `morphemes_of`."""
    joints, before = [], None
    for morpheme in morphemes:
        if morpheme.side == INFIX:
            joints.append(morpheme.joint)
            continue
        own = morpheme.joint if morpheme.side == SUFFIX else ""
        joints.append("" if before is None else own or (before.joint if before.side == PREFIX else "") or "-")
        before = morpheme
    forms, glosses, *_ = zip(*morphemes, strict=True)
    return Glossed(forms, glosses if any(glosses) else (), tuple(joints))


def chunks_of(form: str, morphemes: Morphemes) -> Chunks:
    """Infixes are taken out of the word first, and have no piece."""
    for infix in (morpheme.form for morpheme in morphemes if morpheme.side == INFIX):
        form = form[0] + form[1:].replace(infix, "", 1)
    hosts = [morpheme for morpheme in morphemes if morpheme.side != INFIX]
    pieces = align(form, tuple("" if host.form in leipzig.ZEROS else host.form for host in hosts))
    chunks: list[Chunk] = []
    silent: Morphemes = ()
    for piece, host in zip(pieces, hosts, strict=True):
        # A morpheme without a piece joins the next affix if it can, so that stems stay free to take any others.
        if silent and chunks and host.side == STEM:
            chunks[-1], silent = Chunk(chunks[-1].piece, chunks[-1].morphemes + silent), ()
        silent += (host,)
        if piece:
            chunks.append(Chunk(piece, silent))
            silent = ()
    return (*chunks, Chunk("", silent)) if silent else tuple(chunks)


def flattened(chunks: Sequence[Chunk]) -> Iterator[Morpheme]:
    return (morpheme for chunk in chunks for morpheme in chunk.morphemes)
