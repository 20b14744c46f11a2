"""Invented documents in the formats that the readers take."""

from filingraph.ingestion.document import Hints, Source
from filingraph.ingestion.read import read

PROSE = (
    "Quillon designs timing circuits for industrial robots and sells them through distributors on three continents. "
    "Its plants run all year, and its engineers work beside those of its customers from the first sketch onward. "
    "Demand follows the building of new factories."
)
COVER = (
    "UNITED STATES SECURITIES AND EXCHANGE COMMISSION",
    "Washington, D.C. 20549",
    "FORM 10-K",
    "For the fiscal year ended December 31, 2023",
    "Quillon Devices, Inc.",
    "(Exact name of registrant as specified in its charter)",
)
PAGE_BREAK = '<hr style="page-break-after:always">'


def documents(name, content, **hints):
    return read([Source(name, content.encode() if isinstance(content, str) else content, Hints(**hints))])


def document(name, content, **hints):
    (found,) = documents(name, content, **hints)
    return found


def texts(name, content, **hints):
    return [block.text for block in document(name, content, **hints).blocks]


def page(*lines):
    """HTML with a paragraph for each line that is not markup already."""
    return "<html><body>" + "".join(line if line[0] == "<" else f"<p>{line}</p>" for line in lines) + "</body></html>"


def bold(text):
    return f"<p><b>{text}</b></p>"


def pdf(*pages, trailer="", sideways=False):
    """Each page is a list of (x, y, text) or (x, y, text, "bold"), with y counted down from the top."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", ""]
    fonts = "".join(
        f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for key, name in (("plain", "Times-Roman"), ("bold", "Times-Bold"))
    )
    for runs in pages:
        stream = "".join(
            f"BT /{font[0] if font else 'plain'} 10 Tf {f'0 1 -1 0 {y} {x}' if sideways else f'1 0 0 1 {x} {792 - y}'}"
            f" Tm <{text.encode('cp1252').hex()}> Tj ET\n"
            for x, y, text, *font in runs
        )
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}endstream")
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<<{fonts}>>>>"
            f"/Contents {len(objects)} 0 R>>"
        )
    kids = " ".join(f"{number} 0 R" for number in range(4, len(objects) + 1, 2))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"
    body, offsets = "%PDF-1.4\n", ""
    for number, each in enumerate(objects, 1):
        offsets += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    table = f"xref\n0 {size}\n0000000000 65535 f \n{offsets}trailer\n<</Size {size}/Root 1 0 R{trailer}>>"
    return f"{body}{table}\nstartxref\n{len(body)}\n%%EOF".encode()


def printed(*lines):
    """A page of a PDF with each line a paragraph."""
    return [(72, 72 + 24 * at, line) for at, line in enumerate(lines)]


def submission(*parts, form="8-K"):
    """A full submission of Quillon's, from (type, text) parts."""
    header = (
        "<SEC-DOCUMENT>0009900001-24-000007.txt : 20240425\n<SEC-HEADER>0009900001-24-000007.hdr.sgml : 20240425\n"
        "<ACCEPTANCE-DATETIME>20240425160512\nACCESSION NUMBER:\t\t0009900001-24-000007\n"
        f"CONFORMED SUBMISSION TYPE:\t{form}\nCONFORMED PERIOD OF REPORT:\t20240424\nFILED AS OF DATE:\t\t20240425\n\n"
        "FILER:\n\n\tCOMPANY DATA:\n\t\tCOMPANY CONFORMED NAME:\t\t\tQUILLON DEVICES INC\n"
        "\t\tCENTRAL INDEX KEY:\t\t\t0009900001\n\t\tSTANDARD INDUSTRIAL CLASSIFICATION:\tSEMICONDUCTORS [3674]\n"
        "</SEC-HEADER>\n"
    )
    wrapped = (
        f"<DOCUMENT>\n<TYPE>{kind}\n<SEQUENCE>{at}\n<FILENAME>q{at}.htm\n<TEXT>\n{text}\n</TEXT>\n</DOCUMENT>\n"
        for at, (kind, text) in enumerate(parts, 1)
    )
    return header + "".join(wrapped) + "</SEC-DOCUMENT>\n"
