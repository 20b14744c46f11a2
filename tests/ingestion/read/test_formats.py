"""Each format gives the same kind of blocks."""

import gzip
import plistlib
import quopri
import re
from datetime import date

import pytest

from support.documents import COVER, PROSE, bold, document, documents, page, pdf, printed, submission, texts
from support.reading import table


def shapes(name, content):
    return [(block.kind, block.text) for block in document(name, content).blocks]


def test_html_has_headings_paragraphs_items_and_rows():
    markup = page(
        "<style>p {color: red}</style><script>var hidden;</script><div style='display: none'>Unseen</div>",
        bold("Our Rivals"),
        "<p>They in<span>clude</span>&nbsp;these:</p>",
        "<ul><li>Marlow Optics</li></ul>",
        table(("•", "Tern Logic")),
        table(("Revenue", "$", "1,200", "(3", ")%"), ("Cost", "", "700", "4", "%")),
    )
    assert shapes("a.htm", markup) == [
        ("heading", "Our Rivals"),
        ("paragraph", "They include these:"),
        ("item", "Marlow Optics"),
        ("item", "Tern Logic"),
        ("row", "Revenue | $1,200 | (3)%"),
        ("row", "Cost | 700 | 4%"),
    ]


def test_cells_keep_their_columns_under_spans():
    markup = "<table><tr><td rowspan=2>Name<td colspan=2>2023<td>2022<tr><td>a<td>b<td>c</table>"
    assert [block.columns for block in document("a.htm", page(markup)).blocks] == [(0, 1, 3), (1, 2, 3)]


def test_inline_xbrl_gives_the_filer_and_scaled_facts():
    context = (
        "<xbrli:context id='y'><xbrli:period><xbrli:startDate>2023-01-01</xbrli:startDate>"
        "<xbrli:endDate>2023-12-31</xbrli:endDate></xbrli:period></xbrli:context>"
    )
    cover = {"EntityRegistrantName": "Quillon Devices", "EntityCentralIndexKey": "0009900001", "DocumentType": "10-K"}
    hidden = "".join(f"<ix:nonNumeric name='dei:{k}' contextRef='y'>{v}</ix:nonNumeric>" for k, v in cover.items())
    loss = "<ix:nonFraction name='us-gaap:NetIncomeLoss' contextRef='y' unitRef='usd' scale='6' sign='-'>1,250"
    found = document("a.htm", page(f"<ix:header>{hidden}{context}</ix:header>", f"We lost {loss}</ix:nonFraction>."))
    fact = found.facts[-1]
    assert (found.filing.filer.cik, found.filing.form) == (9900001, "10-K")
    assert (fact.value, fact.end, found.blocks[fact.block].text) == (-1.25e9, date(2023, 12, 31), "We lost 1,250.")


def test_html_of_placed_boxes_has_paragraphs_rows_and_pages():
    def box(left, top, text):
        return f'<div style="position:absolute;font-size:13px;left:{left}px;top:{top}px;">{text}</div>'

    rows = "".join(box(4, 90 + 16 * at, f"Plant {at}") + box(400, 90 + 16 * at, f"{at}00") for at in range(1, 20))
    first = box(4, 10, "Our largest rivals in the market for timing circuits are Marlow Optics and Tern")
    markup = page(
        f'<div style="position:relative">{first}{box(4, 26, "Logic")}{box(36, 26, ", both of Ohio.")}{rows}</div>',
        f'<div style="position:relative">{box(4, 10, "We own both plants.")}</div>',
    )
    blocks = document("a.htm", markup).blocks
    assert blocks[0].text.endswith("Marlow Optics and Tern Logic, both of Ohio.")
    assert blocks[1].cells == ("Plant 1", "100")
    assert (blocks[-1].text, blocks[-1].page) == ("We own both plants.", 2)


def test_fixed_width_text_has_paragraphs_rows_and_pages():
    text = (
        "     The Company buys its quartz from two mines, and cuts it in a plant\nof its own near Dayton.\n\n"
        "<TABLE>\n<S>                      <C>        <C>\nNet sales..........      $ 1,200    $   900\n</TABLE>\n\n"
        "                                  3\n<PAGE>\n     The plant is leased.\n"
    )
    assert [(block.page, block.text) for block in document("a.txt", text).blocks] == [
        (1, "The Company buys its quartz from two mines, and cuts it in a plant of its own near Dayton."),
        (1, "Net sales | $1,200 | $900"),
        (2, "The plant is leased."),
    ]


def test_text_copied_from_a_browser_has_its_rows_and_no_xbrl_contexts():
    contexts = "qlnx-20231231" + "0009900001us-gaap:CommonStockMember2023-12-31" * 20
    found = texts("a.txt", f"{contexts}\n{PROSE}\n\nMarlow Optics\n\n\t\xa0\t33\t%\t\xa0\t31\t%\n")
    assert found == [PROSE, "Marlow Optics | 33% | 31%"]


