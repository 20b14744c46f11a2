from datetime import datetime

import pytest
from markdown_it import MarkdownIt

from filingraph import FilingGraph
from filingraph.errors import InputError


def test_nothing_starts_until_it_is_needed(tmp_path):
    with FilingGraph(home=tmp_path) as graph:
        assert graph.examples() and graph.reviews() == []
    assert not (tmp_path / "neo4j").exists()


def test_a_day_is_a_date_a_time_or_iso_text(sample):
    assert sample.show("VLMQ", as_of="2024-06-30") == sample.show("VLMQ", as_of=datetime(2024, 6, 30, 9))
    assert sample.show("VLMQ", as_of="2024-06-30") != sample.show("VLMQ")
    with pytest.raises(InputError, match="YYYY-MM-DD"):
        sample.show("VLMQ", as_of="06/30/2024")


def test_results_render_in_a_notebook_and_become_frames(sample):
    import pandas as pd

    results = [
        sample.ask("Who are Velmora's suppliers?"),
        sample.search("Velmora's foundry, Kestrava"),
        sample.cypher("MATCH (c:Company) RETURN c.name AS name, '<b>|' AS odd"),
    ]
    for result in results:
        html = MarkdownIt("commonmark").enable("table").render(result._repr_markdown_())
        assert "Kestrava" in html and "<b>" not in html and "<pre>" not in html
        assert "Kestrava" in pd.DataFrame(result.rows).to_csv()
    assert "<td>&lt;b&gt;|</td>" in html


def test_it_can_be_used_again_after_closing(sample):
    before = sample.status()
    sample.close()
    assert sample.status() == before
