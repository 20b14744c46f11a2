"""What the tests of the command line, the API and the page share. Every company here is invented."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from filingraph.app.web.server import WebServer
from filingraph.kg import writer
from filingraph.kg.model import Rel

from support.invented import ALDER, BRIX, CORVID, company, document

# Markup of every kind that some layer might act on.
ODD = """=Odd "Q" O'Neil `tick` <img src=x onerror=alert(1)> [bold red]x[/] *star* | &amp; Ltd"""
ESCAPES = "Beep\x1b[31m\x1b]0;title\x07 Holdings"

SMALL_FILING = """<SEC-DOCUMENT>0009900050-25-000001.txt
<SEC-HEADER>
ACCESSION NUMBER:\t\t0009900050-25-000001
CONFORMED SUBMISSION TYPE:\t10-K
CONFORMED PERIOD OF REPORT:\t20241231
FILED AS OF DATE:\t\t20250220
FILER:
\tCOMPANY DATA:
\t\tCOMPANY CONFORMED NAME:\t\t\tPELLWICK INSTRUMENTS INC
\t\tCENTRAL INDEX KEY:\t\t\t0009900050
</SEC-HEADER>
<DOCUMENT>
<TYPE>10-K
<TEXT>
<html><body><p><b>Item 1. Business</b></p><p>Pellwick Instruments makes gauges for greenhouses.</p>
<p><b>Competition</b></p><p>Our competitors include Dovrenne Gauges Corporation and Halbrisk Meters, Inc.</p>
<p><b>Item 1A. Risk Factors</b></p><p>Demand for gauges may fall.</p></body></html>
</TEXT>
</DOCUMENT>
</SEC-DOCUMENT>
"""


def load_suppliers(store, *names):
    """Alderquill's annual report, which names Brixmoor and these as suppliers, and Corvidane as a competitor."""
    suppliers = [(party, Rel.SUPPLIES, ALDER) for party in (BRIX, *map(company, names))]
    writer.write(store, [document(ALDER, [*suppliers, (ALDER, Rel.COMPETES_WITH, CORVID)], fiscal_year=2024)])


_RECENT = {"accessionNumber": "0009900050-25-000001", "form": "10-K", "filingDate": "2025-02-20", "reportDate": ""}
_ON_EDGAR = {
    "/files/company_tickers.json": json.dumps({"0": {"cik_str": 9900050, "ticker": "PLWQ", "title": "PELLWICK"}}),
    "/submissions/CIK0009900050.json": json.dumps(
        {"name": "PELLWICK INSTRUMENTS INC", "filings": {"recent": {k: [v] for k, v in _RECENT.items()}, "files": []}}
    ),
    "/Archives/edgar/data/9900050/000990005025000001/0009900050-25-000001.txt": SMALL_FILING,
}


class _Edgar(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200 if self.path in _ON_EDGAR else 404)
        self.end_headers()
        self.wfile.write(_ON_EDGAR.get(self.path, "").encode())

    def log_message(self, *_):
        pass


@contextmanager
def small_edgar():
    """The address of a local server that has the small filing, under the ticker PLWQ."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Edgar) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def serving(graph):
    """The address of a real server."""
    with WebServer(graph) as server:
        thread = threading.Thread(target=server.run)
        thread.start()
        try:
            yield server.url
        finally:
            server.stop()
            thread.join()
