"""What is no document is refused as what it is, and nothing else goes wrong."""

import contextlib
import gzip
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filingraph.errors import InputError
from filingraph.ingestion import sample
from filingraph.ingestion.read import refusals

from support.documents import COVER, PROSE, document, documents, page, pdf, printed, submission, texts

LOCKED = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]"
REFUSED = {
    "empty": ("a.htm", b""),
    "no text": ("a.htm", page("<img src='logo.png'>")),
    "rate limit exceeded": ("a.htm", "<html><title>SEC.gov | Request Rate Threshold Exceeded</title><p>Wait.</p>"),
    "User-Agent": ("a.txt", page("Your Request Originates from an Undeclared Automated Tool")),
    "inline viewer": ("ix.html", "<html><title>XBRL Viewer</title><body><iframe src='a.htm'></iframe></body></html>"),
    "index of a filing": ("a.htm", page("Filing Detail", "Form 10-K", "Document Format Files")),
    "error page": ("a.pdf", page("404 Not Found")),
    "scan with no text": ("a.pdf", pdf([], [], [])),
    "fonts hide": ("a.pdf", pdf(*[printed(*["7KH &RPSDQ\\ VHOOV FLUFXLWV " * 3] * 25)] * 4)),
    "needs a password": ("a.pdf", pdf(printed(PROSE), trailer=LOCKED)),
    "PDF is damaged or incomplete": ("a.pdf", pdf(printed(PROSE))[:200]),
    "HTML is cut off": ("a.htm", page(*[PROSE] * 400)[:60_000]),
    "submission is cut off": ("a.txt", submission(("8-K", page(PROSE)))[:-100]),
    "XML is damaged, cut off": ("a.xml", "<?xml version='1.0'?><ownershipDocument><issuer>"),
    "JSON is damaged": ("a.json", '{"transcript": [{"speaker": "Ada'),
    "JSON is no call": ("a.json", '{"colour": "red"}'),
    "XBRL data": ("a.xml", "<?xml version='1.0'?><xbrl><Revenues>1</Revenues></xbrl>"),
    "web archive is damaged": ("a.webarchive", b"bplist00\x01"),
    "damaged or incomplete archive": ("a.htm.gz", gzip.compress(page(PROSE).encode())[:-20]),
    "archive inside an archive": ("a.gz", gzip.compress(gzip.compress(b"text"))),
    "binary or encrypted": ("a.txt", random.Random(1).randbytes(5000)),
    "Office document": ("a.docx", b"PK\x03\x04" + bytes(30)),
    "Word, RTF": ("a.txt", r"{\rtf1 Text}"),
    "picture": ("a.pdf", b"\x89PNG\r\n"),
    "Git LFS": ("a.pdf", "version https://git-lfs.example/spec/v1\nsize 9"),
    "10,000 nested elements": ("a.htm", page("<div>" * (refusals.MAX_DEPTH + 1))),
    "nested too deeply": ("a.xml", "<?xml version='1.0'?>" + "<a>" * 1000 + "</a>" * 1000),
    "1,000,000 lines": ("a.txt", "ab\n" * (refusals.MAX_BLOCKS + 1)),
    "30,000,000 characters": ("a.txt", "word " * (refusals.MAX_CHARACTERS // 5 + 1)),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_the_message_names_the_file_and_the_cause(cause):
    name, content = REFUSED[cause]
    with pytest.raises(InputError, match=f"^{name}.*{cause}"):
        documents(name, content)


def test_a_filing_may_speak_of_rate_limits():
    assert document("a.htm", page(*COVER, "Users saw “rate limit exceeded”.", *[PROSE] * 30)).filing.form == "10-K"


def test_tags_that_old_filings_leave_open_lose_no_text():
    assert texts("a.htm", page("<font><p>Some words." * 3000, "The end."))[-1] == "The end."


def test_xml_entities_reach_nothing_and_do_not_multiply(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("hidden")
    entities = f"<!ENTITY file SYSTEM '{secret.as_uri()}'><!ENTITY a 'ha'><!ENTITY b '&a;&a;&a;'>"
    assert texts("a.xml", f"<?xml version='1.0'?><!DOCTYPE n [{entities}]><n>Shown &file;&b;</n>") == ["Shown"]
    assert "hidden" not in str(texts("a.htm", f"<!DOCTYPE html [{entities}]>" + page("Shown &file;")))


PIECES = (
    *COVER,
    *"<p> </p> <table> <tr> <td> </table> <pre> <PAGE> <b> <br> <li> <ix:nonNumeric> </ix:x> <DOCUMENT> <TEXT>".split(),
    *(
        "<td colspan=² rowspan=9>",
        "<div style='position:absolute;top:1px'>" * 30,
        "Item 1.",
        "SIGNATURES",
        "Exhibit 21",
    ),
    *("\n", "\f", "\t", "|", "•", ".", "-", "$", "²", "7", "   ", "Operator:", "Earnings call, thank you", PROSE),
    *("February 30, 2024", "January 1, 1900", "SCHEDULE 14A", "Ada Brook"),
)


def check(name, content):
    with contextlib.suppress(InputError):
        for found in documents(name, content):
            assert all(block.text and block.text in found.passages[block.passage].text for block in found.blocks)


@settings(max_examples=400)
@given(
    st.sampled_from(["a.htm", "a.txt", "a.md"]), st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25)
)
def test_any_text_is_read_or_refused(name, pieces):
    check(name, "".join(pieces).encode(errors="replace"))


def test_any_damage_to_a_file_is_read_or_refused():
    chance = random.Random(1)
    files = [(path.name, path.read_bytes()) for path in sample.paths() if path.suffix != ".csv"]
    for name, content in [*files, ("a.pdf", pdf(printed(*COVER)))] * 8:
        damaged = bytearray(content)
        for _ in range(5):
            at = chance.randrange(len(damaged))
            damaged[at : at + chance.randrange(40)] = chance.randbytes(chance.randrange(3))
        check(name, bytes(damaged))
