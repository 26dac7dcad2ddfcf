"""A word and its tag on each line, with an empty line after each sentence, as typed or saved from a spreadsheet."""

from collections.abc import Iterator

from spacy.parts_of_speech import IDS as POS_IDS

from spacy_lowres.headers import Row
from spacy_lowres.sentences import cut_runs_into_sentences
from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers import cells
from spacy_lowres.training.readers.lines import Line, below_titles


def matches(line: str) -> bool:
    """Also a row with further cells after tabs, which is better reported than taken for prose."""
    pairs = (cells.filled_cells(line, separator) for separator in cells.SEPARATORS)
    return any(map(_is_pair, pairs)) or _is_pair(cells.filled_cells(line, "\t")[:2])


def read(lines: list[Line], lang: str = "") -> Iterator[list[Word]]:
    separator = cells.best_separator(lines, _is_pair)
    rows = [(line, list(filter(None, row))) for line, row in cells.rows(lines, separator)]
    pairs = [(line, row) for line, row in rows if _is_pair(row)]
    tags = {row[1] for _, row in pairs[1:]}
    header = pairs[0][1] if len(pairs) > 2 and _is_header(*pairs[0], tags, pairs[1][0]) else None

    def is_data(row: Row) -> bool:
        words = " ".join(row).split()
        has_a_word_a_cell = _is_pair(row) or (separator != " " and len(words) == len(row) > 1)
        is_a_phrase = len(row) == 2 and separator == "\t" and row[1].isupper() and any(map(str.isupper, tags))
        return row is not header and (has_a_word_a_cell or is_a_phrase or not tags.isdisjoint(words[1:]))

    runs: list[list[Word]] = [[]]
    for line, row in below_titles(rows, is_data):
        if not row:
            runs.append([])
        elif _is_pair(row) or not line.text.startswith("# "):
            # A line typed by hand may have a space for the tab.
            runs[-1].append(paired_word(line, row[0].split() if len(row) == 1 else row))
    return iter(cut_runs_into_sentences(runs, lang))


def paired_word(line: Line, row: list[str]) -> Word:
    if len(row) > 2:
        raise line.error(f"expected a word and its tag, not {len(row)} cells. Name the columns in a first row.")
    if len(list(filter(None, row))) < 2:
        hint = " A comma needs quotes round it." * line.text.startswith(",,")
        raise line.error(f"expected a word and its tag, but {line.text[:60]!r} has only one of them.{hint}")
    if len(row[1].split()) > 1:
        raise line.error(f"expected a word and a tag that has no space in it, not {line.text[:60]!r}.")
    return tagged_word(*row)


def tagged_word(text: str, tag: str) -> Word:
    return Word(text, tag=tag, pos=tag if tag in POS_IDS else "")


def _is_pair(row: Row) -> bool:
    return len(row) == 2 and all(len(cell.split()) == 1 for cell in row)


def _is_header(line: Line, row: list[str], tags: set[str], below: Line) -> bool:
    """Whether a row above these tags is a title, or headings in any language. Only letter case and a gap can tell."""
    text, heading = row
    if not _is_wordlike(heading) or heading.casefold() in map(str.casefold, tags):
        return False
    is_capitalised = heading.istitle() and not any(map(str.istitle, filter(_is_wordlike, tags)))
    if heading == "tag" or (is_capitalised and text.istitle()):
        return True
    if is_capitalised or any(is_so(heading) and not any(map(is_so, tags)) for is_so in (str.islower, str.isupper)):
        if below.number > line.number + 1:
            return True
        raise line.error(
            f"this may be a header or a word, as no other tag is in the letter case of {heading!r}. "
            "Make the first row the headings word and tag."
        )
    return False


def _is_wordlike(tag: str) -> bool:
    return len(tag) > 2 and tag.isalpha()
