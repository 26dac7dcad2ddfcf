"""The features that tie a spelling to the words around it."""

from spacy_lowres.diacritics.reading import Context
from spacy_lowres.features.sequences import Lengths
from spacy_lowres.features.templates import Atoms, Items

#: Each joins a class of the spelling with what is around its word. `before` and `after` are punctuation.
TEMPLATES = """
    spelling; spelling capital before; spelling after; spelling before after
    spelling word[-1] before; spelling word[+1] after; spelling word[-2]; spelling word[+2]
    spelling word[-3]; spelling word[+3]; spelling word[-2] word[-1]; spelling word[+1] word[+2]
    spelling word[-1] word[+1]; spelling word[-3] word[-2] word[-1]; spelling word[+1] word[+2] word[+3]
    spelling word[-2] word[+1]; spelling word[-1] word[+2]
    spelling suffix3[-1]; spelling suffix3[+1]; spelling prefix2[-1]; spelling prefix2[+1]
    spelling capital[+1] after; spelling capital[-1] before; spelling word[+1] capital[+2]
    spelling word[+1] after[+1]; spelling word[-1] capital[+1]
    spelling usage[-1] before; spelling usage[+1] after; spelling usage[-1] usage[+1]; spelling usage[-2] usage[-1]
    spelling usage[+1] usage[+2]; spelling word[+1] usage[+2]; spelling usage[-1] word[+1]; spelling word[-1] usage[+1]
    pattern capital before; pattern word[-1] before; pattern word[+1] after; pattern word[-2]; pattern word[+2]
    pattern word[-2] word[-1]; pattern word[+1] word[+2]; pattern word[-1] word[+1]
    standing capital before; standing capital capital[-1] capital[+1]
"""
#: For languages whose prefixes and endings agree with other words. Agreement reaches across words, so some of
#: these share their weights whatever the offset.
AGREEMENT = """
    initial word[-1] before; initial word[+1] after; initial prefix2[-1]; initial prefix2[+1]
    initial prefix2[-2]; initial word[-2]
    initial word[-1] as near_word; initial word[-2] as near_word; initial word[-3] as near_word
    initial word[-4] as near_word; initial word[-5] as near_word
    initial word[+1] as near_word; initial word[+2] as near_word
    initial prefix2[-1] as near_prefix; initial prefix2[-2] as near_prefix; initial prefix2[-3] as near_prefix
    initial prefix2[-4] as near_prefix; initial prefix2[-5] as near_prefix; initial prefix2[+2] as near_prefix
    initial prefix2[+2] as later_prefix; initial prefix2[+3] as later_prefix; initial prefix2[+4] as later_prefix
    ending word[-1]; ending word[+1] after; ending suffix3[-1]; ending suffix3[+1]; ending after
    initial usage[-1] before; initial usage[-2]; initial usage[+1] after; initial usage[-3]
    initial word[-1] as close_word; initial word[-2] as close_word; initial word[-3] as close_word
    initial word[-3]; initial prefix2[-3]; initial prefix2[-1] prefix2[-2]; initial suffix3[-1]; initial capital[-1]
    initial suffix3; initial prefix2; initial prefix2 before
    ending prefix2; ending prefix2[+1]; ending usage[+1]; ending capital[+1]
"""


def in_context(context: Context, at: Lengths, classes: Atoms) -> Items:
    """Spellings, given the place of each one's word and its classes."""
    atoms = {name: context.words[name] for name in ("word", "prefix2", "suffix3", "capital")}
    return Items(atoms | {"before": context.before, "after": context.after}, context.lengths, at, classes)
