"""The people in the graph of the labelled filings. Each floor lies under a figure in docs/people.md."""

import json
import subprocess
import sys
from collections import defaultdict

from filingraph.kg.names import person_name

CLAIMS = """
MATCH (s)<-[:SUBJECT]-(c:Claim)-[:OBJECT]->(o), (f:Filing {id: c.doc})
WHERE c.type IN ['OFFICER_OF', 'DIRECTOR_OF']
RETURN f.source AS source, c.filer AS filer, c.type AS type, c.quote AS quote, c.ended AS ended,
       {id: s.id, name: s.name, mention: c.subject_mention} AS subject,
       {id: o.id, name: o.name, mention: c.object_mention} AS object
"""


def test_the_labelled_filings_score_above_the_floors(labelled_store, shared_data, tmp_path):
    claims = tmp_path / "claims.jsonl"
    claims.write_text("\n".join(map(json.dumps, labelled_store.read(CLAIMS))))
    command = [sys.executable, shared_data.parent / "tools" / "score.py", "claims", claims, shared_data / "labels"]
    figures = json.loads(subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[-1])
    assert figures["people"]["f1"] >= 0.98
    assert figures["people"]["precision"] >= 0.98
    assert figures["other_board"] >= 0.94


def test_a_person_is_one_node_across_a_companys_reports_and_proxy(labelled_store):
    nodes, sources = defaultdict(set), defaultdict(set)
    for claim in labelled_store.read(CLAIMS):
        if claim["source"].startswith("nvda") and claim["object"]["id"] == claim["filer"]:
            surname = person_name(claim["subject"]["name"]).surname
            nodes[surname].add(claim["subject"]["id"])
            sources[surname].add(claim["source"])
    assert sum(len(each) == 4 for each in sources.values()) >= 12  # in three annual reports and the proxy
    assert {surname for surname, ids in nodes.items() if len(ids) > 1} == set()
