"""Gĩkũyũ. The word lists are model-written."""

from spacy.attrs import LIKE_NUM
from spacy.language import Language

from spacy_lowres.lang.lex_attrs import like_number, with_bare_forms
from spacy_lowres.lang.tokenizer import AMONG_ENGLISH, Defaults

STOP_WORDS = with_bare_forms(
    """
    na nĩ no o ta kana atĩ atĩrĩ tondũ nĩguo nĩgeetha nĩgetha angĩkorwo rĩrĩa ningĩ ti kũrĩ harĩ thĩinĩ nginya
    wa a ya rĩa ma kĩa gĩa cia rwa ka ga twa kwa gwa ha
    niĩ wee we ithuĩ inyuĩ nake nao nayo nacio naguo namo narĩo nakĩo
    ũyũ aya ĩno ici rĩrĩ maya gĩkĩ ũcio acio ĩyo icio rĩu macio kĩu kũu hau gũkũ haha ũguo ũũ
    ũrĩa arĩa ĩrĩa iria marĩa kĩrĩa kũrĩa harĩa wakwa waku wake witũ wanyu wao othe yothe ciothe mothe wothe
    """
)
NUMBER_WORDS = with_bare_forms(
    """
    ĩmwe ũmwe kĩmwe rĩmwe igĩrĩ eerĩ erĩ meerĩ merĩ ĩĩrĩ ithatũ atatũ matatũ ĩtatũ inya ithano atano matano ĩtano
    ithathatũ atandatũ matandatũ ĩtandatũ mũgwanja inyanya anana manana ĩnana kenda ikũmi mĩrongo igana magana
    ngiri milioni mirioni
    """
)


class GikuyuDefaults(Defaults):
    rules = AMONG_ENGLISH
    stop_words = STOP_WORDS
    lex_attr_getters = {LIKE_NUM: like_number(NUMBER_WORDS)}  # noqa: RUF012


class Gikuyu(Language):
    lang = "ki"
    Defaults = GikuyuDefaults
