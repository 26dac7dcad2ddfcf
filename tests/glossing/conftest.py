"""A made-up language, with a homonym, a sound change, a clitic, an infix, reduplication and ' as a letter."""

import random
from itertools import product

import pytest

STEMS = ["".join(letters) for letters in product("bdkms", "ao", "lrp", ["e", "i", "o'"])]
NOUNS, VERBS = STEMS[::2], STEMS[1::2]


def noun(stem, rng):
    suffix, gloss = rng.choice([("", ""), ("-lar", "-PL"), ("-ta", "-LOC"), ("-lar=mu", "-PL=Q")])
    return f"{stem}{suffix}", f"thing{STEMS.index(stem)}{gloss}", "n"


def verb(stem, rng):
    meaning = f"do{STEMS.index(stem)}"
    return rng.choice(
        [
            (f"ni-{stem}-ta", f"1SG-{meaning}-PST", "v"),
            (f"{stem[0]}<um>{stem[1:]}", f"<AV>{meaning}", "v"),
            (f"{stem[:2]}~{stem}", f"IPFV~{meaning}", "v"),
        ]
    )


def sentence(rng):
    """The word sa is an article before a noun, and a pronoun before a verb."""
    last = [noun(rng.choice(NOUNS), rng), verb(rng.choice(VERBS[1:]), rng)]
    return rng.choice([[("sa", "DEF", "det"), *last], [last[0], ("sa", "3SG", "pro"), last[1]]])


def tiers(words):
    morphemes, glosses, tags = map(" ".join, zip(*words, strict=True))
    text = morphemes.replace("e-ta", "ida").translate(str.maketrans("", "", "-=~<>"))
    return f"\\t {text.capitalize()}.\n\\m {morphemes}\n\\g {glosses}\n\\p {tags}\n\\l\n\n"


@pytest.fixture(scope="package")
def corpus(tmp_path_factory):
    rng = random.Random(0)
    path = tmp_path_factory.mktemp("glossing") / "texts.txt"
    path.write_text("".join(tiers(sentence(rng)) for _ in range(120)) + tiers([("bali", "do1", "v")]), "utf-8")
    return path
