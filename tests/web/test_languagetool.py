import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st


@pytest.fixture
def tool(server, monkeypatch):
    """A real client, which with `remote_server` talks to our service alone."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with pytest.importorskip("language_tool_python").LanguageTool("mi", remote_server=server.url) as tool:
        yield tool


def check(client, **fields):
    return client.post("/v2/check", data=fields).json()


def corrected(text, matches):
    """As a client that counts in UTF-16 would do it."""
    units = text.encode("utf-16-le")
    for match in reversed(matches):
        start, end = 2 * match["offset"], 2 * (match["offset"] + match["length"])
        units = units[:start] + match["replacements"][0]["value"].encode("utf-16-le") + units[end:]
    return units.decode("utf-16-le")


@pytest.mark.parametrize(
    ("language", "typed", "right"),
    [
        ("mi", "🌿🌿 Tena koutou,\r\ne te whanau", "🌿🌿 Tēnā koutou,\r\ne te whānau"),
        ("en-NZ", "Our whanau & friends went to Taupo.", "Our whānau & friends went to Taupō."),
        ("ki", "Mundu mwega", "Mũndũ mwega"),
        ("auto", "Kia ora, e te whanau", "Kia ora, e te whānau"),
        ("auto", "Mundu mwega na ciana ciake", "Mũndũ mwega na ciana ciake"),
    ],
)
def test_a_real_client_corrects_a_text(tool, language, typed, right):
    tool.language = language
    assert tool.correct(typed) == right
    assert tool.check(right) == []


def test_a_match_shows_its_word_in_its_sentence(tool):
    [match] = tool.check("Kia ora. Ko te whanau nui. Ka pai.")
    assert (match.matched_text, match.context, match.rule_issue_type) == ("whanau", "Ko te whanau nui.", "misspelling")


def test_accepting_one_correction_does_not_hide_the_next(client):
    text = "Tena koutou, ka haere nga tamariki me o ratou matua ki te marae"
    matches = check(client, language="mi", text=text)["matches"]
    sure = [match["offset"] for match in matches if match["rule"]["id"] == "MISSING_MARK"]
    for done in range(1, len(matches)):
        left = check(client, language="mi", text=corrected(text, matches[:done]))["matches"]
        assert {match["offset"] for match in left} >= {offset for offset in sure if offset >= matches[done]["offset"]}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.sets(st.integers(0, 22)))
def test_markup_is_counted_and_never_touched(client, cuts):
    typed, right, markup = "🌿 Tena koutou te whanau", "🌿 Tēnā koutou te whānau", "<a href='whanau🌿'>"
    pieces = list(zip([0, *sorted(cuts)], [*sorted(cuts), None], strict=True))
    annotation = [part for start, end in pieces for part in ({"markup": markup}, {"text": typed[start:end]})]
    matches = check(client, language="mi", data=json.dumps({"annotation": annotation}))["matches"]
    sent, wanted = ("".join(markup + text[start:end] for start, end in pieces) for text in (typed, right))
    assert corrected(sent, matches) == wanted


def test_markup_can_stand_for_a_break(client):
    annotation = [{"text": "te whanau"}, {"markup": "<p>", "interpretAs": "\n\n"}, {"text": "nga hui"}]
    matches = check(client, language="mi-NZ", data=json.dumps({"annotation": annotation}))["matches"]
    assert corrected("te whanau<p>nga hui", matches) == "te whānau<p>ngā hui"


def test_every_way_of_asking_gets_the_same_answer(client):
    fields = {"language": "mi", "text": "Tēnā koe & 50%25, e te whanau", "level": "picky"}
    answer = check(client, **fields)
    assert [match["offset"] for match in answer["matches"]] == [23]
    assert client.get("/v2/check", params=fields).json() == answer
    assert client.post("/v2/check", files={name: (None, value) for name, value in fields.items()}).json() == answer
    assert client.post("/v2/check", content=f"text={fields['text']}&language=mi").json() == answer


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"language": "de", "text": "a"}, "Choose from: mi, ki, en-NZ"), ({}, '"text"'), ({"data": "[1"}, "JSON")],
)
def test_a_bad_request_gets_its_cause(client, fields, cause):
    response = client.post("/v2/check", data=fields)
    assert (response.status_code, cause in response.text) == (400, True)
