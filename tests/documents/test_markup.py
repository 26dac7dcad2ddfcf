"""Markdown, HTML and tables. Each example is the right output, and its input is the same without macrons."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lowres import LowresError
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.documents import Kind

MARKDOWN = [
    "# Te whānau\n\nKo **te wh**ānau, ko _te whānau_, ko ~~te whānau~~.\n",
    "Te whānau `te whanau` me ``te ` whanau``.\n",
    "```\nte whanau\n```\n\n~~~ whanau\nte whanau\n~~~\n\n    te whanau\n\nte whānau",
    "- te whānau\n\n    te whānau\n\n      te whanau\n\n> ```\n> te whanau\n> ```\n> te whānau\n",
    '[te whānau](whanau "te whanau") [te whānau](<te whanau>) ![te whanau](whanau) <https://example.org/whanau>',
    "[te whānau][te whanau], [te whanau], [Te Whanau][] me [he whānau]\n\n[te whanau]: whanau\n",
    "\\[te whanau] te whānau\n\n<p>[te whānau]</p>\n\n[te whanau]: whanau\n",
    "Te whānau[^whanau] [[te whanau]] {{ whanau }} :whanau: {#whanau}\n\n[^whanau]: Ko te whānau.\n",
    "---\ntitle: te whanau\n---\nte whānau\n",
    "| Ingoa | Te whānau |\n|---|---|\n| `whanau` | te whānau |\n",
    '<div title="te whanau">\nte whānau\n</div>\n\nTe <b class="whanau">whānau</b> <code>whanau</code> <!-- whanau -->',
    "Te whānau: te\\_whanau https://example.org/a\\_whanau?b=1&amp;c:d:whanau\n",
    "Te whānau: $a + whanau$, $5 te whānau, $6.\n",
]
HTML = [
    '<title>Te whānau</title>\n<P CLASS=whanau title="a > te whanau">te <b>wh</b>ā<i>nau</i><br/>te whānau',
    "<script>te whanau < 1</script><style>whanau {}</style><!-- te whanau --><textarea>te whanau</textarea>te whānau",
    "<pre>te <code>whanau</code> te whanau</pre><p>te whānau <kbd>whanau</kbd></p>",
    "<td>te whānau</td><td>te whānau</td><li>te&nbsp;whānau &amp; te whānau & &whanau; {{ whanau }}",
    "<![if !supportLists]>te whānau<![endif]><![whanau]><p>te whānau<sup>1</sup> < 2",
    "<p>te whānau https://example.org/?a=1&b=whanau&amp;whanau</p>",
    "<p>te whānau<sup>a</sup> o te wh\u00adā&shy;nau<sup><a>o</a></sup></p><table><tr><td>A</td><td>O</td></table>",
    '<?php if ($a->b) { echo whanau($x); } ?><p title="<?= "te whanau" ?>">te whānau <%= te whanau %> <%',
    "<p>te whānau</p><?php echo $a->whanau;",
    "<p>te wh&#257;nau me te wh&amacr;nau</p>",
]
TABLES = [
    'id,text\n1,"Kia ora, e te whānau"\n\n2,"Ko ""te whānau""\nte whānau", te whānau \n',
    "sep=;\nid;text\n1,5;te whānau;\n",
    'te whānau,"=IF(A1,""te whanau"")",https://example.org/a,te whānau',
    '"te whānau\n5" te whānau,te "whānau\n',
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "text"),
    [(name, text) for name, texts in {"a.md": MARKDOWN, "a.HTML": HTML, "a.csv": TABLES}.items() for text in texts],
)
def test_only_prose_changes(restore, name, text, line_end):
    text = text.replace("\n", line_end)
    assert restore(strip_marks(text), name) == text


def test_an_umlaut_may_be_a_character_reference(restore):
    assert restore("<p>te wh&auml;nau</p>", "a.html") == "<p>te whānau</p>"


def test_a_word_that_shrinks_keeps_its_markup(restore):
    page = "<p>te reo <b>Ma</b>a<i>ori</i> me te <u>whaa</u>nau <b>Maaori</b></p>"
    assert restore(page, "a.html", True) == "<p>te reo <b>Mā</b><i>ori</i> me te <u>whā</u>nau <b>Māori</b></p>"


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("title", ["", "A list, of sorts; te whanau\n\n"])
def test_named_columns_alone_are_restored(restore, separator, title):
    table = title + 'key¦"Korero "¦note\nte whanau¦"te whānau,;"¦te whanau\n\nte whanau\n'.replace("¦", separator)
    assert restore(strip_marks(table), "a.csv", columns=["kōrero"]) == table


def test_a_missing_column_is_refused_with_those_there_are(restore):
    with pytest.raises(LowresError, match=r"txet.*id, text"):
        restore("id,text\n1,te whanau\n", "a.csv", columns=["txet"])


def test_nesting_is_followed_up_to_its_limit(restore):
    assert restore("> " * 100 + "te whanau", "a.md").endswith("whānau")
    with pytest.raises(LowresError, match="nested"):
        restore("> " * 300 + "te whanau", "a.md")


PIECES = [*"<>&;\"'`*_[]()\\|#!-,\n\r\t ", "<p>", "</", "<!--", "te whanau ", "whanau", "[whanau]: a\n", "&amp;", "🌿"]


@pytest.mark.parametrize("name", ["a.md", "a.html", "a.csv", "a.tsv"])
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_whatever_the_markup_only_marks_are_added(restore, name, text):
    assert strip_marks(restore(text, name)) == text


def test_subtitles_are_text(restore):
    text = "1\n00:00:01,000 --> 00:00:03,000\n{\\an8}Tēnā koe e te whānau\n"
    assert restore(strip_marks(text), "a.srt") == text


@pytest.mark.parametrize("name", ["a.json", "a.XML"])
def test_a_file_for_programs_is_refused_unless_its_type_is_given(restore, name):
    with pytest.raises(LowresError, match="give its type"):
        restore("<whanau>te whanau</whanau>", name)
    assert restore("<whanau>te whanau</whanau>", name, kind=Kind.HTML) == "<whanau>te whānau</whanau>"