def test_markdown():
    assert shapes("a.md", "# Rivals\n\nWe have *two*.\n\n- Tern Logic\n\n| a | b |\n|-|-|\n| Sales | 12 |") == [
        ("heading", "Rivals"),
        ("paragraph", "We have two."),
        ("item", "Tern Logic"),
        ("row", "a | b"),
        ("row", "Sales | 12"),
    ]


@pytest.mark.parametrize("sideways", [False, True])
def test_pdf_has_headings_paragraphs_rows_and_pages(sideways):
    first = [
        (72, 72, "Our Suppliers", "bold"),
        (72, 96, "We buy wafers from two foundries and have them tested in our own plant near"),
        (72, 108, "Dayton, which we lease."),
        *((x, 140, text) for x, text in ((72, "Net sales"), (300, "1,200"), (400, "900"))),
    ]
    blocks = document("a.pdf", pdf(first, printed("The lease ends in 2031."), sideways=sideways)).blocks
    assert [(block.page, block.kind) for block in blocks] == [
        (1, "heading"),
        (1, "paragraph"),
        (1, "row"),
        (2, "paragraph"),
    ]
    assert blocks[1].text.endswith("plant near Dayton, which we lease.")
    assert blocks[2].cells == ("Net sales", "1,200", "900")


@pytest.mark.parametrize("title", ["Exhibit 21", "SUBSIDIARIES OF THE REGISTRANT"])
def test_an_exhibit_printed_after_the_signatures_is_a_document_of_its_own(title):
    body = printed("Item 1. Business", "We make timing circuits.", "SIGNATURES", "/s/ Ada Brook, March 1, 2024")
    report, exhibit = documents("a.pdf", pdf(printed(*COVER), body, [(72, 72, title, "bold"), (72, 99, "Tern Ltd.")]))
    assert (exhibit.filing.exhibit, exhibit.blocks[-1].page) == ("EX-21", 3)
    assert (exhibit.filing.filer, exhibit.filing.filed) == (report.filing.filer, date(2024, 3, 1))


PARTS = (
    ("8-K", page(bold("Item 2.02 Results of Operations"), "We issued a release.")),
    ("EX-99.01", page("Sales rose.")),
    ("GRAPHIC", "begin 644 logo.jpg\nM_]C_X\nend"),
    ("EX-101.SCH", "<XBRL><schema>1</schema></XBRL>"),
)


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: re.sub(r"<[^>]*>", "", text.replace("</p>", "\n\n")).encode(),
    ],
    ids=["as filed", "from Notepad", "UTF-16", "with its tags stripped"],
)
def test_a_submission_gives_its_text_documents_its_header(saved):
    report, release = documents("a.txt", saved(submission(*PARTS)))
    assert report.blocks[-1].item == "Item 2.02"
    assert (release.filing.exhibit, [block.text for block in release.blocks]) == ("EX-99.1", ["Sales rose."])
    for filing in (report.filing, release.filing):
        assert (filing.filer.cik, filing.form, filing.sic) == (9900001, "8-K", 3674)
        assert (filing.accession, filing.filed) == ("0009900001-24-000007", date(2024, 4, 25))


def mhtml(*pages):
    part = "--b\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n{}\r\n"
    parts = "".join(part.format(quopri.encodestring(each.encode()).decode()) for each in pages)
    return f'MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary="b"\r\n\r\n{parts}--b--\r\n'.encode()


def webarchive(text):
    return plistlib.dumps({"WebMainResource": {"WebResourceData": text.encode()}}, fmt=plistlib.FMT_BINARY)


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("a.htm", lambda text: text.encode("cp1252")),
        ("a.htm", lambda text: text.encode("utf-16")),
        ("a.htm", lambda text: text.encode("utf-8-sig")),
        ("a.txt", lambda text: f"<!-- saved from url=(0014)about:internet -->\r\n{text}".encode()),
        ("a.htm.gz", lambda text: gzip.compress(text.encode())),
        ("a.mhtml", lambda text: mhtml(page("Inline Viewer"), text)),
        ("a.webarchive", webarchive),
    ],
)
def test_a_page_reads_the_same_however_it_was_saved(name, saved):
    lines = [*COVER, "Société Lumière’s “Étoile” sells for €5 — or £4."]
    assert texts(name, saved(page(*lines))) == lines


def test_control_characters_and_colour_codes_are_dropped():
    assert texts("a.htm", page("Tern\u200b Lo\xadgic\0 is \x1b[32mgreen\x1b[0m.")) == ["Tern Logic is green."]
