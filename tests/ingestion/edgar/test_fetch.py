"""The download, against a local server that replies as EDGAR does. Quillon Devices is an invented company."""

import gzip
import json
import threading
from collections import defaultdict
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from filingraph.errors import DownloadError, InputError, NotFoundError
from filingraph.ingestion import sources
from filingraph.ingestion.edgar import client, fetch
from filingraph.ingestion.read import read
from filingraph.settings import Settings

IDENTITY = "Sample Analyst analyst@example.com"
CIK = 9900001
PROFILE = f"/submissions/CIK{CIK:010}.json"
OLDER = f"/submissions/CIK{CIK:010}-submissions-001.json"
THROTTLED = b"<html><title>SEC.gov | Request Rate Threshold Exceeded</title></html>"
RECENT = [
    ("0009900001-24-000009", "4", "2024-05-02", "2024-04-30"),
    ("0009900001-24-000007", "10-K/A", "2024-04-20", "2023-12-31"),
    ("0009900001-24-000005", "DEF 14A", "2024-04-01", ""),
    ("0009900001-24-000002", "10-K", "2024-02-20", "2023-12-31"),
]
EARLIER = [
    ("0009900001-22-000002", "10-K", "2022-02-22", "2021-12-31"),
    ("0009900001-99-000001", "10-K405", "1999-03-01", "1998-12-31"),
]


def columns(rows):
    return dict(zip(("accessionNumber", "form", "filingDate", "reportDate"), zip(*rows, strict=True), strict=True))


def archive(accession, cik=CIK):
    return f"/Archives/edgar/data/{cik}/{accession.replace('-', '')}/{accession}.txt"


def submission(accession, form, filed, period):
    return f"""<SEC-DOCUMENT>{accession}.txt
<SEC-HEADER>
ACCESSION NUMBER:\t\t{accession}
CONFORMED SUBMISSION TYPE:\t{form}
CONFORMED PERIOD OF REPORT:\t{period.replace("-", "")}
FILED AS OF DATE:\t\t{filed.replace("-", "")}
FILER:
\tCOMPANY DATA:
\t\tCOMPANY CONFORMED NAME:\t\t\tQUILLON DEVICES INC
\t\tCENTRAL INDEX KEY:\t\t\t{CIK:010}
</SEC-HEADER>
<DOCUMENT>
<TYPE>{form}
<TEXT>
<html><body><p>Quillon Devices makes sensors for greenhouses.</p></body></html>
</TEXT>
</DOCUMENT>
<DOCUMENT>
<TYPE>EX-21.1
<TEXT>
<html><body><table><tr><td>Quillon Optics GmbH</td><td>Germany</td></tr>
<tr><td>Quillon Asia Pte. Ltd.</td><td>Singapore</td></tr></table></body></html>
</TEXT>
</DOCUMENT>
</SEC-DOCUMENT>
""".encode()


class Edgar(ThreadingHTTPServer):
    """Serves `files`, after any replies that are queued in `first` for a path."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files = {}
        self.first = defaultdict(list)
        self.asked = []
        self.agents = set()

    def publish(self, recent):
        older = {"name": OLDER.rpartition("/")[2], "filingFrom": "1999-03-01", "filingTo": "2022-02-21"}
        profile = {
            "name": "QUILLON DEVICES INC",
            "sic": "3674",
            "tickers": ["QLN-B"],
            "formerNames": [{"name": "QUILLON LABS INC"}],
            "filings": {"recent": columns(recent), "files": [older]},
        }
        tickers = {"0": {"cik_str": CIK, "ticker": "QLN-B", "title": "QUILLON DEVICES INC"}}
        for path, value in {PROFILE: profile, OLDER: columns(EARLIER), "/files/company_tickers.json": tickers}.items():
            self.files[path] = json.dumps(value).encode()
        self.files |= {archive(row[0]): submission(*row) for row in recent + EARLIER}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        edgar = self.server
        edgar.asked.append(self.path)
        edgar.agents.add(self.headers["User-Agent"])
        usual = (200, edgar.files[self.path], {}) if self.path in edgar.files else (404, b"", {})
        status, body, headers = edgar.first[self.path].pop(0) if edgar.first[self.path] else usual
        body = gzip.compress(body)
        self.send_response(status)
        for name, value in ({"Content-Encoding": "gzip", "Content-Length": len(body)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def edgar():
    with Edgar() as server:
        server.publish(RECENT)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The client's waits, on a clock that only they move."""
    slept = []
    monkeypatch.setattr(client, "time", SimpleNamespace(sleep=slept.append, monotonic=lambda: sum(slept)))
    return slept


