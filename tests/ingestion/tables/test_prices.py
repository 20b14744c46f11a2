"""Price files. All prices here are invented."""

import contextlib
import gzip
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filingraph.errors import InputError
from filingraph.ingestion.tables import grid

from support.tables import delimited, market_file, parquet, workbook

BARS = [(date(2024, 3, 11), 1204.5, 1500), (date(2024, 3, 12), 998.25, 2000), (date(2024, 3, 13), 1001.125, 1200000)]
ROWS = [("Date", "Close", "Volume"), *BARS]


def bars(name, content, **hints):
    (series,) = market_file(name, content, **hints).prices
    return list(zip(series.dates, series.closes, series.volumes, strict=True))


@settings(max_examples=60)
@given(
    separator=st.sampled_from(",;\t|"),
    spelling=st.sampled_from(["%Y-%m-%d", "%m/%d/%Y", "%d/%m/%y", "%d.%m.%Y", "%b %d, %Y", "%d-%b-%y", "%Y%m%d"]),
    marks=st.sampled_from([",.", ".,", " ,", "'."]),
    header=st.sampled_from([ROWS[0], (" DATE ", "close (usd)", "Vol."), ("Datum", "Schlusskurs", "Volumen")]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    title=st.sampled_from([[], [["Kurse für März"], []]]),
    backwards=st.booleans(),
)
def test_any_way_of_saving_gives_the_same_prices(separator, spelling, marks, header, encoding, title, backwards):
    local = str.maketrans(",.", marks)
    rows = [(f"{day:{spelling}}", f"{close:,}".translate(local), f"{n:,}".translate(local)) for day, close, n in BARS]
    text = delimited([*title, header, *rows[:: -1 if backwards else 1], ["", "", ""], ["Source: invented"]], separator)
    assert bars("QLNX.csv", text.encode(encoding)) == BARS


def test_workbooks_parquet_json_and_gzip_give_the_same_prices():
    stamped = [ROWS[0], *((datetime(d.year, d.month, d.day), *rest) for d, *rest in BARS)]
    records = ",".join(f'{{"date": "{d}T00:00:00.000Z", "close": {c}, "volume": {v}}}' for d, c, v in BARS)
    assert bars("QLNX.xlsx", workbook([["A title"], *stamped])) == BARS
    assert bars("QLNX.parquet", parquet(ROWS)) == BARS
    assert bars("QLNX.json", f"[{records}]") == BARS
    assert bars("QLNX.txt.gz", gzip.compress(delimited(ROWS, "\t").encode())) == BARS


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("QLNX.csv", "Date,Close,Adj Close\n2024-03-13,10,9", [("QLNX", "official", 10)]),
        ("QLNX.csv", "Date,Adj Close\n2024-03-13,9", [("QLNX", "adjusted", 9)]),
        ("QLNX.csv", "Date,Close/Last\n03/13/2024,$10.00", [("QLNX", "official", 10)]),
        ("QLNX.csv", 'Datum,Zuletzt,Vol.,+/- %\n13.03.2024,"10,50","1,2M","0,5%"', [("QLNX", "official", 10.5)]),
        ("qlnx_us_d.csv", "Data,Zamkniecie\n2024-03-13,9", [("QLNX", "adjusted", 9)]),
        ("QLNX.csv", "Date,Close,Adj Close\n2024-03-13 04:00:00+00:00,10,10", [("QLNX", "venue", 10)]),
        ("QLNX.csv", "Date,Close\n,USD\n2024-03-13,10", [("QLNX", "unstated", 10)]),
        (
            "x.csv",
            "Price,Close,Close\nTicker,QA,QB\nDate,,\n2024-03-13,1,2",
            [("QA", "adjusted", 1), ("QB", "adjusted", 2)],
        ),
        ("x.csv", "Ticker,QA,QA\nPrice,Close,Adj Close\nDate,,\n2024-03-13,2,1", [("QA", "official", 2)]),
        ("x.csv", "Date,Close_QA,QB.Close\n2024-03-13,1,2", [("QA", "unstated", 1), ("QB", "unstated", 2)]),
        (
            "x.csv",
            "date,symbol,close\n2024-03-13,qa,1\n2024-03-13,QB,2",
            [("QA", "unstated", 1), ("QB", "unstated", 2)],
        ),
        ("x.csv", "Date,QLNX, SP500 \n2024-03-13,1,2", [("QLNX", "unstated", 1), ("^GSPC", "unstated", 2)]),
    ],
)
def test_layouts(name, text, expected):
    assert [(s.company.ticker, s.basis, *s.closes) for s in market_file(name, text).prices] == expected


@pytest.mark.parametrize(
    ("name", "ticker"),
    [
        ("HistoricalData_NVDA.csv", "NVDA"),
        ("nvda (1).csv", "NVDA"),
        ("BATS_NVDA, 1D.csv", "NVDA"),
        ("NVDA_2020-2024.csv", "NVDA"),
        ("Advanced Micro Devices Stock Price History.csv", "AMD"),
        ("Apple Aktie Historische Daten.csv", "AAPL"),
        ("S&P 500 Historical Data.csv", "^GSPC"),
        ("^spx_d.csv", "^GSPC"),
        ("BRK-B.csv", "BRK-B"),
        ("D.csv", "D"),
    ],
)
def test_the_ticker_comes_from_the_name(name, ticker):
    assert market_file(name, delimited(ROWS)).prices[0].company.ticker == ticker


@pytest.mark.parametrize("name", ["HistoricalData_1712345678.csv", "NVDA vs AMD.csv", "prices.csv"])
def test_a_name_that_settles_no_ticker_needs_a_manifest(name):
    with pytest.raises(InputError, match="which security"):
        market_file(name, delimited(ROWS))
    assert market_file(name, delimited(ROWS), ticker="QLNX").prices[0].company.ticker == "QLNX"


