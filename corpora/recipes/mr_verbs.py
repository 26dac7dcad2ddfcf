"""How Marathi verbs conjugate. A verb's lemma is its root with णे."""

import re
from collections.abc import Iterator

from corpora.recipes.mr_nouns import CLITICS

#: A form, and the values of its features. Where a form has several readings, the likeliest comes first.
Form = tuple[str, str]

_PERFECT_STEMS = """
    कर:केल जा:गेल ये:आल हो:झाल दे:दिल घे:घेतल घाल:घातल मर:मेल खा:खाल्ल पि:प्याल पि:प्यायल धु:धुतल म्हण:म्हटल म्हण:म्हणाल
    सांग:सांगितल माग:मागितल बघ:बघितल मिळ:मिळाल निघ:निघाल उड:उडाल पळ:पळाल बुड:बुडाल जळ:जळाल कळ:कळाल गा:गायल गा:गायिल
    लिहि:लिहिल भि:भ्याल
"""
#: The stem before an ending that begins with ा.
_GLIDED = {"दे": "द्य", "घे": "घ्य", "ये": "य", "ने": "न्य", "पि": "प्य", "हो": "व्ह", "धु": "धुव", "भि": "भ्य"}
_LONG_VOWELS = {"ू": "ऊ", "े": "ई"}

_AGREEMENT = "ा Masc Sing, ी Fem Sing, ी Neut Plur, े Neut Sing, े Masc Plur, ं Neut Sing, ्या Fem Plur"
_PRESENT = """तो Masc Sing 3, तो Masc Sing 1, तो Plur 1, ते Fem Sing 3, ते Neut Sing 3, ते Fem Sing 1, तं Neut Sing 3,
    तोस Masc Sing 2, तेस Fem Sing 2, तात Plur 3"""
_PROGRESSIVE = """तोय Masc Sing 3, तोय Masc Sing 1, तोय Plur 1, तेय Fem Sing 3, तेय Fem Sing 1,
    तंय Neut Sing 3, तोयस Masc Sing 2, तेयस Fem Sing 2, तायत Plur 3, ताहेत Plur 3"""
_PAST = """ा Masc Sing 3, ी Fem Sing 3, ी Neut Plur 3, े Neut Sing 3, े Masc Plur 3, ं Neut Sing 3,
    ्या Fem Plur 3, ो Masc Sing 1, ो Plur 1, ास Masc Sing 2, ीस Fem Sing 2, ंस Neut Sing 2, ात Plur 2, ेत Masc Plur 3,
    ाय Masc Sing 3, ीय Fem Sing 3, ीये Fem Sing 3, ंय Neut Sing 3, ोय Masc Sing 1, ोय Plur 1, ेय Fem Sing 1"""
# Only an intransitive verb agrees with मी in the past: मी आले, but मी काम केले.
_INTRANSITIVE = ("ये", "जा", "हो", "बस", "उठ", "निघ", "पोहोच", "थांब", "झोप", "राह", "पड", "लाग", "शक", "हस", "रड", "परत")
_FUTURE = "ेल Sing 3, ेन Sing 1, शील Sing 2, तील Plur 3, ाल Plur 2"
_IRREGULAR = {
    "असणे": {
        "Fin Pres": "आहे Sing 3, आहे Sing 1, आहेस Sing 2, आहेत Plur 3, आहोत Plur 1, आहात Plur 2",
        "Fin Past": """होता Masc Sing 3, होती Fem Sing 3, होती Neut Plur 3, होते Neut Sing 3, होते Masc Plur 3,
            होते Fem Sing 1, होतं Neut Sing 3, होत्या Fem Plur 3, होतो Masc Sing 1, होतो Plur 1, होतास Masc Sing 2,
            होतीस Fem Sing 2""",
        "Fin Pres Neg": """नाही Sing 3, नाही Sing 1, नाही Plur 1, नाही Plur 2, नाहीस Sing 2, नाहीत Plur 3,
            नाहीये Sing 3, नाहीये Sing 1, नाहीयेत Plur 3, नव्हे Sing 3""",
        "Fin Past Neg": """नव्हता Masc Sing 3, नव्हती Fem Sing 3, नव्हते Neut Sing 3, नव्हते Masc Plur 3,
            नव्हतं Neut Sing 3, नव्हत्या Fem Plur 3, नव्हतो Masc Sing 1, नव्हतो Plur 1""",
    },
    "पाहिजे": {"Fin": "पाहिजे Sing, पाहिजेत Plur"},
    "नको": {"Fin Neg": "नको Sing, नकोस Sing 2, नका Plur 2, नकोत Plur"},
    "हवा": {"Fin": "हवा Masc Sing, हवी Fem Sing, हवे Neut Sing, हवं Neut Sing, हवेत Masc Plur, हव्यात Fem Plur"},
    "नये": {"Fin Neg": "नये Sing, नयेत Plur"},
}


def lemma_of(root: str) -> str:
    """Some roots lose a vowel before an ending, as पाह does in पहायला."""
    return {"पह": "पाह", "रह": "राह", "लिह": "लिहि"}.get(root, root) + "णे"


