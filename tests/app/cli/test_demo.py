from pathlib import Path

from filingraph import FilingGraph
from filingraph.app import facade


def test_the_demo_is_short_and_keeps_to_a_home_and_a_server_of_its_own(cli, sample, monkeypatch):
    home = sample.settings.home / "demo"
    with monkeypatch.context() as patch:
        # Here alone it is let onto the tests' server, which holds the sample: a second Neo4j is slow to start.
        patch.setattr(facade, "_SERVER_SETTINGS", ())
        tour = cli("demo").out
        assert [line.get("status") for line in cli("demo", "--json", "--home", home).lines[1:]] == ["answered"] * 4
    assert all(name in tour for name in ("Kestrava", "Halvenor", "Okonvale", "fell 7.5%"))
    assert len(tour.splitlines()) < 80
    assert Path(next(line for line in tour.splitlines() if line.endswith(".html")).strip()).is_file()
    assert "--home" in tour and str(home) in tour and not (home / "demo").exists()
    assert FilingGraph().settings.neo4j_uri and FilingGraph(home=home).settings.neo4j_uri is None


def test_the_demo_leaves_a_folder_of_the_same_name_alone(cli, tmp_path):
    (tmp_path / "demo").mkdir()
    (tmp_path / "demo" / "notes.txt").touch()
    assert "--home" in cli("demo", "--home", tmp_path, code=2).err
    assert [path.name for path in (tmp_path / "demo").iterdir()] == ["notes.txt"]
