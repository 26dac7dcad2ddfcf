"""Nguni word classes. The lists are model-written."""

#: Written with a full stop, before a name.
TITLES = """
    Mnu Mnz Mnum Mnuz Mnumz Nkk Nks Nkz Nksz Nksk Nkszn Nkskz Nkosk Nkosz Mk Dkt Dokt Gq Gqr Njing
    Slz Solw Phrof Mfu Mfund
""".split()  # noqa: SIM905
#: Known only with their one capital, since English words end in them too.
ENGLISH_TITLES = ("Adv", "Gen", "Col", "Capt", "Lt", "Brig", "Sgt", "Cllr")
#: "For example", "and so on", "that is", "page" and "number".
ABBREVIATIONS = ("isib.", "sib.", "umz.", "umzk.", "njl.", "njll.", "okt.", "ikh.", "iph.", "nomb.")

_SHARED = """
    ke na nje kanye kunye khona lapha lapho lo le la laba labo leli lelo lesi leso lolu lolo lobu lobo lawo leyo lowo
    mina wena yena bona wona yona lona sona nina wonke bonke yonke lonke sonke konke
    wami wakho wakhe wabo yami yakho yakhe yabo yayo lakhe labo sakhe sabo kwakhe kwabo kwayo kuye kubo kuyo
"""
_OWN = {
    "zu": """
        futhi noma kodwa kepha kanti ukuthi ukuba ukuze uma ngoba ngakho njengoba nakuba bese yini lokhu lokho lezi lezo
        thina zona zonke zakhe zabo zayo wethu yethu kakhulu manje njalo kumele kufanele
    """,
    "xh": """
        kwaye yaye okanye kodwa kanti ukuba ukuze xa kuba ngoba ngoko njengoko nangona kwakhona oku oko ezi ezo eli elo
        esi eso olu olo aba abo apha apho mna thina zona zonke zakhe zabo zayo wethu yethu kakhulu ngoku njalo kufuneka
    """,
    "nr": """
        begodu godu namkha nofana kodwana kanti bona kobana ukobana ukuze nange nangabe ngombana njengombana nanyana
        lokhu lokho lezi lezo thina zona woke boke yoke loke soke zoke koke zabo wethu yethu khulu njalo kufanele
    """,
    "ss": """
        futsi noma nobe kodvwa kepha kantsi kutsi kuze kute uma nangabe ngoba ngobe ngako njengobe bese yini loku loko
        leti leto tsine mine wena tona tonkhe bonkhe konkhe wonkhe yonkhe takhe tabo wetfu yetfu kakhulu nyalo kufanele
    """,
}
STOP_WORDS = {lang: {*_SHARED.split(), *words.split()} for lang, words in _OWN.items()}

# Counting forms. In a sentence a numeral takes a concord, as in ezimbili, and the segmenter finds its stem.
NUMBER_WORDS = """
    kubili kuthathu kutsatfu kune kuhlanu sihlanu mbini isibini isithathu isine isihlanu isithupha sitfupha
    isithandathu isikhombisa sikhombisa isixhenxe likhomba isishiyagalombili isibhozo siphohlongo bunane
    isishiyagalolunye ithoba lithoba imfica ishumi lishumi itjhumi ikhulu likhulu inkulungwane iwaka isigidi sigidzi
""".split()  # noqa: SIM905
