"""A local server that answers in the shapes of Alpha Vantage and Yahoo, and fails as they do. Its data is invented."""

import json
from datetime import UTC, date, datetime, time
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit

from support.servers import LocalHttpServer

# Alpha Vantage's refusals, which all come with status 200.
REFUSALS = {
    "throttle": {"Note": "Our standard API call frequency is 5 calls per minute and 500 calls per day."},
    "quota": {"Information": "We have detected your API key as {key} and our rate limit is 25 requests per day."},
    "premium": {"Information": "The outputsize=full parameter value is a premium feature."},
    "rejected": {"Error Message": "the parameter apikey {key} is invalid or missing."},
    "unknown": {"Error Message": "Invalid API call. Please retry or visit the documentation."},
    "empty": {},
}


class VendorServer(LocalHttpServer):
    """`script` says how to answer each next request for data: "ok", "timeout", "page", a status, or a refusal."""

    def __init__(self):
        super().__init__(_Handler)
        self.script = []
        self.closes = {date(2024, 8, 27): 51.0, date(2024, 8, 28): 50.0, date(2024, 8, 29): 45.5}
        self.quarters = [(date(2024, 7, 31), date(2024, 8, 28), 1.25, 1.2)]  # end, reported, EPS, estimate


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        yahoo = "/finance/" in address.path
        if not yahoo and address.path != "/query":
            return self._send(200, "crumb")
        if query.get("range") == "1d":  # yfinance first asks for the exchange's time zone
            return self._send(200, self._chart())
        self.server.requests.append(self.path)
        step = self.server.script.pop(0) if self.server.script else "ok"
        if step == "timeout":
            self.server.stopping.wait(30)
        elif step == "page":
            self._send(200, "<html>Will be right back</html>")
        elif step.isdigit():
            self._send(int(step), "failed")
        elif step != "ok" and yahoo:
            error = {"result": None, "error": {"code": "Not Found", "description": "No data found"}}
            self._send(200, {"chart": error, "quoteSummary": error})
        elif step != "ok":
            self._send(200, {name: text.format(key=query["apikey"]) for name, text in REFUSALS[step].items()})
        elif yahoo:
            self._send(200, self._chart() if "/chart/" in address.path else self._summary())
        else:
            self._send(200, self._earnings() if query["function"] == "EARNINGS" else self._daily())

    def _send(self, status, body):
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def _daily(self):
        days = sorted(self.server.closes.items(), reverse=True)
        series = {
            str(day): {"1. open": "1.0000", "4. close": f"{close:.4f}", "5. volume": "1000"} for day, close in days
        }
        return {"Meta Data": {"1. Information": "Daily Prices"}, "Time Series (Daily)": series}

    def _earnings(self):
        names = ("fiscalDateEnding", "reportedDate", "reportedEPS", "estimatedEPS")
        return {"quarterlyEarnings": [dict(zip(names, map(str, row), strict=True)) for row in self.server.quarters]}

    def _chart(self):
        days, closes = zip(*sorted(self.server.closes.items()), strict=True)
        meta = {"currency": "USD", "instrumentType": "EQUITY", "exchangeTimezoneName": "America/New_York"}
        meta |= {"priceHint": 2, "validRanges": ["1d", "max"], "dataGranularity": "1d"}
        quote = dict.fromkeys(("open", "high", "low", "close"), closes) | {"volume": [1000] * len(days)}
        result = {
            "meta": meta,
            "timestamp": [int(datetime.combine(day, time(14, 30), UTC).timestamp()) for day in days],
            "indicators": {"quote": [quote], "adjclose": [{"adjclose": [close * 0.9 for close in closes]}]},
        }
        return {"chart": {"result": [result], "error": None}}

    def _summary(self):
        history = [
            {"quarter": {"fmt": str(end)}, "epsActual": {"raw": eps}, "epsEstimate": {"raw": estimate}}
            for end, _, eps, estimate in self.server.quarters
        ]
        return {"quoteSummary": {"result": [{"earningsHistory": {"history": history}}], "error": None}}
