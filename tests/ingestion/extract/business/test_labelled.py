"""The labelled annual reports, extracted by the command and scored. docs/extraction.md has the figures."""

import csv
import json
import subprocess
import sys

FLOORS = {"competitor": 0.95, "supplier": 0.92, "customer": 0.92, "acquired": 0.90, "share_recall": 0.88}


def output(*command):
    return subprocess.run([sys.executable, *command], capture_output=True, text=True, check=True).stdout


def test_the_labelled_reports_score_above_the_floors(shared_data, tmp_path):
    folder, manifest, claims = shared_data / "labelled", tmp_path / "manifest.csv", tmp_path / "claims.jsonl"
    rows = list(csv.DictReader((folder / "manifest.csv").read_text().splitlines()))
    with manifest.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows({**row, "path": folder / row["path"]} for row in rows if row["form"] != "DEF 14A")
    claims.write_text(output("-m", "filingraph.app.cli", "extract", "--manifest", manifest))
    report = output(shared_data.parent / "tools" / "score.py", "claims", claims, shared_data / "labels")
    figures = json.loads(report.splitlines()[-1])
    assert figures["business"]["f1"] >= 0.93
    assert figures["business"]["precision"] >= 0.95
    assert {name: figures[name] for name, floor in FLOORS.items() if figures[name] < floor} == {}
