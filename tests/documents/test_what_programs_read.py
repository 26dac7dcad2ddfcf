"""Whatever the markup, another parser finds the same in it afterwards, but for marks in the prose."""

import csv
import re
from io import StringIO

import html5lib
import polib
import pytest
import webvtt
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from spacy_lowres.diacritics.marks import strip_marks

WORDS = ["te whanau", "whanau", " Maori ", " ", "\n", "é"]
MARKDOWN = [
    *"*_`[]()<>\\!\"'|",
    *["\n\n", "\n> ", "\n- ", "\n    ", "\n```\n", "](", "][", "]: ", "&amp;", "<b title='", "'>", "<!--", "-->"],
    *["[te whanau]", "\n\n[te whanau]: whanau\n\n", "[whanau](", "![", "\n|-|-|\n", "<code>", "</code>"],
]
HTML = [
    *"<>\"'&=/",
    *["<p>", "</p>", "<b>", "</b>", "<a href=", "<p title='", "<!--", "-->", "<li>", "<br>", "<pre>", "</pre>"],
    *["<script>", "</script>", "<textarea>", "</textarea>", "<select><option>", "<option value=a>", "</select>"],
    *['<div lang="sm">', "<div translate=no>", "<div>", "</div>", '<p lang="sm">', "<code>whanau</code>"],
]
NOT_PROSE = {"script", "textarea", "pre", "code"}


def made_of(pieces):
    return st.lists(st.sampled_from(WORDS) | st.sampled_from(pieces), min_size=8, max_size=30).map("".join)


def markdown_tokens(tokens):
    for token in tokens:
        is_prose = token.type in ("text", "inline", "html_block")
        yield token.type, token.attrs, token.info, strip_marks(token.content) if is_prose else token.content
        yield from markdown_tokens(token.children or ())


@settings(max_examples=300)
@given(made_of(MARKDOWN))
def test_markdown(restore, text):
    def read(source):
        tokens = MarkdownIt("commonmark").enable("table").parse(source, definitions := {})
        return list(markdown_tokens(tokens)), definitions

    assert read(restore(text, "a.md")) == read(text)


@given(
    st.lists(st.sampled_from(["Te whanau", "Te whānau", "te *whanau*", "Maori", "Te whanau 1", "`a` 🌿"]), min_size=1)
)
def test_every_link_leads_to_the_same_heading(restore, headings):
    def anchors(source):
        found = []
        for heading in re.findall("<h1>(.*)</h1>", MarkdownIt().render(source)):
            anchor = re.sub(r"<.*?>|[^\w -]", "", heading.lower()).replace(" ", "-")
            numbered = [anchor, *(f"{anchor}-{number}" for number in range(1, len(headings) + 1))]
            found.append(next(free for free in numbered if free not in found))
        return found

    text = "".join(f"# {heading}\n" for heading in headings)
    restored = restore(text + "".join(f"[a](#{anchor})\n" for anchor in anchors(text)), "a.md")
    assert re.findall(r"\(#(.*)\)", restored) == anchors(restored)


def html_nodes(element, is_fixed=False):
    is_fixed |= not isinstance(element.tag, str) or element.tag in NOT_PROSE
    is_fixed |= element.get("lang") == "sm" or element.get("translate") == "no"
    is_fixed |= element.tag == "option" and element.get("value") is None
    texts = [element.text or "", *(child.tail or "" for child in element)]
    yield element.tag, element.attrib, texts if is_fixed else list(map(strip_marks, texts))
    for child in element:
        yield from html_nodes(child, is_fixed)


@settings(max_examples=300)
@given(made_of(HTML))
def test_html(restore, text):
    def read(source):
        return list(html_nodes(html5lib.parse(source, namespaceHTMLElements=False)))

    assert read(restore(text, "a.html")) == read(text)


@pytest.mark.parametrize("separator", ",;\t")
@given(st.lists(st.tuples(*[made_of([*",;\t\"'"])] * 3), max_size=4))
def test_tables(restore, separator, rows):
    csv.writer(table := StringIO(), delimiter=separator).writerows([("key", "text", "note"), *rows])
    _, *restored = csv.reader(StringIO(restore(table.getvalue(), "a.csv", columns=["text"])), delimiter=separator)
    assert [(key, strip_marks(text), note) for key, text, note in restored] == [
        (key, strip_marks(text), note) for key, text, note in rows
    ]


@given(st.lists(made_of(["<i>", "</i>", "<u>", "<v te whanau>", "<c.whanau>", "&amp;"]), min_size=1, max_size=3))
def test_subtitles(restore, texts):
    def read(source):
        cues = webvtt.from_string(source)
        return [(cue.identifier, cue.end, re.findall("<.*?>", cue.raw_text), strip_marks(cue.text)) for cue in cues]

    cues = (f"te whanau {n}\n00:0{n}.000 --> 00:0{n}.900\n{' '.join(text.split())}.\n" for n, text in enumerate(texts))
    source = "\n".join(["WEBVTT\n", *cues])
    assert read(restore(source, "a.vtt")) == read(source)


@given(st.lists(made_of([*'"\\\t', "%i", "%whanau% ", "%(whanau)s", "{whanau}", "<i>"]), unique=True, max_size=3))
def test_catalogues(restore, texts):
    def read(source):
        return [
            (
                entry.msgid,
                entry.comment,
                re.findall(r"%\(\w+\)s|%wh.nau%|%i|\{.*?\}|<.>", entry.msgstr),
                strip_marks(entry.msgstr),
            )
            for entry in polib.pofile(source)
        ]

    catalogue = polib.POFile(wrapwidth=30)
    catalogue.extend(polib.POEntry(msgid=text, msgstr=text, comment="te whanau") for text in texts)
    assert read(restore(str(catalogue), "a.po")) == read(str(catalogue))


def test_a_catalogue_declares_the_encoding_that_it_is_written_in(restore, tmp_path):
    text = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=ISO-8859-1\\n"\n\nmsgid "é"\nmsgstr "te whanau"\n'
    (tmp_path / "a.po").write_bytes(restored := restore(text.encode("latin-1"), "a.po"))
    assert restored.startswith(b"msgid")
    assert [(entry.msgid, entry.msgstr) for entry in polib.pofile(tmp_path / "a.po")] == [("é", "te whānau")]
