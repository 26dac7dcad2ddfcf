import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import unquote

import pytest

import spacy_lowres


def test_restore_gives_the_text_and_its_changes(client):
    answer = client.post("/api/restore", json={"pipeline": "mi", "text": "🌿 Kia ora, e te whanau"}).json()
    assert answer["text"] == "🌿 Kia ora, e te whānau"
    [change] = answer["changes"]
    assert [change[key] for key in ("start", "end", "original", "restored")] == [16, 22, "whanau", "whānau"]
    assert 0.5 < change["confidence"] <= 1


def test_analyze_gives_words_and_their_gloss(client):
    answer = client.post("/api/analyze", json={"pipeline": "el", "text": "Είδα τον σκύλο."}).json()
    assert [word.get("case") for word in answer["sentences"][0]] == [None, "Acc", "Acc", None]
    assert "σκύλο" in answer["html"]


def test_clients_at_once_each_get_their_own_answer(client):
    requests = [{"text": f"Ko te whanau Maaori {n}. " * (1 + n), "double_vowels": n % 2 == 0} for n in range(40)]

    def ask(number):
        words = client.post("/api/analyze", json={"text": f"te whanau{number}"}).json()["sentences"][0]
        return words[1]["text"], client.post("/api/restore", json=requests[number]).json()["text"]

    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(ask, range(40)))
    assert answers == [(f"whanau{n}", spacy_lowres.restore(**request)) for n, request in enumerate(requests)]


def test_a_file_comes_back_as_a_download_with_its_type_and_encoding(client):
    file = ("C:\\tuhinga\\whānau; <b>.csv", "a;b\r\nte whänau;te whänau".encode("cp1252"))
    response = client.post("/api/restore-file", files={"file": file}, data={"column": "a"})
    assert response.content == "a;b\r\nte whānau;te whänau".encode("utf-8-sig")
    described = [response.headers[name] for name in ("X-Document-Type", "X-Encoding", "X-Output-Encoding")]
    assert described == ["csv", "cp1252", "utf-8-sig"]
    disposition, name = response.headers["Content-Disposition"].split(";")
    assert (disposition, unquote(name)) == ("attachment", " filename*=UTF-8''whānau; <b>.csv")


def test_the_choices_from_a_review_go_into_the_file(client):
    file = {"file": ("a.csv", "a,b\nte whanau,Ko te whanau nui.\n")}
    review = client.post("/api/review-file", files=file).json()
    assert (review["type"], review["headers"]) == ("csv", ["a", "b"])
    second = review["findings"][-1]
    assert [second[key] for key in ("line", "before", "restored", "after")] == [2, "Ko te ", "whānau", " nui."]

    def restore(spelling):
        return client.post("/api/restore-file", files=file, data={"choices": json.dumps({second["id"]: spelling})})

    assert restore("whanau").text.endswith("te whānau,Ko te whanau nui.\n")
    assert "does not fit" in restore("=1+1").json()["detail"]


def test_a_glossary_is_for_its_own_request_alone(client):
    answers = [client.post("/api/restore", json={"text": "te whanau", "glossary": words}) for words in ("whanau", "")]
    assert [answer.json()["text"] for answer in answers] == ["te whanau", "te whānau"]


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("restore", {"pipeline": "el", "text": "a"}, 400, "Choose from: mi"),
        ("analyze", {"pipeline": str(spacy_lowres.path("mi")), "text": "a"}, 400, "no pipeline"),
        ("restore", {"text": "a", "preserv": False}, 422, "preserv"),
        ("restore", {"text": "\ud800"}, 422, "text"),
        ("analyze", {"text": "a" * 100_001}, 422, "100,000 characters"),
        ("restore-file", {}, 422, "file"),
        ("feedback", {"message": " "}, 422, "The message is empty."),
    ],
)
def test_a_bad_request_gets_its_cause(client, path, body, status, cause):
    response = client.post(f"/api/{path}", content=json.dumps(body), headers={"Content-Type": "application/json"})
    assert response.status_code == status
    assert cause in response.json()["detail"][:200]


def test_an_upload_over_the_limit_is_refused_before_it_is_sent(server):
    connection = HTTPConnection(server.url.removeprefix("http://"), timeout=10)
    headers = {"Content-Length": str(101 << 20), "Content-Type": "multipart/form-data; boundary=b"}
    connection.request("POST", "/api/restore-file", headers=headers)
    with connection.getresponse() as response:
        assert (response.status, b"100 MB" in response.read()) == (413, True)
    connection.close()


def test_a_misspelt_form_field_is_refused(client):
    response = client.post("/api/restore-file", files={"file": ("a.csv", "a,b")}, data={"columns": "a"})
    assert (response.status_code, "columns" in response.json()["detail"]) == (422, True)


def test_a_body_of_unstated_length_has_the_same_limit(client):
    assert client.post("/api/restore", content=(b" " * (1 << 20) for _ in range(26))).status_code == 413


def test_only_feedback_is_kept(client, server):
    text = "te whanau confidential"
    client.post("/api/restore", json={"text": text})
    client.post("/api/restore-file", files={"file": ("confidential.txt", text + " " * 2_000_000)})
    client.post("/api/restore-file", files={"file": ("confidential.docx", text)})
    entries = client.post("/api/read-glossary?name=confidential.csv", content="José;Zoë".encode("cp1252")).json()
    assert entries == ["José", "Zoë"]
    with closing(HTTPConnection("127.0.0.1", server.port)) as dropped:
        dropped.request("POST", "/v2/check", headers={"Content-Length": "9"})
    assert client.post("/api/feedback", json={"message": "Ka pai\n!"}).status_code == 204
    kept = {file.name: file.read_text("utf-8") for file in server.folder.iterdir()}
    assert json.loads(kept.pop("feedback.jsonl").splitlines()[-1])["message"] == "Ka pai\n!"
    assert kept == {"log": ""}


def test_analysed_words_leave_the_vocabulary():
    service = pytest.importorskip("spacy_lowres.web.service")
    nlp = spacy_lowres.load("mi")
    service.Service({"mi": nlp}).analyze(service.AnalyzeRequest(text="te whanau Zyxwvut"))
    assert "Zyxwvut" not in nlp.vocab.strings
