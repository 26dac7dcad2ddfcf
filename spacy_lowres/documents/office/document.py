"""What Office files have in common. A run's place is an element, and "text" or "tail"."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby
from typing import IO

from lxml.etree import _Element

from spacy_lowres.documents.document import Document, Options
from spacy_lowres.documents.kinds import SIGNED, Kind
from spacy_lowres.documents.office.package import Package
from spacy_lowres.documents.office.revisions import Reviser
from spacy_lowres.documents.review import Choices, Finding, Restorer, Word, edits
from spacy_lowres.documents.runs import GAP, NEW_PARAGRAPH, Edit, Paragraph, Run, shared_out, spliced, text_of
from spacy_lowres.errors import LowresError


class OfficeDocument(Document):
    def __init__(self, package: Package, kind: Kind, name: str, options: Options) -> None:
        super().__init__(kind, name, options)
        self.package = package

    @abstractmethod
    def paragraphs(self) -> Iterator[tuple[str, Paragraph]]:
        """Each with the name of the part that it is in."""

    def lines(self) -> Iterator[str]:
        """What a reader sees, a paragraph to a line."""
        for _, paragraph in self.paragraphs():
            yield text_of(paragraph).replace("\n", " ") + "\n"

    def rows(self) -> Iterator[str]:
        """The same, but with each row of a table as one line of tab-separated cells. It cannot be restored after."""
        return self.lines()

    def review(self, restorer: Restorer) -> Iterator[Finding]:
        """Nobody should settle a file's doubts, only to learn that it cannot be saved."""
        self._note(SIGNED if self.package.is_signed else None)
        return super().review(restorer)

    def follow_changes(self) -> None:
        """Once the paragraphs have been restored, bring whatever repeats their text into line."""

    def _reviser(self) -> Reviser:
        raise NotImplementedError

    def _runs(self, restorer: Restorer) -> Iterator[Run]:
        if foreign := set(self._in_other_language(restorer.vocab.lang)):
            self._note("has text that is left alone, as it is marked with another language.")
        for part, paragraph in self.paragraphs():
            yield Run(NEW_PARAGRAPH.text, part=part)
            yield from (
                (GAP if run.place and run.place[0] in foreign else run for run in paragraph) if foreign else paragraph
            )

    def _in_other_language(self, language: str) -> Iterable[_Element]:
        """The elements whose text their author has marked so."""
        return ()

    def _position(self, word: Word) -> tuple[int, int]:
        return word.paragraph, word.column

    def _write(self, target: IO[bytes], restorer: Restorer, choices: Choices | None) -> None:
        if self.package.is_signed:
            raise LowresError(SIGNED)
        if self.options.track_changes:
            reviser = self._reviser()
            has_changed = reviser.revise(self._words(restorer, choices))
            self._note(reviser.note())
        elif has_changed := put(edits(self._runs(restorer), restorer, choices)):
            self.follow_changes()
        if has_changed:
            self.package.save(target)
        else:
            self.package.copy(target)


def put(changes: Iterable[Edit]) -> bool:
    """Make these edits, which are in order. Returns whether any changed anything."""
    has_changed = False
    for run, own in groupby((edit for edit in changes if edit.text != edit.old), key=lambda edit: edit.run):
        element, slot = run.place
        setattr(element, slot, spliced(run.text, (edit[1:] for edit in own)))
        has_changed = True
    return has_changed


def as_read(paragraph: Paragraph) -> str:
    return "".join(run.text for run in paragraph)


def as_it_is_now(paragraph: Paragraph) -> str:
    return "".join(getattr(*run.place) or "" if run.place else run.text for run in paragraph)


def retype(paragraph: Paragraph, text: str) -> None:
    """Give a paragraph another spelling of its text, with each letter in the run that it was in."""
    runs = zip(accumulate((len(run.text) for run in paragraph), initial=0), paragraph, strict=False)
    put(edit for edit in shared_out(runs, 0, as_read(paragraph), text) if edit.run.place)


def row_of(cells: Iterable[Paragraph]) -> str:
    return "\t".join(" ".join(text_of(cell).split()) for cell in cells).rstrip("\t")


def own_text(element: _Element) -> Paragraph:
    return [Run(element.text or "", (element, "text"))]


def name_of(element: _Element) -> str:
    """Without its namespace."""
    return str(element.tag).rpartition("}")[2]