def irregular_forms() -> Iterator[tuple[str, Form]]:
    for lemma, tenses in _IRREGULAR.items():
        for values, cells in tenses.items():
            yield from ((lemma, form) for form in _with_clitics(_cells("", cells, values)))


def conjugated(root: str) -> list[Form]:
    """The forms that take no postposition."""
    forms = []
    for stem in _stems(root):
        forms += _cells(stem, _PRESENT, "Fin Pres Hab") + _cells(stem, _PROGRESSIVE, "Fin Pres Prog")
        forms += _cells(stem, "त, ताना, तांना, ता, त्या", "Part Prog") + _cells(stem, "णे, णं", "Vnoun")
        forms += _cells(stem, "णार", "Part Fut") + _cells(f"{stem}णार", _AGREEMENT, "Part Fut")
    for stem in _perfect_stems(root):
        forms += _cells(stem, _PAST, "Fin Past Perf") + _cells(f"{stem}ेल", _AGREEMENT, "Part Perf")
        forms += [(f"{stem}े", "Fin Past Perf Fem Sing 1")] * (root in _INTRANSITIVE)
    forms += [(_joined(root, ending), values) for ending, values in _cells("", _FUTURE, "Fin Fut")]
    forms += [(_joined(root, "ून"), "Conv Perf"), (_joined(root, "ू"), "Inf"), (_joined(root, "ायला"), "Inf")]
    forms += [(_joined(root, "ावयास"), "Inf"), (_joined(root, "ूया"), "Fin Imp Plur 1")]
    forms += [(_joined(root, "ू"), "Fin Fut Plur 1")]
    forms += [(form, "Fin Imp Sing 2") for form in dict.fromkeys([root, _lengthened(root)])]
    forms += [(_joined(root, "ा"), "Fin Imp Plur 2")]
    forms += _cells(_joined(root, "ाव"), f"{_AGREEMENT}, ेत Masc Plur, ीत Neut Plur, ्यात Fem Plur", "Fin Sub")
    for future in ("ायच", "ावयाच"):
        forms += _cells(_joined(root, future), _AGREEMENT, "Part Fut")
    if root[-1] not in "ािुेो":
        forms += [(f"{root}ीत", "Part Prog"), (f"{root}ील", "Fin Fut Sing 3"), (f"{root}ीन", "Fin Fut Sing 1")]
        forms += [
            (f"{root}ुन", "Conv Perf"),
            (f"{root}ात", "Part Prog"),
            (f"{root}े", "Fin Past Hab Sing 3"),
            (f"{root}ो", "Fin Sub Sing 3"),
        ]
    return _with_clitics(forms)


def oblique_stems(root: str) -> list[Form]:
    """The stems that take the endings and postpositions of a noun: करण्यासाठी, केल्यावर, करणाऱ्यांना."""
    stems = [(f"{stem}ण्या", "Vnoun") for stem in _stems(root)]
    stems += [(f"{stem}णार्या{plural}", "Part Fut") for stem in _stems(root) for plural in ("", "ं")]
    for stem in _perfect_stems(root):
        stems += [(stem + ending, "Part Perf") for ending in ("्या", "ेल्या", "ेल्यां")]
    return [*stems, (_joined(root, "ेल")[:-1], "Conv")]


def _perfect_stems(root: str) -> list[str]:
    listed = [pair.partition(":")[2] for pair in _PERFECT_STEMS.split() if pair.startswith(f"{root}:")]
    is_also_regular = root in ("म्हण", "मिळ", "कळ", "जळ", "बुड", "माग")
    return listed + ([f"{stem}ल" for stem in _stems(root)] if is_also_regular or not listed else [])


def _lengthened(root: str) -> str:
    """A root that stands alone has a long last vowel: पी, लिही, ऊठ."""
    long = str.maketrans("िुउ", "ीूऊ")
    return re.sub("[िुउ][क-हळ]?$", lambda end: end[0].translate(long), root)


def _stems(root: str) -> list[str]:
    """Formal writing puts a vowel after some roots: ठरविले, पाहिले."""
    return [root, f"{root}ि"] if root[-1] in "वह" or root == "कर" else [root]


def _joined(root: str, ending: str) -> str:
    """The root before an ending that may begin with a vowel."""
    root = root.removesuffix("ि") if root.endswith("हि") else root
    if root[-1] not in "ािुेो" or ending[0] not in "ाूे":
        return root + ending
    if ending[0] == "ा":
        return _GLIDED.get(root, root.removesuffix("ा")) + ending
    return root + _LONG_VOWELS[ending[0]] + ending[1:]


def _cells(stem: str, cells: str, shared: str) -> list[Form]:
    return [(stem + ending, " ".join([shared, *values])) for ending, *values in map(str.split, cells.split(","))]


def _with_clitics(forms: list[Form]) -> list[Form]:
    return [(form + clitic, values) for clitic in CLITICS[:3] for form, values in forms]
