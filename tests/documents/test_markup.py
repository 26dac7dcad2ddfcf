"""Text with markup. Each example is the right output, and its input is the same without macrons."""

import tracemalloc
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lowres import LowresError, documents
from spacy_lowres.diacritics import reading
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.documents import Kind
from spacy_lowres.documents.html import Page
from spacy_lowres.documents.markdown import Markdown
from spacy_lowres.documents.table import Table
from spacy_lowres.pipeline.restorer import find_restorer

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
    "[te whānau](<whanau(and(whanau)>) [te whānau](<te whanau)>) [te whānau](a(b(c(whanau))))",
    "[te whānau][whanau\\[]\n\n[whanau\\[]: a\n",
    "> [te\n> whanau] me te whānau <a title='te\n> whanau'>te whānau</a>\n\n[te whanau]: a\n",
    "Te whānau\n\n$$\nwhanau = 1\n\nte whanau\n$$\n\nTe whānau",
    'Te whānau <span lang="sm">te whanau\n\nte whānau\n\n<div translate="no">\n\nte whanau\n\n</div>\n\nte whānau',
    "[te whānau](te\\(whanau\\(a\\)) [te whānau](whanau\\)\\:whanau) te whānau <![CDATA[> te whanau ]]>",
    "[te whānau][te whanau][whanau]\n\n[whanau]: a\n[te whanau]: b\n",
    "::: whanau\nTe whānau 🌿 te whānau\n:::\n",
    "---\npage title: Taupo\nslug: whanau\n---\nte whānau",
    "---\n  slug: whanau\n---\nte whānau",
    "---\n\nTe whānau\n\n---\nte whānau",
    '{\n  "slug": "whanau"\n}\nte whānau',
    "Title: Te whanau\nSlug: whanau\n\nte whānau",
    "Mere: te whānau\nPita: te whānau\n",
    "{% highlight python %}\nte whanau\n\nte whanau\n{% endhighlight %}\nte whānau {{ a|f({'b': 'te whanau'}) }}",
    '??? korero "Te whānau"\n\nKo Taupō te moana.\n\n*[Taupō]: he moana\n',
    # The shapes of CommonMark's examples 498, 500, 551, 570 and 618.
    "[te whānau](whanau\\(and\\(whanau\\)) [te whānau](whanau\\)\\:)",
    "[te whanau]\n\n[te\nwhanau]: a\n",
    "[te whānau][te whanau][he whanau]\n\n[he whanau]: a\n",
    'te <a whanau="whanau" korero = \'te <em>"</em> whanau\'\n_whanau whanau:33=whanau /> whānau',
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
    "<select><option>te whanau<option value=1>te whānau<optgroup><option>te whanau</select>te whānau",
    '<html lang="en-NZ"><p lang="sm">te whanau <i lang="MI">te whānau</i><p>te whānau',
    "<b><p lang=sm></b>te whanau</p>te whānau",
    '{% if n < 3 and whanau %}te whānau {{ "<b>" if whanau else korero }} {{ a|f({"b": "te whanau"}) }}',
    '<html lang="{{ site.lang }}">{% if a<b %}te whānau{# te whanau #}<p lang="${lang}">te whānau',
    '{% blocktrans with a=b %}Te <b>whanau</b>{% endblocktrans %}{% trans "te whanau" %} te whānau '
    "{%- trans %}te whanau{% endtrans -%}",
    'te whānau [[ whanau ]] ${a + whanau} [whanau id="3"] [korero]te whānau[/korero] [te whānau]',
    "@if (whanau) { <b>te whānau</b> } @foreach (var a in whanau) {",
    '<html xmlns:o="urn:schemas-microsoft-com:office:office"><p lang=FI>te whānau<p lang=SM>te whanau',
    "<li lang=haw>te whanau<li>te whānau",
    "<div translate=no><div>te whanau</div>te whanau<p translate=yes>te whānau</div>te whānau",
    '<table><tr xml:lang="to"><td>te whanau<tr><td>te whānau<td class="a notranslate">te whanau</table>te whānau',
]
TABLES = [
    'id,text\n1,"Kia ora, e te whānau"\n\n2,"Ko ""te whānau""\nte whānau", te whānau \n',
    "Handle,productID,Paid\nkete-whanau,whanau,whānau\nte whānau,2,3\n",
    "sep=;\nid;text\n1,5;te whānau;\n",
    'te whānau,"=IF(A1,""te hapu"")",https://example.org/a,te hapu',
    'Taupo,=COUNTIF(A:A;"Taupo")\nte whānau,TAUPO-01',
    '"te whānau\n5" te whānau,te "whānau\n',
]

