"""One invented call, in the layouts that publishers use."""

import json
from datetime import date

import pytest

from filingraph.ingestion.read.speakers import LABELS

from support.documents import document

WELCOME = "Good afternoon, and welcome to the Quillon Devices third quarter 2024 earnings conference call."
REMARKS = "Thank you, operator. Revenue grew nine percent, and our largest plant ran at full capacity."
INVITATION = "Our first question comes from Tom Reed."
QUESTION = "Thanks. How should we think about margins?"
ANSWER = "They will rise a little."
TURNS = [
    ("Operator", "remarks", WELCOME),
    ("Ada Brook", "remarks", REMARKS),
    ("Operator", "questions", INVITATION),
    ("Tom Reed", "questions", QUESTION),
    ("Ada Brook", "questions", ANSWER),
]
LAYOUTS = {
    "bare names": (
        "Quillon Devices, Inc. (NASDAQ:QLNX) Q3 2024 Earnings Conference Call October 29, 2024 5:00 PM ET\n"
        "Company Participants\nAda Brook - Chief Executive Officer\nConference Call Participants\n"
        f"Tom Reed - Alder Securities\nOperator\n{WELCOME}\nAda Brook\n{REMARKS}\nQuestion-and-Answer Session\n"
        f"Operator\n{INVITATION}\nTom Reed\n{QUESTION}\nAda Brook\n{ANSWER}\n"
    ),
    "affiliation under the name": (
        "Quillon Devices, Inc. NasdaqGS:QLNX\nFQ3 2024 Earnings Call Transcripts\n"
        "Tuesday, October 29, 2024 9:00 PM GMT\nCall Participants\nEXECUTIVES\nAda Brook\nCEO & Director\n"
        f"ANALYSTS\nTom Reed\nAlder Securities, Research Division\nPresentation\nOperator\n{WELCOME}\nAda Brook\n"
        f"CEO & Director\n{REMARKS}\nQuestion and Answer\nOperator\n{INVITATION}\nTom Reed\n"
        f"Alder Securities, Research Division\n{QUESTION}\nAda Brook\nCEO & Director\n{ANSWER}\n"
    ),
    "rules and Q and A marks": (
        "Corrected Transcript\n29-Oct-2024\nQuillon Devices, Inc. (QLNX)\nQ3 2024 Earnings Call\n"
        f"MANAGEMENT DISCUSSION SECTION\nOperator: {WELCOME}\n..........................\nAda Brook\n"
        f"Chief Executive Officer, Quillon Devices, Inc.\n{REMARKS}\nQUESTION AND ANSWER SECTION\n"
        f"Operator: {INVITATION}\n..........................\nTom Reed\nAnalyst, Alder Securities LLC Q\n"
        f"{QUESTION}\nAda Brook\nChief Executive Officer, Quillon Devices, Inc. A\n{ANSWER}\n"
    ),
    "titles before the colon": (
        f"Full transcript - Quillon Devices Inc (QLNX) Q3 2024:\nConference Operator: {WELCOME}\n"
        f"Ada Brook, CEO, Quillon Devices: {REMARKS}\nConference Operator: {INVITATION}\n"
        f"Tom Reed, Analyst, Alder Securities: {QUESTION}\nAda Brook, CEO, Quillon Devices: {ANSWER}\n"
    ),
    "capitals": (
        "Quillon Devices FY24 Third Quarter Earnings Conference Call\nTuesday October 29, 2024\n"
        f"OPERATOR: {WELCOME}\nADA BROOK: {REMARKS}\nOPERATOR: {INVITATION}\n"
        f"TOM REED, Alder Securities: {QUESTION}\nADA BROOK: {ANSWER}\n"
    ),
    "biography links": (
        "Q3 2024 Earnings Call\nCompany Name: Quillon Devices\nCompany Ticker: QLNX US\nDate: 2024-10-29\n"
        f"Presentation\nOperator\n{WELCOME}\nAda Brook {{BIO 1234 <GO>}}\n{REMARKS}\nQuestions And Answers\n"
        f"Operator\n{INVITATION}\nQ - Tom Reed {{BIO 99 <GO>}}\n{QUESTION}\nA - Ada Brook {{BIO 1234 <GO>}}\n"
        f"{ANSWER}\n"
    ),
    "angle brackets": (
        f"Quillon Devices Q3 2024 Earnings Call\nOperator: {WELCOME}\nAda Brook, Chief Executive Officer\n"
        f"{REMARKS}\nOperator: {INVITATION}\n<Q – Tom Reed – Alder Securities>: {QUESTION}\n"
        f"<A – Ada Brook – Quillon Devices>: {ANSWER}\n"
    ),
    "time stamps": (
        f"Quillon Devices Q3 2024 Earnings Call\nOperator (00:00):\n{WELCOME}\nAda Brook (01:12):\n{REMARKS}\n"
        f"Operator [00:12:01]\n{INVITATION}\nTom Reed 12:40\n{QUESTION}\n[00:13:10] Ada Brook: {ANSWER}\n"
    ),
    "dashes": (
        "REFINITIV STREETEVENTS\nEDITED TRANSCRIPT\nQLNX.OQ - Q3 2024 Quillon Devices Inc Earnings Call\n"
        f"EVENT DATE/TIME: OCTOBER 29, 2024 / 9:00PM GMT\nPRESENTATION\nOperator\n{WELCOME}\n"
        f"Ada Brook - Quillon Devices Inc - Chief Executive Officer\n{REMARKS}\nQUESTIONS AND ANSWERS\nOperator\n"
        f"{INVITATION}\nTom Reed - Alder Securities Inc. - Analyst\n{QUESTION}\n"
        f"Ada Brook Quillon Devices Inc - Chief Executive Officer\n{ANSWER}\n"
    ),
    "one line": (
        f"Operator: {WELCOME} Ada Brook: {REMARKS} Operator: {INVITATION} Tom Reed: {QUESTION} Ada Brook: {ANSWER}\n"
    ),
}


