"""Prints `docs/eagles-tagset.md`."""

from spacy_lowres.tagging.eagles.tagset import TAGS, WORD_CLASSES, WordClass, parse

_INTRODUCTION = """\
# The EAGLES intermediate tagset for Māori

<!-- Generated: python -m spacy_lowres.tagging.eagles.tagset_page > docs/eagles-tagset.md -->

The tags, their descriptions and their examples are John Cocks's (2012, *Diacritic Restoration and the Development of a
Part-of-Speech Tagset for the Māori Language*, University of Waikato). The universal parts of speech and features are
ours: model-written, and unchecked by speakers. See also the [tagger](eagles_tagger.md) and the
[rules for applying the tags](eagles-rules.md).

A tag is a class prefix, then one digit for each attribute of the class. A 0 means "does not apply"."""


def tagset_page() -> str:
    return "\n\n".join([_INTRODUCTION, *map(_section, WORD_CLASSES)])


def _section(word_class: WordClass) -> str:
    attributes = [
        f"- Digit {position}, `{name}`: " + ", ".join(f"{digit} {value}" for digit, value in values.items())
        for name, position, values in word_class.attributes
    ]
    rows = [["Tag", "Description", "Example", "`pos_`", "`morph`"], ["---"] * 5]
    rows += [
        [f"`{tag.tag}`", tag.description, tag.example and f"`{tag.example}`", tag.pos, tag.morph.replace("|", r"\|")]
        for tag in map(parse, TAGS)
        if tag.word_class == word_class.name
    ]
    table = [f"| {' | '.join(row)} |" for row in rows]
    parts = [[f"## {word_class.name.capitalize()}: {word_class.prefix}"], attributes, table]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


if __name__ == "__main__":
    print(tagset_page())
