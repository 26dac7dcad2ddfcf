"""Opening the XML that FLEx and ELAN write."""

from unicodedata import normalize

from lxml import etree

from spacy_lowres.training.readers.lines import Line


def parse(lines: list[Line]) -> etree._Element:
    # The text is already decoded, whatever encoding it declares.
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, remove_comments=True)
    try:
        return etree.fromstring("\n".join(line.raw for line in lines).encode(), parser)
    except etree.XMLSyntaxError as error:
        raise lines[min(error.lineno, len(lines)) - 1].error(f"this is not well-formed XML: {error.msg}.") from None


def text_of(element: etree._Element, between: str = "") -> str:
    return normalize("NFC", " ".join(between.join(element.itertext()).split()))