@pytest.fixture
def settings(edgar, tmp_path):
    url = f"http://127.0.0.1:{edgar.server_port}"
    return Settings(home=tmp_path, cache=tmp_path, edgar_identity=IDENTITY, edgar_url=url, edgar_data_url=url)


def accessions(groups):
    return [ref.hints.accession[-9:] for (ref,) in groups]


def test_fetches_a_form_and_its_amendments_with_what_edgar_knows_of_them(edgar, settings):
    groups = fetch(settings, "qln.b", ["10-k"], 2023)

    assert accessions(groups) == ["24-000002", "24-000007"]
    hints = groups[0][0].hints
    assert (hints.cik, hints.ticker, hints.sic, hints.former_names) == (CIK, "QLN-B", 3674, ("QUILLON LABS INC",))
    assert (hints.form, hints.filed, hints.period) == ("10-K", date(2024, 2, 20), date(2023, 12, 31))
    assert edgar.agents == {IDENTITY}
    assert OLDER not in edgar.asked


def test_a_download_reads_as_its_form_and_exhibits(settings):
    (ref,) = fetch(settings, "QLN-B", ["10-K"], 2023)[0]
    filings = [document.filing for document in read([sources.load(ref)])]

    assert [(filing.form, filing.exhibit) for filing in filings] == [("10-K", None), ("10-K", "EX-21.1")]
    assert (filings[0].accession, filings[0].sic, filings[0].filer.cik) == ("0009900001-24-000002", 3674, CIK)


def test_older_filings_come_from_the_further_pages(settings):
    assert accessions(fetch(settings, str(CIK), ["10-K"]))[:2] == ["99-000001", "22-000002"]
    # The page says that it ends a day before its last filing, as EDGAR's do.
    assert accessions(fetch(settings, str(CIK), ["10-K"], date(2022, 2, 22)))[0] == "22-000002"


def test_an_insider_form_is_left_to_say_whose_it_is(settings):
    (proxy,), (insider,) = fetch(settings, "QLN-B", ["def14a, 4"])
    assert (proxy.hints.cik, insider.hints.cik, insider.hints.form) == (CIK, None, "4")


def test_the_next_run_downloads_only_what_is_new(edgar, settings):
    fetch(settings, "QLN-B", ["10-K"], 2023)
    edgar.publish([("0009900001-25-000001", "10-K", "2025-02-18", "2024-12-31"), *RECENT])
    edgar.asked.clear()
    steps = []

    assert len(fetch(settings, "QLN-B", ["10-K"], 2023, lambda *step: steps.append(step))) == 3
    assert [path for path in edgar.asked if "Archives" in path] == [archive("0009900001-25-000001")]
    assert steps == [("Downloading QLN-B", 1, 1)]


def test_requests_are_spaced_to_stay_under_ten_a_second(edgar, settings, waits):
    fetch(settings, "QLN-B", ["10-K"])
    assert len(waits) == len(edgar.asked) - 1
    assert min(waits) > 0.1


def test_backs_off_when_throttled_and_then_goes_on(edgar, settings, waits):
    edgar.first[PROFILE] = [(429, THROTTLED, {"Retry-After": 7}), (403, THROTTLED, {}), (503, b"", {})]
    assert len(fetch(settings, "QLN-B", ["10-K"], 2023)) == 2
    assert [wait for wait in waits if wait >= 1] == [7, 2, 4]


@pytest.mark.parametrize(("headers", "tries"), [({}, 6), ({"Retry-After": 600}, 1)])
def test_a_block_ends_the_run_and_the_next_one_resumes(edgar, settings, headers, tries):
    second = archive("0009900001-24-000007")
    edgar.first[second] = [(429, THROTTLED, headers)] * tries
    with pytest.raises(DownloadError, match="about ten minutes"):
        fetch(settings, "QLN-B", ["10-K"], 2023)
    assert edgar.asked.count(second) == tries

    assert len(fetch(settings, "QLN-B", ["10-K"], 2023)) == 2
    assert edgar.asked.count(archive("0009900001-24-000002")) == 1


