import pytest

from spacy_lowres import LowresError
from spacy_lowres.diacritics.glossary_file import LARGEST_GLOSSARY, parse_glossary, read_glossary

ENTRIES = ["Hōne Kaka", "Tamati", "pōtae"]


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("names.txt", "Hōne Kaka\nTamati\npōtae", "utf-8"),
        ("names", "# Our people\r\n\r\n  Hōne Kaka \r\nTamati\tpōtae\r\n", "utf-8-sig"),
        ("names.txt", "Hōne Kaka\rTamati\rpōtae\r", "utf-8"),
        ("CUSTOM.DIC", "#LID 5129\r\nHōne Kaka\r\nTamati\r\npōtae\r\n", "utf-16"),
        ("standard.dic", "OOoUserDict1\nlang: <none>\ntype: positive\n---\nHōne Kaka\nTamati\npōtae\n", "utf-8"),
        ("names.csv", '"Hōne Kaka",1\r\nTamati, pōtae\r\n,\r\n', "utf-8-sig"),
        ("names.CSV", "sep=;\nHōne Kaka;Tamati\npōtae;\n", "utf-8"),
        ("names.tsv", "Hōne Kaka\tTamati\npōtae\n", "utf-16"),
    ],
)
def test_a_glossary_reads_the_same_however_it_was_saved(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_glossary(tmp_path / name) == ENTRIES


def test_a_comma_separates_entries_only_in_a_table():
    assert parse_glossary("nāku noa, nā".encode()) == ["nāku noa, nā"]
    assert parse_glossary('"nāku noa, nā",hui'.encode(), "a.csv") == ["nāku noa, nā", "hui"]


def test_an_empty_file_is_an_empty_glossary():
    assert parse_glossary(b"") == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Hōne\nŌtaki".encode("cp1252", "replace"), "'H.ne' has lost a letter"),
        (b"PK\3\4\0\0", "Word or Excel"),
        (b'"' + b"a" * 200_000, "quotation mark"),
        (b"a" * (LARGEST_GLOSSARY + 1), "20 MB"),
    ],
    ids=["lost", "office", "quote", "large"],
)
def test_an_unusable_file_is_refused_with_its_name_and_the_cause(data, cause):
    with pytest.raises(LowresError, match=f"names.csv: .*{cause}"):
        parse_glossary(data, "names.csv")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(LowresError, match=r"none\.txt: No such file"):
        read_glossary(tmp_path / "none.txt")