SUBRIP = [
    "1\n00:00:01,000 --> 00:00:03,000\n{\\an8}Tēnā koe e te whānau\n\n2\n00:00:04,000 --> 00:00:05,000\nte whānau",
    '1\n00:00:01,000 --> 00:00:03,000\n<i>Ko te</i> <u>whānau</u>\n\n<font face="te whanau">te whānau</font>\n',
    "1\n00:00:01,000 --> 00:00:03,000\n<3 ngā tāngata > Taupō&Whangārei",
]
WEBVTT = [
    "WEBVTT te whanau\n\nNOTE te whanau\n\nSTYLE\n::cue(.whanau) {}\n\n"
    "te whanau\n00:01.000 --> 00:03.000 region:whanau\n"
    "<v te whanau>Ko <c.whanau>te whānau</c> &amp; <lang sm>te whanau</lang>\n\nte whanau\n00:04.000 --> 00:05.000\n"
    'te <00:04.500>whānau\n\n00:06.000 --> 00:07.000\n{"a": "te whanau"}\n',
    "WEBVTT\n\n00:01.000 --> 00:02.000\n \nte whānau\n \nte whanau\n00:03.000 --> 00:04.000\nte whānau",
]
CATALOGUES = [
    'msgid ""\nmsgstr "Language-Team: te whanau\\n"\n"Language: mi_NZ\\n"\n\n# te whanau\nmsgctxt "te whanau"\n'
    'msgid "te whanau"\nmsgid_plural ""\n"te whanau"\nmsgstr[0] "te whānau"\nmsgstr[1] ""\n"te whā"\n"nau\\nwhānau"\n'
    '\n#~ msgid "a"\n#~ msgstr "te whanau"\n',
    'msgid "a"\nmsgstr "te _whānau, te wh&ānau %(whanau)s %i { whanau } $whanau <a id=\\"te whanau\\">te whānau</a>"\n',
    'msgid ""\nmsgstr "Language: Maori\\n"\n\nmsgid "a"\nmsgstr "te whānau %whanau% me %korero%"\n',
    'msgid "a"\nmsgstr "te whānau __whanau__ me [whanau] [te whānau]"\n',
    'msgid ""\nmsgstr "Language: sm\\n"\n\nmsgid "a"\nmsgstr "te whanau"\n',
]
EXAMPLES = {"a.md": MARKDOWN, "a.HTML": HTML, "a.csv": TABLES, "a.srt": SUBRIP, "a.vtt": WEBVTT, "a.po": CATALOGUES}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "text"),
    [(name, text) for name, texts in EXAMPLES.items() for text in texts],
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


def test_deep_nesting_is_followed(restore):
    assert restore("> " * 3000 + "te whanau", "a.md").endswith("whānau")


def test_text_does_not_become_a_link(restore):
    assert restore("[te whanau]\n\n[te whānau]: a\n", "a.md").startswith("[te whanau]")


@pytest.mark.parametrize(
    "text",
    [
        "# Te Whānau!\n\n[[#Te Whānau!]] [[a#te whānau|a]] [[b#Te whanau]] [a](#user-content-te-whānau)",
        "# Te whānau\n\n[a](#te-whānau) `[a](#te-whanau)` [b](a.md#te-whānau) [c](b.md#te-whanau)\n",
        'Te *whānau*!\n---\n## Te whānau\n<a href="#te-whānau-1">a</a> [a]\n\n[a]: <#te-whānau>\n',
        '# Te whānau <a id="te-whanau"></a>\n[a](#te-whanau) [b](https://example.org/#te-whanau)',
    ],
)
def test_links_follow_a_heading(restore, text):
    assert restore(strip_marks(text), "a.md") == text


def test_links_keep_their_headings_when_two_become_the_same(restore):
    before = "# Te whanau\n# Te whānau\n[a](#te-whanau) [b](#te-wh%C4%81nau)"
    assert restore(before, "a.md") == "# Te whānau\n# Te whānau\n[a](#te-whānau) [b](#te-wh%C4%81nau-1)"


@pytest.mark.parametrize("text", [SUBRIP[1], WEBVTT[0], CATALOGUES[0]])
def test_a_file_with_no_name_is_known_by_its_start(restore, text):
    assert restore(strip_marks(text), "") == text


