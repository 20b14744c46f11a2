import pytest

from support.reports import write_reports


@pytest.fixture
def reports_store(database, tmp_path):
    """Four invented annual reports. Do not write to it."""
    load = {"paths": [], "manifest": write_reports(tmp_path), "workers": 1}
    with database.open(tmp_path / "home", "reports", load) as opened:
        yield opened
