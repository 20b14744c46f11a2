import io
import json
import tempfile
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from filingraph import FilingGraph

from support.interfaces import SMALL_FILING, load_suppliers

SUPPLIERS = {"question": "Who are Velmora's suppliers?"}
BRIEF = {"question": "Why did Velmora's stock fall after its Q4 2024 earnings?"}


@pytest.fixture
def api(sample, serve):
    return serve(sample)


def finished(client):
    """The newest load, once it has ended."""
    while (job := client.get("/api/jobs").json()[0])["state"] in ("waiting", "running"):
        time.sleep(0.1)
    return job


def test_an_answer_is_the_facades_in_every_format(api, sample):
    expected = sample.ask(**SUPPLIERS).markdown
    assert api.post("/api/ask", json=SUPPLIERS).json()["answer"] == expected
    assert api.post("/api/ask?format=markdown", json=SUPPLIERS).text == expected + "\n"
    assert api.post("/api/ask?format=csv", json=SUPPLIERS).content.startswith(b"\xef\xbb\xbfparty,")
    *steps, last = map(json.loads, api.post("/api/ask/stream", json=SUPPLIERS).text.splitlines())
    assert last["answer"]["answer"] == expected
    assert [event["step"]["node"] for event in steps] == [step["node"] for step in last["answer"]["trace"]]
    assert "empty" in json.loads(api.post("/api/ask/stream", json={"question": " "}).text.splitlines()[-1])["error"]


def test_a_step_is_sent_before_the_run_goes_on(api, monkeypatch):
    received, ask = threading.Event(), FilingGraph.ask

    def waiting(graph, on_step, **given):
        def step(ended):
            on_step(ended)
            waits.append(received.wait(60))

        return ask(graph, on_step=step, **given)

    waits = []
    monkeypatch.setattr(FilingGraph, "ask", waiting)
    with api.stream("POST", "/api/ask/stream", json=SUPPLIERS) as response:
        for _ in response.iter_lines():
            received.set()
    assert len(waits) > 1 and all(waits)


def test_each_quote_can_be_opened_in_its_passage(api):
    legs = [leg for finding in api.get("/api/show?party=VLMQ").json()["findings"] for leg in finding["legs"]]
    assert len(legs) > 5
    for leg in legs:
        cited = leg["citation"]
        assert cited["quote"] in api.get("/api/passage", params={"id": cited["passage"]}).json()["text"]
    edge = {"subject": legs[0]["subject"]["id"], "type": legs[0]["type"], "object": legs[0]["object"]["id"]}
    assert api.get("/api/citation", params=edge).json()["url"].startswith("https://www.sec.gov/")


def test_exploring(api):
    expected = {
        "entities?text=kest": "Kestrava",
        "filers": "Velmora",
        "neighbours?party=VLMQ&relation=competitors": "Orvantis",
        "changes?party=VLMQ": "Quarzell",
        "paths?party=Halvenor&to=VLMQ": "Tessolyn",
        f"exposure?party=Halvenor&portfolio={api.get('/api/portfolios').json()[0]['id']}": "weight",
        "cypher/schema": "SUPPLIES",
        "export/edges?format=graphml": "</graphml>",
    }
    for path, text in expected.items():
        assert text in api.get(f"/api/{path}").raise_for_status().text, path
    assert len(api.post("/api/search", json={"question": "memory prices", "k": 3}).json()) == 3


def test_errors_name_their_cause(api, monkeypatch):
    def refusal(response):
        return response.status_code, response.json()["error"]

    assert refusal(api.post("/api/ask", json=SUPPLIERS | {"asof": "2024-01-01"}))[1].startswith("asof:")
    assert refusal(api.post("/api/ask", json=SUPPLIERS | {"llm": "openai:any"}))[0] == 422
    assert refusal(api.get("/api/show?party=VLMQ&as_of=soon"))[1].startswith("as_of:")
    assert refusal(api.get("/api/entity?party=Zorblaxian"))[0] == 404
    assert refusal(api.get("/api/passage?id=absent"))[0] == 404
    assert refusal(api.post("/api/cypher", json={"query": "MATCH (n) DETACH DELETE n"}))[0] == 400
    monkeypatch.setattr(FilingGraph, "schema", lambda _: {}["a detail for the log alone"])
    code, message = refusal(api.get("/api/cypher/schema"))
    assert code == 500 and "a detail" not in message


