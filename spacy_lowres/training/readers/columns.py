"""A word and its tag on each line, with an empty line after each sentence, as typed or saved from a spreadsheet."""

from collections.abc import Iterator

from spacy.parts_of_speech import IDS as POS_IDS

from spacy_lowres.headers import Row
from spacy_lowres.sentences import cut_into_sentences
from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers import cells
from spacy_lowres.training.readers.lines import Line, below_titles


def matches(line: str) -> bool:
    """Also a row with further cells after tabs, which is better reported than taken for prose."""
    pairs = (cells.filled_cells(line, separator) for separator in cells.SEPARATORS)
    return any(map(_is_pair, pairs)) or _is_pair(cells.filled_cells(line, "\t")[:2])


def read(lines: list[Line], lang: str = "") -> Iterator[list[Word]]:
    rows = [(line, list(filter(None, row))) for line, row in cells.rows(lines, cells.best_separator(lines, _is_pair))]
    pairs = [(line, row) for line, row in rows if _is_pair(row)]
    tags = {row[1] for _, row in pairs[1:]}
    header = pairs[0][1] if len(pairs) > 2 and _is_header(*pairs[0], tags, pairs[1][0]) else None
    runs: list[list[Word]] = [[]]
    for line, row in below_titles(rows, lambda row: row is not header and (_is_pair(row) or not tags.isdisjoint(row))):
        if not row:
            runs.append([])
        elif _is_pair(row) or not line.text.startswith("# "):
            runs[-1].append(paired_word(line, row))
    return iter(sentences(runs, lang))


def sentences(runs: list[list[Word]], lang: str) -> list[list[Word]]:
    """The runs of rows between empty ones, cut at their stops too if most sentences have no empty row after them."""
    runs = list(filter(None, runs))
    inner_stops = sum(len(list(cut_into_sentences(run, lang))) - 1 for run in runs)
    if inner_stops < len(runs) - 1:
        return runs
    # An empty row then counts for no more than a line break.
    line_break = Word("\n")
    cut = cut_into_sentences([word for run in runs for word in (*run, line_break)], lang)
    return list(filter(None, ([word for word in sentence if word is not line_break] for sentence in cut)))


def paired_word(line: Line, row: list[str]) -> Word:
    if len(row) > 2:
        raise line.error(f"expected a word and its tag, not {len(row)} cells. Name the columns in a first row.")
    if not _is_pair(row):
        raise line.error(f"expected a word and its tag, neither with a space in it, not {line.text[:60]!r}.")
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
