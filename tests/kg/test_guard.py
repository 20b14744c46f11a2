import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from filingraph.errors import QueryError
from filingraph.kg.guard import run_read_only

from support.graphs import dump


@pytest.mark.parametrize(
    "query",
    [
        "CREATE (:Company {name: 'x'})",
        "MATCH (n) DETACH DELETE n",
        "MATCH (n:Company) CALL (n) { SET n.name = 'x' } RETURN n",
        "MATCH (n:Company) FOREACH (x IN [1] | REMOVE n.name)",
        "DROP INDEX passage_text",
        "RETURN 1; CREATE (:Company)",
        "PROFILE CREATE (:Company)",
        "CALL db.createLabel('X')",
        "CALL dbms.listConfig()",
        "CALL db.awaitIndexes",
        "SHOW SETTINGS",
        "SHOW TRANSACTIONS",
        "SHOW USERS",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
        "LOAD CSV FROM 'file:///missing.csv' AS row RETURN row",
        "",
    ],
)
def test_only_reading_the_graph_is_allowed(sample_store, query):
    before = sample_store.read("MATCH (n) RETURN count(n) AS nodes, count(n.name) AS names")
    with pytest.raises(QueryError):
        run_read_only(sample_store, query)
    assert sample_store.read("MATCH (n) RETURN count(n) AS nodes, count(n.name) AS names") == before


@pytest.mark.parametrize(
    "call", ["apoc.version()", "`apoc`.`version` ()", "apoc /* */ . version()", r"apoc\u002eversion()"]
)
def test_plug_in_functions_are_refused_before_the_server_sees_them(sample_store, call):
    with pytest.raises(QueryError, match=r"apoc\.version is not allowed"):
        run_read_only(sample_store, f"RETURN {call}")


def test_no_request_leaves_the_server(sample_store):
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        with pytest.raises(QueryError, match="LoadCSV"):
            run_read_only(
                sample_store,
                f"CALL () {{ LOAD CSV FROM 'http://127.0.0.1:{server.server_port}' AS r RETURN r }} RETURN r",
            )
        server.shutdown()
    assert requests == []


def test_words_in_strings_and_comments_are_only_text(sample_store):
    before = dump(sample_store)
    found = run_read_only(
        sample_store,
        "// DELETE a.b()\nRETURN 'CREATE apoc.x()' AS a, $b AS b, date.truncate('year', date('2024-05-01')) AS c;",
        {"b": "`'\""},
    )
    assert found.rows == [{"a": "CREATE apoc.x()", "b": "`'\"", "c": "2024-01-01"}]
    assert dump(sample_store) == before


def test_rows_are_capped(sample_store):
    found = run_read_only(sample_store, "UNWIND range(1, 1000000000) AS n RETURN n", max_rows=3)
    assert (len(found.rows), found.truncated) == (3, True)


def test_a_slow_query_is_stopped(sample_store):
    with pytest.raises(QueryError, match="did not finish"):
        run_read_only(
            sample_store, "MATCH (a), (b), (c), (d) WHERE a.id + b.id = c.id + d.id + 'x' RETURN count(*)", timeout=0.3
        )


def test_paths_come_back_plain_and_ready_to_draw(sample_store):
    found = run_read_only(sample_store, "MATCH p = (:Passage)-[:MENTIONS]->(:Company) RETURN p LIMIT 1")
    passage, edge, company = found.rows[0]["p"]
    assert "embedding" not in passage and edge == {"type": "MENTIONS"}
    assert [(e["source"], e["target"]) for e in found.edges] == [(passage["id"], company["id"])]


def test_a_syntax_error_says_where(sample_store):
    with pytest.raises(QueryError, match="line 2, column"):
        run_read_only(sample_store, "MATCH (n)\nRETRUN n")


def test_a_misspelt_label_is_named(sample_store):
    (warning,) = run_read_only(sample_store, "MATCH (c:Compny) RETURN c.name").warnings
    assert "Compny" in warning
