import re
from io import BytesIO
from types import SimpleNamespace

import docx
import pytest
from lxml import etree

from spacy_lowres import documents
from spacy_lowres.diacritics.choices import Choice, apply

TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


class Doubter:
    """Changes whanau, with a doubt, and has doubts about tenei, which it leaves."""

    vocab = SimpleNamespace(lang="mi")

    def restore(self, text):
        return apply(text, self.review([text])[0])

    def review(self, texts):
        spellings = {"whanau": ("whānau", 0.6, ("whanau",)), "tenei": ("tenei", 0.7, ("tēnei",))}
        words = (re.finditer("whanau|tenei", text) for text in texts)
        return [[Choice(*word.span(), word[0], *spellings[word[0]]) for word in found] for found in words]


def restored(content, **options):
    outcome = documents.restore(BytesIO(content), target := BytesIO(), Doubter(), options=documents.Options(**options))
    return target.getvalue(), outcome.notes


def formatted_text(flat):
    """Each paragraph outside comments, with its bold letters in capitals."""
    root = etree.parse(flat).getroot()
    etree.strip_elements(root, "{*}annotation", "{*}binary-data", with_tail=False)
    bold = root.xpath("//*[*/@*[local-name()='font-weight']='bold']/@*[local-name()='name']")
    for span in root.iter(f"{TEXT}span"):
        if span.get(f"{TEXT}style-name") in bold and span.text:
            span.text = span.text.upper()
    return [" ".join("".join(paragraph.itertext()).split()) for paragraph in root.iter(f"{TEXT}p", f"{TEXT}h")]


@pytest.mark.parametrize("kind", ["docx", "odt"])
def test_accepting_all_gives_the_restored_text_and_rejecting_all_the_original(libreoffice, reports, tmp_path, kind):
    original = reports[kind]
    plain, tracked = tmp_path / f"plain.{kind}", tmp_path / f"tracked.{kind}"
    plain.write_bytes(restored(original.read_bytes())[0])
    content, notes = restored(original.read_bytes(), track_changes=True)
    tracked.write_bytes(content)

    accept, reject = ".uno:AcceptAllTrackedChanges", ".uno:RejectAllTrackedChanges"
    steps = [(plain, accept), (tracked, accept), (original, reject), (tracked, reject)]
    copies = [tmp_path / f"{number}.fodt" for number in range(len(steps))]
    libreoffice.settle((*step, copy) for step, copy in zip(steps, copies, strict=True))
    assert formatted_text(copies[1]) == formatted_text(copies[0]) != formatted_text(copies[2])
    assert formatted_text(copies[3]) == formatted_text(copies[2])
    assert "whānau is 60% sure. It could be whanau." in copies[1].read_text("utf-8")
    assert "tenei is 70% sure. It could be tēnei." in copies[1].read_text("utf-8")
    assert "where a change cannot be tracked" in notes[0]


def test_revisions_in_a_word_file_that_has_some_already():
    document = docx.Document()
    run = document.add_paragraph().add_run("te whanau\ttenei whanau")
    theirs = docx.oxml.parse_xml(f'<w:ins {docx.oxml.ns.nsdecls("w")} w:id="1" w:author="Mere"/>')
    run.element.addprevious(theirs)
    theirs.append(run.element)
    document.save(saved := BytesIO())

    reopened = docx.Document(BytesIO(restored(saved.getvalue(), track_changes=True)[0]))
    body = reopened.element.body
    assert not body.xpath(".//w:ins//w:ins")
    assert "".join(body.xpath(".//w:t/text()")) == "te whānautenei whānau"
    assert "".join(body.xpath(".//w:ins[@w:author='Mere']//text()")) == "te whanautenei whanau"
    ids = body.xpath(".//w:ins/@w:id | .//w:del/@w:id")
    assert len(set(ids)) == len(ids)
    assert len(list(reopened.comments)) == 3
