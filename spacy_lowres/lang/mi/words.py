"""Māori word classes. The lists are model-written."""

from spacy_lowres.lang.lex_attrs import with_bare_forms

STOP_WORDS = with_bare_forms(
    """
    te ngā he tētahi ētahi tēnei tēnā tērā ēnei ēnā ērā taua aua tēhea ēhea
    a ā o ō e i ki kei hei ko mā mō nā nō me
    ka kua kia ana ai kāore kāhore kīhai ehara kaua kore
    mai atu ake iho nei rā anō hoki anake pea koa rānei kē noa rawa tonu kau tino
    au ahau koe ia māua tāua kōrua rāua mātou tātou koutou rātou mātau tātau rātau
    tā tō taku tana aku tāku tōku tāu tōu tāna tōna āku ōku āu ōu āna ōna
    māku mōku māu mōu māna mōna nāku nōku nāu nōu nāna nōna
    engari erangi otirā heoi ahakoa mehemea mēnā ina arā koia koinei koinā koirā
    konei konā korā reira aha wai hea katoa
    """
)

_UNITS = ["tahi", "rua", "toru", "whā", "rima", "ono", "whitu", "waru", "iwa"]
NUMBER_WORDS = with_bare_forms(
    "kotahi tekau ngahuru rau mano miriona piriona "
    + " ".join(prefix + unit for prefix in ("", "toko", "tua") for unit in _UNITS)
)
