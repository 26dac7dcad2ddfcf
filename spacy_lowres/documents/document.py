"""What can be done with a file of any kind."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import IO, ClassVar, NamedTuple

from spacy_lowres.documents.kinds import Kind
from spacy_lowres.documents.review import Choices, Finding, Restorer, Word, words
from spacy_lowres.documents.runs import Run
from spacy_lowres.documents.streams import MARKED_UTF_8
from spacy_lowres.errors import LowresError

_OPENING = 5000


@dataclass(frozen=True, kw_only=True)
class Options:
    """What is left out is worked out from the file."""

    kind: Kind | None = None
    encoding: str | None = None
    #: The only columns of a table or sheet to restore.
    columns: Sequence[str] = ()
    #: Write a Word or OpenDocument text's changes as revisions, and its doubts as comments.
    track_changes: bool = False
    #: For each Markdown file that is restored along with this one, by name, its `renamed_anchors`.
    #: None leaves every link as it is, for a site that drops the marks from its anchors.
    anchors: Mapping[str, Mapping[str, str]] | None = field(default_factory=dict)


class Outcome(NamedTuple):
    kind: Kind
    #: How the file was read and how it was written. Office files have no encoding to choose.
    encoding: str | None = None
    output_encoding: str | None = None
    notes: tuple[str, ...] = ()

    @property
    def recoding(self) -> str | None:
        """What to tell the user if the encoding has changed."""
        if self.output_encoding == self.encoding:
            return None
        written = "UTF-8 with a byte-order mark" if self.output_encoding == MARKED_UTF_8 else self.output_encoding
        return f"was read as {self.encoding}, and is written as {written} so that its marks show."

    @property
    def notes_on_file(self) -> list[str]:
        """For a user who gets the result as a file, in its own encoding."""
        return list(filter(None, [*self.notes, self.recoding]))


class Document(ABC):
    """A file that has been opened for one review, or for restoring once."""

    has_columns: ClassVar[bool] = False
    tracks_changes: ClassVar[bool] = False

    def __init__(self, kind: Kind, name: str, options: Options) -> None:
        if options.columns and not self.has_columns:
            raise LowresError(f"columns were named, but this is read as {kind.value}. If it is a table, give its type.")
        if options.track_changes and not self.tracks_changes:
            raise LowresError(f"changes can be tracked in docx and odt files, but this is read as {kind.value}.")
        self.kind, self.name, self.options = kind, name, options
        self.encoding: str | None = None
        #: What its user should be told. Reviewing and restoring may add to it.
        self.notes: list[str] = []
        #: The start of its prose, once it has been reviewed.
        self.opening = ""

    def headers(self) -> list[str]:
        """The names of its columns."""
        return []

    def renamed_anchors(self, restorer: Restorer, choices: Choices | None = None) -> dict[str, str]:
        """For Markdown: the new anchor of each heading that would change, by its old one."""
        return {}

    def review(self, restorer: Restorer) -> Iterator[Finding]:
        """Each word that would change or is in doubt, in the order of the file."""
        for word in self._words(restorer):
            yield word.finding(*self._position(word))

    def restore(self, target: IO[bytes], restorer: Restorer, choices: Choices | None = None) -> Outcome:
        """Write the restored file, with the spellings that a user chose. With no change, the bytes are the same."""
        output_encoding = self._write(target, restorer, choices)
        return Outcome(self.kind, self.encoding, output_encoding, tuple(self.notes))

    def _words(self, restorer: Restorer, choices: Choices | None = None) -> Iterator[Word]:
        return words(self._keeping_the_opening(iter(self._runs(restorer))), restorer, choices)

    def _keeping_the_opening(self, runs: Iterator[Run]) -> Iterator[Run]:
        for run in runs:
            self.opening += run.text[: _OPENING - len(self.opening)]
            yield run
            if len(self.opening) == _OPENING:
                break
        yield from runs

    def _note(self, note: str | None) -> None:
        if note and note not in self.notes:
            self.notes.append(note)

    @abstractmethod
    def _runs(self, restorer: Restorer) -> Iterable[Run]:
        """The prose that this restorer may change."""

    @abstractmethod
    def _position(self, word: Word) -> tuple[int, int]:
        """The line and column of each word in turn."""

    @abstractmethod
    def _write(self, target: IO[bytes], restorer: Restorer, choices: Choices | None) -> str | None:
        """Returns the encoding that it wrote in."""