def test_equal_bytes_for_two_tickers_are_two_documents():
    assert len({market_file(name, delimited(ROWS)).filing.digest for name in ("QA.csv", "QB.csv", "qa.csv")}) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Date,Close\n03/04/2024,10", "line 2: '03/04/2024' may be day first or month first"),
        ("Date,Close\n13/04/2024,10\n04/15/2024,11", "line 3: .* other order"),
        ("Date;Close\n2024-03-04;1,234", "line 2: '1,234' may hold a decimal mark or a thousands separator"),
        ("Date,Close\n2024-03-04,ten", "'ten' under 'Close' is not a number"),
        ("Date,Close\n2024-02-30,10", "not a date"),
        ("Date,Close\n2024-03-04 10:00,10\n2024-03-04 11:00,11", "two different closes"),
        ("Date,Close\n", "no prices"),
        (b"\xd0\xcf\x11\xe0old", "Save it as .xlsx"),
        (b"PK\x03\x04cut short", "damaged"),
    ],
)
def test_what_cannot_be_read_gets_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        market_file("QLNX.csv", text)


def test_weekends_settle_the_order_of_day_and_month():
    rows = [(f"03/{day:02}/2024", 10, 1) for day in (1, 4, 5, 6, 7, 8, 11)]
    assert bars("QLNX.csv", delimited([ROWS[0], *rows]))[1][0] == date(2024, 3, 4)


def test_days_without_a_close_are_counted_and_dividends_passed_over():
    out = market_file("QLNX.csv", "Date,Open,Close\n2024-03-11,1,null\n2024-03-12,0.04 Dividend,\n2024-03-13,1,2")
    assert out.prices[0].closes == (2,) and out.notes[0].startswith("1 ")


@pytest.mark.parametrize("limit", ["MAX_ROWS", "MAX_CELLS", "MAX_BYTES"])
@pytest.mark.parametrize("save", [delimited, parquet])
def test_limits(monkeypatch, limit, save):
    monkeypatch.setattr(grid, limit, 2)
    with pytest.raises(InputError, match="the limit for a table"):
        market_file("QLNX.csv", save(ROWS))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("trades.csv", "Date,Action,Symbol,Quantity,Price\n2024-03-13,Buy,NVDA,1,10"),
        ("manifest.csv", "path,company,ticker\na.htm,Quillon,QLNX"),
        ("settings.csv", "name,value\ncolour,3"),
        ("NVDA.csv", "Tag,Wert\n2024-03-13,3"),
    ],
)
def test_a_table_of_another_kind_is_refused(name, text):
    with pytest.raises(InputError, match="has no header for prices"):
        market_file(name, text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("report.txt", "ANNUAL REPORT\n" + "Some words.\n" * 30 + "Date,Close\n2024-03-13,10\n"),
        ("page.htm", "Date,Close\n2024-03-13,10"),
    ],
)
def test_other_files_are_not_market_files(name, text):
    assert market_file(name, text) is None


CELLS = ["Date", "Close", "Price", "Ticker", "Weight", "Name", "EPS Estimate", "QA", "2024-03-13", "3/4/24", "1,5", ""]


@settings(max_examples=300)
@given(st.lists(st.lists(st.sampled_from([*CELLS, "-", "²", "0"]) | st.text(max_size=4), max_size=4), max_size=4))
def test_any_table_is_read_or_refused_with_a_message(rows):
    with contextlib.suppress(InputError):
        out = market_file("QLNX.csv", "\n".join(",".join(row) for row in rows))
        assert out is None or out.passages


def test_every_real_market_file_loads(shared_data):
    for folder in ("prices", "consensus", "holdings"):
        paths = [path for path in (shared_data / folder).rglob("*") if path.is_file()]
        assert {market_file(path.name, path.read_bytes()).filing.form for path in paths} == {folder.upper()}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("grid1.csv", "Security,QLNX US Equity\nPeriod,D\n\nDate,PX_LAST,PX_VOLUME\n03/13/2024,10.5,7"),
        ("query.csv", "gvkey,datadate,tic,cshtrd,prccd\n1,2024-03-13,QLNX,7,10.5"),
        ("QLNX.csv", "Date\tClose Close price adjusted for splits.\tVolume\nMar 13, 2024\t10.5\t7"),
        ("reply.json", '{"ticker": "QLNX", "results": [{"t": 1710302400000, "c": 10.5, "v": 7}]}'),
        ("reply.json", '{"Meta Data": {"2. Symbol": "QLNX"}, "Daily": {"2024-03-13": {"close": 10.5, "volume": 7}}}'),
        (
            "reply.json",
            '{"chart": {"result": [{"meta": {"symbol": "QLNX", "gmtoffset": -14400}, "timestamp": [1710336600], '
            '"indicators": {"quote": [{"close": [10.5], "volume": [7]}]}}]}}',
        ),
    ],
)
def test_terminals_and_apis(name, text):
    (series,) = market_file(name, text).prices
    assert (series.company.ticker, str(series.dates[0])) == ("QLNX", "2024-03-13")
    assert (series.closes, series.volumes) == ((10.5,), (7,))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (bytes(range(256)), "binary file"),
        (b"<html>Too many requests</html>", "web page"),
        (b"Date,Close\n2024-03-" + b"9" * 30 + b",10", "is not a date"),
    ],
)
def test_a_failed_download_is_named(content, cause):
    with pytest.raises(InputError, match=cause):
        market_file("QLNX.csv", content)
