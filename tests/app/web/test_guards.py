"""Who may call the API, and with how much."""

import pytest

from filingraph import FilingGraph
from filingraph.app.web import guards
from filingraph.app.web.server import WebServer
from filingraph.errors import InputError

TOKEN = "a-token-of-enough-length"


def test_other_sites_pages_are_refused(sample, serve):
    client = serve(sample)
    port = client.base_url.port

    def status(**headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return client.post("/api/cypher", json={"query": "RETURN 1"}, headers=named).status_code

    assert status() == status(Host=f"localhost:{port}", Origin=f"http://localhost:{port}") == 200
    assert status(Host=f"[::1]:{port}", Sec_Fetch_Site="same-origin") == 200
    for host in (f"site.example:{port}", "localhost.site.example", "[", ""):
        assert status(Host=host) == 403
    for origin in ("https://site.example", "null", f"http://127.0.0.1:{port + 1}"):
        assert status(Origin=origin) == 403
    assert status(Sec_Fetch_Site="cross-site") == status(Sec_Fetch_Site="same-site") == 403
    assert client.get("/", headers={"Host": "site.example"}).status_code == 403
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]


def test_with_a_token_every_route_needs_it(sample, serve):
    with FilingGraph(api_token=TOKEN) as graph:
        client = serve(graph)
        allowed = {"Authorization": f"Bearer {TOKEN}", "Host": "research.example"}
        assert client.get("/openapi.json").status_code == 401
        for path, methods in client.get("/openapi.json", headers=allowed).json()["paths"].items():
            for method in methods:
                assert client.request(method, path).status_code == 401, path
        wrong = client.get("/api/status", headers={"Authorization": f"Bearer {TOKEN}x"})
        assert wrong.status_code == 401 and TOKEN not in wrong.text
        assert client.get("/api/status", headers=allowed).status_code == 200
        assert client.get("/api/status", headers=allowed | {"Origin": "https://site.example"}).status_code == 403
        assert client.get("/").status_code == 200  # The page holds no data, and asks for the token.


@pytest.mark.parametrize("token", [None, "short"])
def test_another_address_needs_a_long_token(token):
    with pytest.raises(InputError, match="FILINGRAPH_API_TOKEN"):
        WebServer(FilingGraph(api_token=token), "0.0.0.0")


def test_a_taken_port_is_one_clear_error(sample, serve):
    with pytest.raises(InputError, match="another --port"):
        WebServer(sample, port=serve(sample).base_url.port)


def test_a_large_request_is_refused_whether_or_not_it_gives_its_size(sample, serve, monkeypatch):
    monkeypatch.setattr(guards, "MAX_REQUEST_BYTES", 1000)
    monkeypatch.setattr(guards, "MAX_UPLOAD_BYTES", 3000)
    client = serve(sample)
    body, headers = b'{"markdown": "' + b"x" * 2000 + b'"}', {"Content-Type": "application/json"}
    assert client.post("/api/render", json={"markdown": "x" * 900}).status_code == 200
    assert client.post("/api/render", content=body, headers=headers).status_code == 413
    assert client.post("/api/render", content=iter([body]), headers=headers).status_code == 413
    assert client.post("/api/ingest/files", files={"files": ("a.txt", b"x" * 4000)}).status_code == 413