@pytest.mark.parametrize(("kind", "name"), [(Markdown, "a.md"), (Page, "a.html"), (Table, "a.csv")])
def test_a_file_over_its_limit_is_refused(restore, monkeypatch, kind, name):
    monkeypatch.setattr(kind, "limit", 5)
    with pytest.raises(LowresError, match="over the limit"):
        restore("te whanau", name)


def test_dense_markdown_takes_little_memory(restore, monkeypatch):
    monkeypatch.setattr(reading, "BLOCK", 4000)

    def peak(copies):
        tracemalloc.start()
        try:
            restore("# 1\n\n- 2\n- 3\n\n" * copies, "a.md")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(2000) - peak(1000) < 1000 * 15 * 40


PIECES = [*"<>&;\"'`*_[]()\\|#!-,\n\r\t ", "<p>", "</", "<!--", "te whanau ", "whanau", "[whanau]: a\n", "&amp;", "🌿"]


@pytest.mark.parametrize("name", [*EXAMPLES, "a.tsv"])
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_whatever_the_markup_only_marks_are_added(restore, name, text):
    assert strip_marks(restore(text, name)) == text


def test_a_tag_in_gikuyu_subtitles_is_no_word(bundled):
    text = b"1\n00:00:01,000 --> 00:00:03,000\n<i>Mundu mwega</i>\n"
    documents.restore(BytesIO(text), target := BytesIO(), find_restorer(bundled("ki")), "a.srt")
    assert target.getvalue().decode().endswith("<i>Mũndũ mwega</i>\n")


@pytest.mark.parametrize("name", ["a.json", "a.XML", "a.rst", "a.tex", "a.adoc"])
def test_a_file_for_programs_is_refused_unless_its_type_is_given(restore, name):
    with pytest.raises(LowresError, match="give its type"):
        restore("<whanau>te whanau</whanau>", name)
    assert restore("<whanau>te whanau</whanau>", name, kind=Kind.HTML) == "<whanau>te whānau</whanau>"


@pytest.mark.parametrize("name", ["a.njk", ""])
@pytest.mark.parametrize(
    "text",
    [
        'Kia ora <p class="whanau">',
        '[{"whanau": "korero"}]',
        "<?xml version='1.0'?><whanau/>",
        "0:00:01.000,0:00:03.000\nte whanau",
        "# text = whanau\n1\twhanau" + "\t_" * 8 + "\n",
        "From a@example.org Sat Jan  2 10:00:00 2027\n",
    ],
)
def test_markup_and_data_under_any_other_name_are_refused(restore, name, text):
    for encoding in ("utf-8", "utf-16"):
        with pytest.raises(LowresError, match="give its type"):
            restore(text.encode(encoding), name)


@pytest.mark.parametrize("name", ["a.mi", "a.txt", ""])
def test_prose_under_any_name_is_restored_but_for_its_merge_fields(restore, name):
    text = "[1] Te whānau <3 {{ whanau }}, <<whanau>>, *|WHANAU|* << ko te whānau nei >> {{ te whānau"
    assert restore(strip_marks(text), name) == text


def test_a_page_loses_its_outdated_declaration(restore):
    restored = restore('<meta charset="windows-1252">é te whanau'.encode(), "a.html")
    assert restored.decode("utf-8-sig") == '<meta charset="UTF-8">é te whānau'


@pytest.mark.parametrize(
    ("name", "text", "prose"),
    [
        ("a.html", "<style>a{}</style><h1>Te\n wh&#257;<b>nau</b></h1>\n<p>Ka pai.", "Te whānau\n\nKa pai."),
        ("a.srt", "1\n00:00:01,000 --> 00:00:03,000\n<i>Kia ora</i>\n\n2\n0:4 --> 0:5\nKa pai.", "Kia ora\nKa pai."),
        ("a.po", 'msgid "a"\nmsgstr "Kia ora"\nmsgid "b"\nmsgstr "Ka pai"', "Kia ora\n\nKa pai"),
        ("a.md", "# Kia *ora*\r\n\r\n    code\r\n\r\n[Ka](a) pai\r\nrā", "Kia ora\n\nKa pai\nrā"),
        ("a.md", "# A\n| a | b |\n|-|-|\n| Ka | *T* |\n\n*B*", "A\n\n| a | b |\n|-|-|\n| Ka | *T* |\n\nB"),
        ("a.md", "\\tx a  b\n\\mb a- *b*\n\n```\n\\tx c\n```", "\\tx a  b\n\\mb a- *b*\n\n\\tx c"),
    ],
)
def test_reading_gives_the_prose(name, text, prose):
    assert "".join(documents.read(BytesIO(text.encode()), name)) == prose + "\n"
