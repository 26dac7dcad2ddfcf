"""The clause model's templates. `clauses.py`, `relations.py` and `traits.py` define the names in them."""

_THE_PHRASE = """
    word[first]; word[last]; stem[last]; analysis[last]; readings[last] case[last]; suffix2[last] case[last]
    word[first] suffix2[last]; word[first] class[last] governed[first]; class[last] pos[first] pos[before]
    case[last] odds[last]; case[first] odds[first]; case[last] runner_up[last] odds[last]
    word[first] case[first] odds[first]; word[last] case[last] sure[last]
    pos[first] pos[last] concord[last] governed[first]; case[last] sure[last] governed[first]
"""
_ITS_NEIGHBOURS = """
    word[before]; word[before] pos[first] concord[last]; word[before] word[before2]; word[before] word[first]
    word[after]; word[first] word[after]; word[before] word[after]; word[last] pos[before]
    tag[before] pos[first] pos[last] concord[last]; tag[after] pos[first] pos[last] concord[last]
    tag[before] tag[before2] case[last]; tag[after] tag[after2] case[last]; pos[before] pos[after] pos[first] pos[last]
    word[left]; word[right]; tag[left] tag[right] pos[first]; tag[left] case[last]; tag[right] case[last]
    word[before] suffix2[last] pos[last]; tag[before] alike[before,first] case[last]
"""
_THE_VERB_ON_THE_LEFT = """
    stem[lv] verb_kind[lv] reach[lv,first] governed[first]; word[lv] reach[lv,first] governed[first]
    stem[lv] agrees[lv_finite,numbered] reach[lv,first] governed[first]
    suffix2[lv] agrees[lv_finite,numbered] reach[lv,first] governed[first]
    class[lv] verb_kind[lv] agrees[lv_finite,numbered] reach[lv,first] governed[first]
    class[lv] agrees[lv_finite,numbered] arguments[lv,first] gap[lv,first] governed[first]
    class[lv] agrees[lv_finite,numbered] arguments[lv_start,lv_finite] reach[lv,first] governed[first]
    class[lv] pos[first] pos[last] reach[lv,first] governed[first]
    person[lv_finite] reach[lv,first] governed[first]; verb_kind[lv] class[lv] reach[lv,first] governed[first]
    agrees[lv_finite,numbered] distance[lv,first] gap[lv,first] governed[first]
    verb_kind[lv] agrees[lv_finite,numbered] reach[lv,first] pos[first] governed[first]
    verb_kind[lv] agrees[lv_finite,numbered] reach[lv,first] arguments[lv_start,lv_finite] governed[first]
    verb_kind[lv] agrees[lv_finite,numbered] reach[lv,first] arguments[lv,first] governed[first]
    verb_kind[lv] agrees[lv_finite,numbered] reach[lv,first] arguments[last,clause_end] governed[first]
    word[lv_particle] agrees[lv_finite,numbered] reach[lv,first] governed[first]
    tag[lv_opener] agrees[lv_finite,numbered] reach[lv,first] pos[lv] governed[first]
    word[lv_opener] arguments[lv_start,lv_finite] reach[lv,first] pos[lv] governed[first]
    clitics[lv_opener,lv_finite] agrees[lv_finite,numbered] reach[lv,first] governed[first]
    stem[lv_governor] word[lv_particle] agrees[lv_finite,numbered] reach[lv,first] governed[first]
"""
_THE_VERB_ON_THE_RIGHT = """
    stem[rv] verb_kind[rv] reach[last,rv_finite] governed[first]; stem[rv] pos[first] distance[last,rv_finite]
    class[rv] verb_kind[rv] agrees[numbered,rv_finite] reach[last,rv_finite] governed[first]
    class[rv] word[first] agrees[numbered,rv_finite] reach[last,rv_finite]
    agrees[numbered,rv_finite] reach[last,rv_finite] governed[first]
    word[first] agrees[numbered,rv_finite] reach[last,rv_finite]; person[rv_finite] reach[last,rv_finite] pos[first]
    agrees[numbered,rv_finite] distance[last,rv_finite] gap[last,rv_finite] governed[first]
    verb_kind[rv] agrees[numbered,rv_finite] reach[last,rv_finite] pos[left] governed[first]
    pos[rv] agrees[numbered,rv_finite] reach[last,rv_finite] arguments[last,rv_finite] governed[first]
    pos[rv] agrees[numbered,rv_finite] reach[last,rv_finite] arguments[rv,rv_end] governed[first]
    verb_kind[rv] agrees[numbered,rv_finite] arguments[rv,rv_end] word[first]
    word[first] tag[rv_next] reach[last,rv_finite]; word[first] arguments[last,rv_finite] agrees[numbered,rv_finite]
    word[rv_particle] agrees[numbered,rv_finite] reach[last,rv_finite] governed[first]
    clitics[last,rv_finite] alike[last,rv_particle] reach[last,rv_finite] pos[first]
    reach[lv,first] reach[last,rv_finite] agrees[lv_finite,numbered] agrees[numbered,rv_finite] governed[first]
    gap[lv,first] gap[last,rv_finite] pos[left] agrees[numbered,rv_finite]; pos[lv] pos[rv] pos[left] pos[right]
    pos[lv] tag[left] arguments[last,rv_finite] agrees[numbered,rv_finite]
"""
_PHRASES_JOINED_TO_IT = """
    word[link] case[previous] alike[previous,last]; word[link] case[previous] governed[previous]
    pos[link] case[peer] sure[peer] alike[peer_first,first]; pos[link] case[peer] sure[peer] case[last] sure[last]
    word[link] case[peer] governed[peer] reach[last,rv_finite] agrees[numbered,rv_finite]
    pos[link] case[peer] verb_kind[lv] gap[lv,first]; pos[link] case[previous] pos[first] pos[last] pos[previous]
    word[after] case[next] sure[next] alike[last,next]; pos[after] case[next] sure[next] pos[last] alike[last,next]
    word[after] pos[lv] number[rv_finite] number[last] arguments[last,rv_finite]
"""
_ADDRESS = """
    pos[before] pos[after] pos[first] pos[left_you] pos[right_you]; pos[before] pos[after] pos[first] runner_up[last]
    pos[before] word[after] readings[last] shape[last]; pos[before] pos[after] class[last] pos[first]
"""
TEMPLATES = "".join(
    [_THE_PHRASE, _ITS_NEIGHBOURS, _THE_VERB_ON_THE_LEFT, _THE_VERB_ON_THE_RIGHT, _PHRASES_JOINED_TO_IT, _ADDRESS]
)
