"""SubRip and WebVTT subtitles."""

import re
from collections.abc import Iterator

from spacy_lowres.documents.kinds import MEGABYTE, Kind
from spacy_lowres.documents.markup import REFERENCE, is_other_language, text_runs
from spacy_lowres.documents.runs import GAP, Run
from spacy_lowres.documents.text import TextDocument

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_CUE_WITH_IDENTIFIER = re.compile(r"[^\r\n]+(?:\r\n?|\n)[^\r\n]*-->")
_SUBRIP_TIMES = re.compile(r"\s*\d[\d:,. ]*-+>")
# A voice's name and a class are what style sheets select by, so nothing in a tag may change.
_TAG = r"</?[a-zA-Z][^<>]*>|<[\d:.]+>|\{/?[ibu]\}|\{(?:\\|\w:)[^{}]*\}"
_MARKUP = re.compile(rf"{REFERENCE}|(?P<joiner>{_TAG})|\\[Nnh]|&(?:amp|lt|gt|nbsp|quot)")
_IN_A_LANGUAGE = re.compile(r"<lang[^\s<>]*\s([^<>]*)>.*?(?:</lang>|\Z)", re.DOTALL)


class Subtitles(TextDocument):
    limit = 50 * MEGABYTE

    def _runs_in(self, language: str) -> Iterator[Run]:
        for start, end in self._cue_texts():
            for stretch in _IN_A_LANGUAGE.finditer(self.source, start, end):
                if is_other_language(stretch[1], language):
                    yield from text_runs(self.source, start, stretch.start(), _MARKUP)
                    yield GAP
                    start = stretch.end()
            yield from text_runs(self.source, start, end, _MARKUP)
            # A sentence often goes on in the next cue.
            yield Run("\n")

    def _cue_texts(self) -> Iterator[tuple[int, int]]:
        """Between cues, WebVTT has identifiers, notes and styles, and SubRip only numbers."""
        is_vtt, in_cue, start, end = self.kind is Kind.VTT, False, 0, 0
        for line in _LINE.finditer(self.source):
            is_times = "-->" in line[1] if is_vtt else _SUBRIP_TIMES.match(line[1]) is not None
            is_blank = not line[1] or (line[1].isspace() and _CUE_WITH_IDENTIFIER.match(self.source, line.end()))
            if is_times or is_blank:
                # A cue may hold data for a script in place of text.
                if start < end and not re.match(r'\s*[{\[]\s*["{]', self.source[start:end]):
                    yield start, end
                in_cue, start = is_times or not is_vtt, line.end()
            elif in_cue and (is_vtt or not line[1].strip().isdecimal()):
                end = line.end(1)
