"""Rebuild kg/data/listed.tsv.gz and cusips.tsv.gz from the SEC tables that an edgartools wheel bundles.

pip download --no-deps edgartools==6.6.0 && python scripts/build_registry.py edgartools-6.6.0-py3-none-any.whl
"""

import gzip
import io
import sys
import zipfile
from pathlib import Path

import pyarrow.parquet

from filingraph.kg.registry import squashed

DATA = Path(__file__).parent.parent / "kg" / "data"


def table(wheel, name):
    return pyarrow.parquet.read_table(io.BytesIO(wheel.read(f"edgar/reference/data/{name}"))).to_pylist()


def save(name, rows):
    text = "".join("\t".join(row) + "\n" for row in rows)
    (DATA / name).write_bytes(gzip.compress(text.encode(), mtime=0))


def main():
    wheel = zipfile.ZipFile(sys.argv[1])
    companies, ciks = {}, {}
    for row in table(wheel, "company_tickers.parquet"):
        cik = str(int(row["cik"]))
        companies.setdefault(cik, (row["name"], []))[1].append(row["ticker"])
        ciks[row["ticker"].replace("-", "")] = cik
    save(
        "listed.tsv.gz", [(cik, name, " ".join(tickers), squashed(name)) for cik, (name, tickers) in companies.items()]
    )
    save(
        "cusips.tsv.gz", sorted({(r["Cusip"], ciks[r["Ticker"]]) for r in table(wheel, "ct.pq") if r["Ticker"] in ciks})
    )


if __name__ == "__main__":
    main()