def test_a_dropped_connection_is_tried_again(edgar, settings):
    edgar.first[archive("0009900001-24-000002")] = [(200, b"<SEC-DOCUMENT>", {"Content-Length": 5000})]
    (ref,) = fetch(settings, "QLN-B", ["10-K"], 2023)[0]
    assert gzip.decompress(ref.path.read_bytes()) == submission(*RECENT[3])


def test_an_error_page_is_never_cached_as_a_filing(edgar, settings):
    edgar.first[archive("0009900001-24-000002")] = [(200, b"<html>Sign in to the guest network</html>", {})]
    with pytest.raises(DownloadError, match="not a whole filing"):
        fetch(settings, "QLN-B", ["10-K"], 2023)
    assert not list(settings.cache.rglob("*.gz"))


def test_a_listed_filing_that_is_gone_is_named_and_the_rest_are_fetched(edgar, settings, capsys):
    del edgar.files[archive("0009900001-24-000002")]
    assert accessions(fetch(settings, "QLN-B", ["10-K"], 2023)) == ["24-000007"]
    assert "0009900001-24-000002" in capsys.readouterr().err


@pytest.mark.parametrize("identity", [None, "Sample Analyst", "Zoë zoe@example.com", "A a@example.com\nX: y"])
def test_nothing_is_sent_without_a_usable_identity(edgar, settings, identity):
    with pytest.raises(InputError, match="FILINGRAPH_EDGAR_IDENTITY"):
        fetch(settings.model_copy(update={"edgar_identity": identity}), "QLN-B")
    assert edgar.asked == []


def test_a_refused_identity_is_not_tried_again(edgar, settings):
    edgar.first[PROFILE] = [(403, b"Your Request Originates from an Undeclared Automated Tool", {})]
    with pytest.raises(DownloadError, match="refused the identity"):
        fetch(settings, str(CIK))
    assert edgar.asked == [PROFILE]


@pytest.mark.parametrize(
    ("ticker", "form", "message"),
    [("NOPE", "10-K", "no ticker 'NOPE'"), ("42", "10-K", "CIK 42"), ("QLN-B", "20-F", "no 20-F of QUILLON")],
)
def test_says_what_was_not_found(settings, ticker, form, message):
    with pytest.raises(NotFoundError, match=message):
        fetch(settings, ticker, [form])


@pytest.mark.parametrize("body", [b"<html>", b"[]", b'{"filings": {"recent": {}}}'])
def test_a_reply_in_another_shape_is_one_line(edgar, settings, body):
    edgar.files[PROFILE] = body
    with pytest.raises(DownloadError, match="EDGAR"):
        fetch(settings, "QLN-B")


def test_an_accession_number_that_is_a_path_is_refused(edgar, settings):
    edgar.publish([("../elsewhere", "10-K", "2024-02-20", "")])
    with pytest.raises(DownloadError, match="usual shape"):
        fetch(settings, "QLN-B")


def test_recorded_replies_of_edgar(edgar, settings, shared_data):
    recorded = {
        "/files/company_tickers.json": "company_tickers",
        "/submissions/CIK0001318605.json": "tsla_submissions_2026-02-27",
        "/submissions/CIK0001318605-submissions-001.json": "tsla_submissions-001_2026-02-27",
    }
    for path, name in recorded.items():
        edgar.files[path] = gzip.decompress((shared_data / "edgar-api" / f"{name}.json.gz").read_bytes())
    _, profile, older = (json.loads(edgar.files[path]) for path in recorded)
    for accession in profile["filings"]["recent"]["accessionNumber"] + older["accessionNumber"]:
        edgar.files[archive(accession, 1318605)] = b"<DOCUMENT></DOCUMENT>"

    hints = [ref.hints for (ref,) in fetch(settings, "TSLA", ["10-K"], 2015)]

    assert [each.period.year for each in hints if each.form == "10-K"] == list(range(2014, 2026))
    assert (hints[0].sic, hints[0].former_names) == (3711, ("TESLA MOTORS INC",))
