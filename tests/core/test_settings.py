import pytest

from filingraph.errors import InputError
from filingraph.settings import load_settings


def test_arguments_beat_the_environment_which_beats_the_file(tmp_path, monkeypatch):
    text = '\ufeffBenchmark = "QQQ"\r\nheap = "2g"\r\ndevice = "mps"\r\nmarket_sources = "Files, Yahoo"\r\n'
    (tmp_path / "settings.toml").write_bytes(text.encode())
    monkeypatch.setenv("FILINGRAPH_HEAP", "3g")
    monkeypatch.setenv("FILINGRAPH_DEVICE", "cpu")
    found = load_settings(home=tmp_path, device="cuda")
    assert (found.benchmark, found.heap, found.device) == ("QQQ", "3g", "cuda")
    assert found.market_sources == ["files", "yahoo"]


@pytest.mark.parametrize(
    ("text", "named"), [("heap = ", "not valid TOML"), ('hep = "1g"', "hep"), ('heap = "x"', "heap")]
)
def test_a_bad_file_names_the_cause(tmp_path, text, named):
    (tmp_path / "settings.toml").write_text(text)
    with pytest.raises(InputError, match=named):
        load_settings(home=tmp_path)
