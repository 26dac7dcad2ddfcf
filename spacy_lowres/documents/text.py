"""Files that are text, with or without markup. A run's place is its start and end in the source."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from functools import cached_property
from io import BytesIO
from typing import IO, ClassVar

from spacy_lowres.decoding import BYTE_ORDER_MARK, guess_note, marked_encoding
from spacy_lowres.documents import streams
from spacy_lowres.documents.document import Document, Options
from spacy_lowres.documents.kinds import MEGABYTE, SIGNED, ZIP, Kind, check_size
from spacy_lowres.documents.markup import ANY_LANGUAGE
from spacy_lowres.documents.review import Choices, Finding, Restorer, Word, edits, words
from spacy_lowres.documents.runs import Edit, Run, spliced, text_of
from spacy_lowres.errors import LowresError

_LINE_END = re.compile(r"\r\n?|\n")


class TextDocument(Document):
    """Held whole in memory."""

    limit: ClassVar[int]
    encoding: str

    def __init__(self, start: bytes, rest: IO[bytes], kind: Kind, name: str, options: Options) -> None:
        super().__init__(kind, name, options)
        if start.startswith(b"-----BEGIN PGP SIGNED MESSAGE"):
            raise LowresError(SIGNED)
        if start.startswith(ZIP):
            raise LowresError(f"this is an Office file or another zip archive, so its type is not {kind.value}.")
        self._open(start, rest)

    def _open(self, start: bytes, rest: IO[bytes]) -> None:
        self._data = start + rest.read(self.limit)
        check_size(len(self._data), self.limit, "the file")
        whole = BytesIO(self._data)
        start = whole.read(streams.BLOCK)
        declared = None if marked_encoding(start) or self.options.encoding else self._declared_encoding()
        # A file is often saved as UTF-8 with its old declaration left in.
        if declared and not self._data.isascii() and streams.detect(start, whole) == "utf-8":
            declared = None
        self._decode(start, whole, declared)

    def _decode(self, start: bytes, rest: IO[bytes], declared: str | None = None) -> None:
        named = self.options.encoding or declared
        self._pieces, self.encoding = streams.read(start, rest, named)
        self._mark = BYTE_ORDER_MARK if marked_encoding(start) == self.encoding else ""
        self.is_guessed = not named
        self._note(guess_note(self.encoding) if self.is_guessed else None)

    def _declared_encoding(self) -> str | None:
        """The one that the program which this kind of file is for would read `_data` in, unless that is UTF-8."""
        return None

    def prose(self) -> str:
        """Its text without the markup."""
        return text_of(self._runs_in(ANY_LANGUAGE)).strip()

    def _runs(self, restorer: Restorer) -> Iterable[Run]:
        return self._runs_in(restorer.vocab.lang)

    @abstractmethod
    def _runs_in(self, language: str) -> Iterable[Run]:
        """The prose that is not marked as being in another."""

    @cached_property
    def source(self) -> str:
        return "".join(self._pieces).removeprefix(self._mark)

    @cached_property
    def _lines(self) -> "_Lines":
        return _Lines(self.source)

    def _position(self, word: Word) -> tuple[int, int]:
        return self._lines.position(_span(word.edits[0])[0])

    def _restored(self, restorer: Restorer, choices: Choices | None) -> str:
        changes = edits(self._runs(restorer), restorer, choices)
        return spliced(self.source, ((*_span(edit), edit.text) for edit in changes))

    def _write(self, target: IO[bytes], restorer: Restorer, choices: Choices | None) -> str:
        text, encoding = self._restored(restorer, choices), self.encoding
        if text == self.source:
            target.write(self._data)
        elif self._can_stay_in_its_encoding(text):
            target.write((self._mark + text).encode(encoding))
        else:
            text, encoding = self._as_unicode(text)
            target.write(text.encode(encoding))
        return encoding

    def _can_stay_in_its_encoding(self, text: str) -> bool:
        return streams.holds(self.encoding, text)

    def _as_unicode(self, text: str) -> tuple[str, str]:
        """The text and an encoding, such that the program which this kind of file is for reads the one in the other."""
        return text, streams.MARKED_UTF_8


class PlainText(TextDocument):
    """Streamed, unless it is reviewed or has a user's choices."""

    limit = 200 * MEGABYTE

    def _open(self, start: bytes, rest: IO[bytes]) -> None:
        self._decode(start, rest)

    def _runs_in(self, language: str) -> Iterable[Run]:
        self._pieces = self._within_limit(self._pieces)
        return [Run(self.source, (0, len(self.source)))]

    def _within_limit(self, pieces: Iterator[str]) -> Iterator[str]:
        size = 0
        for piece in pieces:
            check_size(size := size + len(piece), self.limit, "for a review, the text")
            yield piece

    def _write(self, target: IO[bytes], restorer: Restorer, choices: Choices | None) -> str:
        restored = [self._mark, self._restored(restorer, choices)] if choices else restorer.restore_stream(self._pieces)
        return streams.write(restored, target, self.encoding)


def review_text(text: str, restorer: Restorer) -> Iterator[Finding]:
    """The review of a plain string, in which a finding's id is its offset."""
    lines = _Lines(text)
    for word in words([Run(text, (0, len(text)))], restorer):
        yield word.finding(*lines.position(word.id))


class _Lines:
    def __init__(self, text: str) -> None:
        self._text, self._number, self._start, self._counted = text, 1, 0, 0

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset that is beyond the one before."""
        for end in _LINE_END.finditer(self._text, self._counted, offset):
            self._number, self._start = self._number + 1, end.end()
        self._counted = offset
        return self._number, offset - self._start + 1


def _span(edit: Edit) -> tuple[int, int]:
    """A run that is written longer than it reads is one character, such as `&auml;`."""
    start, end = edit.run.place
    return (start + edit.start, start + edit.end) if end - start == len(edit.run.text) else (start, end)