def test_a_reviewed_run_gives_its_report_and_no_path(api, sample):
    run = api.post("/api/ask", json=BRIEF | {"review": True}).json()["run"]
    assert [waiting["id"] for waiting in api.get("/api/runs").json()] == [run]
    assert api.get(f"/api/runs/{run}/report").status_code == 404
    sent = api.post(f"/api/runs/{run}", json={"action": "approve", "by": "A. Reviewer"})
    assert sent.json()["status"] == "answered"
    assert "<svg" in api.get(f"/api/runs/{run}/report").text
    for response in (sent, api.get(f"/api/runs/{run}"), api.get(f"/api/runs/{run}/answer")):
        assert response.json()["reports"] == [f"{run}.md", f"{run}.html"]


def test_rendered_markdown_holds_no_markup_of_its_writers(api):
    text = "<script>alert(1)</script> ![x](https://site.example/x.png) [y](javascript:alert(1)) **bold**"
    html = api.post("/api/render", json={"markdown": text}).json()["html"]
    assert "<strong>bold</strong>" in html
    assert not any(part in html for part in ("<script", "<img", 'href="javascript'))


def test_sixteen_clients_get_the_answers_that_one_does(api):
    def answers(_):
        asked = api.post("/api/ask", json=SUPPLIERS).json()["answer"]
        found = api.post("/api/search", json={"question": "memory prices"}).json()
        return asked, found, api.get("/api/exposure?party=Halvenor").json()

    with ThreadPoolExecutor(16) as clients:
        assert list(clients.map(answers, range(16))) == [answers(0)] * 16


def test_a_request_cannot_name_a_path(edgar, empty, serve, tmp_path, monkeypatch):
    private = tmp_path / "private.txt"
    private.write_text(SMALL_FILING)
    (uploads := tmp_path / "uploads").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(uploads))
    client = serve(empty)
    assert client.post("/api/ingest/files", data={"files": str(private)}).status_code == 422
    assert client.post("/api/ingest/edgar", json={"ticker": str(private)}).status_code == 422
    assert client.get("/static/%2e%2e/api.py").status_code == 404
    manifest, archive = f"path\n{private}\n", io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        packed.writestr("manifest.csv", manifest)
    sent = {
        "../../outside.pdf": b"%PDF-1.7",
        "Manifest.csv": manifest,
        "list.csv": manifest,
        "a.zip": archive.getvalue(),
    }
    files = [("files", file) for file in sent.items()]
    client.post("/api/ingest/files", files=files).raise_for_status()
    job = finished(client)
    assert "outside.pdf" in [failure["source"] for failure in job["report"]["failed"]]
    assert str(uploads) not in json.dumps(job)
    assert not any(document.get("filer") for document in empty.documents())
    assert not list(tmp_path.rglob("outside.pdf")) and not list(uploads.glob("filingraph-upload*"))


def test_a_ticker_is_downloaded_or_its_job_says_why_not(edgar, empty, serve):
    client = serve(empty)
    assert client.post("/api/ingest/edgar", json={"ticker": "none"}).status_code == 202
    assert "NONE" in finished(client)["error"].upper()
    client.post("/api/ingest/edgar", json={"ticker": "plwq", "forms": ["10-K"], "since": "2024"})
    assert finished(client)["report"]["loaded"] == 1


def test_corrections(empty, serve):
    load_suppliers(empty.store, "Tarnhollow Optics", "Tarnhollow Optics, Inc.", "Tarnhollow Optics Europe")
    client = serve(empty)

    def decide(action, **body):
        client.post(f"/api/decisions/{action}", json=body).raise_for_status()
        return len(client.get("/api/neighbours?party=ALDQ&relation=suppliers").json()["entities"])

    (pair,) = client.get("/api/proposals").json()
    assert decide("merge", keep=pair["keep"], other=pair["other"]) == 2
    client.delete(f"/api/decisions/{client.get('/api/decisions').json()[0]['id']}").raise_for_status()
    assert decide("split", party=pair["keep"], spelling="Tarnhollow Optics, Inc.") == 4
    assert decide("add", subject="Wexcombe Glass", type="SUPPLIES", object="ALDQ", note="Seen on a visit") == 5
    assert [decision["action"] for decision in client.get("/api/decisions").json()] == ["split", "add"]

    # An analyst's own claim is shown, exported and rejected like any other.
    (edge,) = client.post("/api/cypher", json={"query": "MATCH p = ({name: 'Wexcombe Glass'})-->() RETURN p"}).json()[
        "edges"
    ]
    ends = {"subject": edge["source"], "type": edge["type"], "object": edge["target"]}
    assert "Seen on a visit" in client.get("/api/citation", params=ends).json()["quote"]
    assert "Seen on a visit" in client.get("/api/export/claims").text
    assert decide("reject", **ends) == 4