def turns(call):
    return [(block.speaker, block.section, block.text) for block in call.blocks if block.speaker]


@pytest.mark.parametrize("example", LABELS)
def test_each_label_matches_its_example(example):
    assert LABELS[example].match(example)["name"] in ("Ada Brook", "Operator")


@pytest.mark.parametrize("gap", ["\n", "\r\n\r\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_speakers_and_quarter(layout, gap):
    call = document("call.txt", LAYOUTS[layout].replace("\n", gap))
    assert turns(call) == TURNS
    assert call.filing.filer.name.startswith("Quillon Devices")
    assert (call.filing.form, call.filing.fiscal_year, call.filing.fiscal_quarter) == ("TRANSCRIPT", 2024, 3)


def test_a_call_from_an_api():
    spoken = [{"speaker": speaker, "content": words} for speaker, _, words in TURNS]
    call = document("call.json", json.dumps({"symbol": "QLNX", "date": "2024-10-29", "transcript": spoken}))
    assert turns(call) == TURNS
    assert (call.filing.filer.ticker, call.filing.filed) == ("QLNX", date(2024, 10, 29))


def test_a_publishers_summary_is_not_part_of_the_call():
    summary = "Revenue -- It rose in each region, and in each line of products. " * 4 + "\n"
    spoken = "".join(f"{speaker}: {words}\n" for speaker, _, words in TURNS)
    text = (
        f"Q3 2024 Earnings Call Transcript\n{summary * 6}Call participants\nFull Conference Call Transcript\n{spoken}"
    )
    assert turns(document("call.txt", text.replace("each line", "each line " * 100))) == TURNS


def test_the_content_outranks_the_files_name():
    assert document("QLNX_2023_Q1.txt", LAYOUTS["bare names"]).filing.fiscal_quarter == 3


def test_a_topic_before_a_colon_is_no_speaker():
    text = f"Operator\n{WELCOME}\n" + f"Ada Brook\n{REMARKS}\n" * 12 + "Data Center: it grew most."
    assert turns(document("call.txt", text))[-1] == ("Ada Brook", "remarks", "Data Center: it grew most.")


def test_every_real_call_loads(shared_data):
    paths = list((shared_data / "transcripts").glob("*/*"))
    assert paths
    for path in paths:
        call = document(path.name, path.read_bytes())
        assert call.filing.filer.ticker and call.filing.fiscal_quarter
        assert {"remarks", "questions"} <= {passage.section for passage in call.passages}
