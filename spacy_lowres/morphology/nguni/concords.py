"""The noun prefixes and concords of each language. The tables are model-written."""

from functools import cache

PERSONS = ("1ps", "2ps", "1pp", "2pp")

# A slash parts the forms of one cell, and a dot is an empty cell. A noun prefix is written augment-prefix, with
# brackets around what is not pronounced. Classes 1a and 2a agree as 1 and 2 do, and impersonal ku counts as class 15.
_COLUMNS = "noun subject negative dependent object possessive relative adjective pronoun quantity near far farthest"
_TABLES = {
    "zu": """
        1   u-m/u-mu            u/a ka  e/ye/u/wu m/mu wa  o/a  om/omu        ye  wo/ye lo/lona lowo/loyo lowaya/loya
        1a  u-
        2   a-ba/a-be           ba  ba  be/ba  ba  ba  aba      aba           bo  bo  laba  labo  labaya
        2a  o-/awo-
        3   u-m/u-mu/u-(m)      u   wu  u/wu   wu  wa  o        om/omu        wo  wo  lo/lona lowo/loyo lowaya/loya
        4   i-mi                i   yi  i/yi   yi  ya  e        emi           yo  yo  le/lena leyo leya/leyaya
        5   i-(li)/i-li         li  li  li     li  la  eli      eli           lo  lo  leli  lelo  leliya
        6   a-ma/a-me           a   wa  e/ye   wa  a   a        ama           wo  o/wo la/lawa lawo lawaya
        7   i-si                si  si  si     si  sa  esi      esi           so  so  lesi  leso  lesiya
        8   i-zi                zi  zi  zi     zi  za  ezi      ezin/ezim/ezi zo  zo  lezi  lezo  leziya
        9   i-n/i-m/i-          i   yi  i/yi   yi  ya  e        en/em/e       yo  yo  le/lena leyo leya/leyaya
        10  i-zin/i-zim/i-zi    zi  zi  zi     zi  za  ezi      ezin/ezim/ezi zo  zo  lezi  lezo  leziya
        11  u-(lu)/u-lu         lu  lu  lu     lu  lwa olu      olu           lo  lo  lolu  lolo  loluya
        14  u-bu/u-(bu)         bu  bu  bu     bu  ba  obu      obu           bo  bo  lobu  lobo  lobuya
        15  u-ku                ku  ku  ku     ku  kwa oku      oku           kho ko  lokhu/loku lokho/loko lokhuya
        1ps .                   ngi ngi ngi    ngi .   engi     .             mi  nge
        2ps .                   u   wu  u/wu   ku  .   o        .             we  we
        1pp .                   si  si  si     si  .   esi      .             thi so
        2pp .                   ni  ni  ni     ni  .   eni      .             ni  no
    """,
    "xh": """
        1   u-m                 u/a ka  e/ye/u/wu m wa o/a      om            ye  wo/ye lo/lona lowo/loo/lo lowa/laa
        1a  u-
        2   a-ba/a-be           ba  ba  be/ba  ba  ba  aba      aba           bo  bo  aba   abo   abaya/abaa
        2a  oo-/o-
        3   u-m/u-(m)           u   wu  u/wu   wu  wa  o        om            wo  wo  lo/lona lowo/loo lowa/laa
        4   i-mi                i   yi  i/yi   yi  ya  e        emi           yo  yo  le/lena leyo/loo leya/laa
        5   i-(li)/i-li         li  li  li     li  la  eli      eli           lo  lo  eli   elo   eliya/elaa
        6   a-ma/a-me           a   ka/wa e/ye wa  a/wa a       ama           wo  o/wo la   lawo/loo lawa/laa
        7   i-si                si  si  si     si  sa  esi      esi           so  so  esi   eso   esiya/esaa
        8   i-zi                zi  zi  zi     zi  za  ezi      ezi           zo  zo  ezi   ezo   eziya/ezaa
        9   i-n/i-m/i-          i   yi  i/yi   yi  ya  e        en/em/e       yo  yo  le/lena leyo/loo leya/laa
        10  ii-n/ii-m/ii-/i-zin/i-zim/i-zi zi zi zi zi za ezi   ezin/ezim/ezi zo  zo  ezi   ezo   eziya/ezaa
        11  u-(lu)/u-lu         lu  lu  lu     lu  lwa olu      olu           lo  lo  olu   olo   oluya/olwaa
        14  u-bu/u-(bu)         bu  bu  bu     bu  ba  obu      obu           bo  bo  obu   obo   obuya/obaa
        15  u-ku                ku  ku  ku     ku  kwa oku      oku           ko  ko  oku   oko   okuya/okwaa
        1ps .                   ndi ndi ndi    ndi .   endi     .             m   nde
        2ps .                   u   wu/ku u/wu ku  .   o        .             we  we
        1pp .                   si  si  si     si  .   esi      .             thi so
        2pp .                   ni  ni  ni     ni  .   eni      .             ni  no
    """,
    "nr": """
        1   u-m/u-mu            u/a ka  a/e/u/ka m/mu wa o/a    om/omu        ye  wo/ye lo/lona loyo/lowo loya
        1a  u-
        2   a-ba/a-be           ba  ba  ba/be  ba  ba  aba      aba           bo  bo  laba  labo  labaya
        2a  a-bo
        3   u-m/u-mu/u-(m)      u   wu  u/wu   wu  wa  o        om/omu        wo  wo  lo/lona loyo/lowo loya
        4   i-mi                i   yi  i/yi   yi  ya  e        emi           yo  yo  le/lena leyo leya
        5   i-(li)/i-li         li  li  li     li  la  eli      eli           lo  lo  leli  lelo  leliya
        6   a-ma/a-me           a   ka/wa a/ka wa  wa/a a       ama           wo  wo/o la/lawa lawo lawaya
        7   i-si                si  si  si     si  sa  esi      esi           so  so  lesi  leso  lesiya
        8   i-zi/ii-n/ii-m/ii-  zi  zi  zi     zi  za  ezi      ezin/ezim/ezi zo  zo  lezi  lezo  leziya
        9   i-n/i-m/i-          i   yi  i/yi   yi  ya  e        en/em/e       yo  yo  le/lena leyo leya
        10  ii-n/ii-m/ii-/i-zin/i-zim/i-zi zi zi zi zi za ezi   ezin/ezim/ezi zo  zo  lezi  lezo  leziya
        14  u-bu/u-(bu)         bu  bu  bu     bu  ba  obu      obu           bo  bo  lobu  lobo  lobuya
        15  u-ku                ku  ku  ku     ku  kwa oku      oku           kho ko  lokhu lokho lokhuya
        1ps .                   ngi ngi ngi    ngi .   engi     .             mi  nge
        2ps .                   u   wu  u/wu   ku  .   o        .             we  we
        1pp .                   si  si  si     si  .   esi      .             thi so
        2pp .                   ni  ni  ni     ni  .   eni      .             ni  no
    """,
    "ss": """
        1   u-m/u-mu            u/a ka  a/e/u/ka m/mu wa lo/la  lom/lomu      ye  wo/ye lo/lona lowo/loyo loya/lowa
        1a  -
        2   -ba/-be             ba  ba  ba/be  ba  ba  laba     laba          bo  bo  laba  labo  labaya
        2a  -bo
        3   u-m/u-mu/u-(m)      u   wu  u/wu   wu  wa  lo       lom/lomu      wo  wo  lo/lona lowo/loyo loya/lowa
        4   i-mi                i   yi  i/yi   yi  ya  le       lemi          yo  yo  le/lena leyo leya
        5   -li/-(li)           li  li  li     li  la  leli     leli          lo  lo  leli  lelo  leliya
        6   e-ma                a   ka/wa a/e/ka wa a  la       lama          wo  o/wo la/lawa lawo lawaya
        7   -si                 si  si  si     si  sa  lesi     lesi          so  so  lesi  leso  lesiya
        8   -ti                 ti  ti  ti     ti  ta  leti     letin/letim/leti to to leti leto  letiya
        9   i-n/i-m/i-          i   yi  i/yi   yi  ya  le       len/lem/le    yo  yo  le/lena leyo leya
        10  -tin/-tim/-ti       ti  ti  ti     ti  ta  leti     letin/letim/leti to to leti leto  letiya
        11  -lu                 lu  lu  lu     lu  lwa lolu     lolu          lo  lo  lolu  lolo  loluya
        14  -bu/-(bu)           bu  bu  bu     bu  ba  lobu     lobu          bo  bo  lobu  lobo  lobuya
        15  -ku                 ku  ku  ku     ku  kwa loku     loku          ko  ko  loku/lokhu loko/lokho lokuya
        1ps .                   ngi ngi ngi    ngi .   lengi    .             mi  nge
        2ps .                   u   wu  u/wu   ku  .   lo       .             we  we
        1pp .                   si  si  si     si  .   lesi     .             tsi so
        2pp .                   ni  ni  ni     ni  .   leni     .             ni  no
    """,
}
LANGUAGES = tuple(_TABLES)

#: The classes in which a noun of each class may also be met: its singular or its plural.
PAIRED = {
    **{"1": ("2",), "2": ("1",), "1a": ("2a",), "2a": ("1a",), "3": ("4",), "4": ("3",), "5": ("6",)},
    **{
        "6": ("5", "14", "9"),
        "7": ("8",),
        "8": ("7",),
        "9": ("10",),
        "10": ("9", "11"),
        "11": ("10",),
        "14": (),
        "15": (),
    },
}
PLURALS = ("2", "2a", "4", "6", "8", "10")


@cache
def column(lang: str, name: str) -> dict[str, tuple[str, ...]]:
    """Each form in a column, with the classes and persons that share it."""
    place = _COLUMNS.split().index(name) + 1
    rows = {cells[0]: cells for cells in map(str.split, _TABLES[lang].strip().splitlines())}
    forms: dict[str, tuple[str, ...]] = {}
    for noun_class, cells in rows.items():
        cells = cells if name == "noun" else rows[noun_class.removesuffix("a")]
        for form in cells[place].split("/") if place < len(cells) and cells[place] != "." else ():
            forms[form] = (*forms.get(form, ()), noun_class)
    return forms
