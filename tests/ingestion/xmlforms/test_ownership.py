"""Forms 3, 4 and 5, and Schedules 13D and 13G. The companies and people are invented."""

from datetime import date

import pytest

from filingraph.ingestion.extract import forms
from filingraph.ingestion.xmlforms.owners import is_organisation, natural_order
from filingraph.kg.model import Kind, Rel

from support.reading import extracted


def line(security, left, nature="", note=""):
    return f"""<nonDerivativeTransaction><securityTitle><value>{security}</value></securityTitle>
    <postTransactionAmounts><sharesOwnedFollowingTransaction><value>{left}</value></sharesOwnedFollowingTransaction>
    </postTransactionAmounts><ownershipNature>
    <directOrIndirectOwnership><value>{"I" if nature else "D"}</value></directOrIndirectOwnership>
    <natureOfOwnership><value>{nature}</value><footnoteId id="{note}"/></natureOfOwnership>
    </ownershipNature></nonDerivativeTransaction>"""


def form4(boxes, lines="", name="OKONKWO-HALE MARIT J", more=""):
    text = f"""<?xml version="1.0"?><ownershipDocument><documentType>4</documentType>
    <periodOfReport>2024-05-06-05:00</periodOfReport>
    <issuer><issuerCik>0009900001</issuerCik><issuerName>Quillon Devices, Inc.</issuerName>
    <issuerTradingSymbol>NYSE: qln</issuerTradingSymbol></issuer>
    <reportingOwner><reportingOwnerId><rptOwnerCik>0009900077</rptOwnerCik><rptOwnerName>{name}</rptOwnerName>
    </reportingOwnerId><reportingOwnerRelationship>{boxes}</reportingOwnerRelationship></reportingOwner>
    <nonDerivativeTable>{lines}</nonDerivativeTable>{more}
    <ownerSignature><signatureDate>2024-05-08</signatureDate></ownerSignature></ownershipDocument>"""
    return extracted(forms.extract, ("form4.xml", text))


def test_an_insider_is_a_person_with_a_cik_roles_and_a_title():
    out = form4("<isDirector>true</isDirector><isOfficer>1</isOfficer><officerTitle>EVP &amp; CFO</officerTitle>")

    filing = out.filing
    assert (filing.filer.cik, filing.filer.ticker, filing.variant) == (9900001, "QLN", "9900077")
    assert (filing.period, filing.filed, filing.filed_inferred) == (date(2024, 5, 6), date(2024, 5, 8), True)
    assert [(claim.type, claim.details["title"]) for claim in out.claims] == [
        (Rel.DIRECTOR_OF, "Director"),
        (Rel.OFFICER_OF, "EVP & CFO"),
    ]
    assert {(claim.subject.name, claim.subject.cik) for claim in out.claims} == {("Marit J. Okonkwo-Hale", 9900077)}


def test_the_holding_is_each_accounts_last_balance():
    lines = [
        line("Common Stock", 900),
        line("Common Stock", 700),
        line("Common Stock", 40, "See footnote", "F1"),
        line("Common Stock", 5, "See footnote", "F2"),
        line("Series A Preferred Stock", 10_000),
    ]
    (claim,) = form4("", "".join(lines)).claims
    assert (claim.type, claim.details) == (Rel.HOLDS, {"shares": 745})


def test_a_fund_that_ticks_director_holds_shares_and_no_seat():
    (claim,) = form4("<isDirector>1</isDirector>", line("Common Stock", 50), "Tarnwick Growth Fund II, L.P.").claims
    assert (claim.type, claim.subject.kind) == (Rel.HOLDS, Kind.COMPANY)
    assert claim.subject.name == "Tarnwick Growth Fund II, L.P."


@pytest.mark.parametrize(
    ("boxes", "more", "role"),
    [
        ("<isOther>1</isOther><otherText>Former CFO</otherText>", "", Rel.OFFICER_OF),
        ("<isOther>1</isOther><otherText>Retired Director</otherText>", "", Rel.DIRECTOR_OF),
        ("<isDirector>1</isDirector>", "<notSubjectToSection16>1</notSubjectToSection16>", Rel.DIRECTOR_OF),
    ],
)
def test_a_former_insider(boxes, more, role):
    assert [(claim.type, claim.ended) for claim in form4(boxes, more=more).claims] == [(role, True)]


def test_a_title_that_is_in_the_remarks():
    boxes = "<isOfficer>1</isOfficer><officerTitle>See Remarks</officerTitle>"
    (claim,) = form4(boxes, more="<remarks>President, Greenhouse Systems</remarks>").claims
    assert claim.details["title"] == "President, Greenhouse Systems"


@pytest.mark.parametrize(
    ("filed", "spoken"),
    [
        ("VAN DER TOLLEN PIET A JR", "Piet A. Van Der Tollen Jr."),
        ("MCORRAN FIONA", "Fiona McOrran"),
        ("O'DRANE III, COLM", "Colm O'Drane III"),
        ("Le Anh T", "Anh T. Le"),
        ("BRASK ODILE /CA/", "Odile Brask"),
    ],
)
def test_names_are_turned_round(filed, spoken):
    assert not is_organisation(filed)
    assert natural_order(filed) == spoken


def test_a_schedule_13d_gives_each_holders_block_and_a_sale_of_everything():
    def holder(name, shares, percent, kind):
        return f"""<reportingPersonInfo><reportingPersonName>{name}</reportingPersonName>
        <aggregateAmountOwned>{shares}</aggregateAmountOwned><percentOfClass>{percent}</percentOfClass>
        <typeOfReportingPerson>{kind}</typeOfReportingPerson></reportingPersonInfo>"""

    text = f"""<?xml version="1.0"?><edgarSubmission xmlns="http://www.sec.gov/edgar/schedule13D">
    <headerData><submissionType>SCHEDULE 13D/A</submissionType></headerData><formData>
    <coverPageHeader><dateOfEvent>03/04/2025</dateOfEvent><issuerInfo><issuerCIK>0009900001</issuerCIK>
    <issuerName>Quillon Devices, Inc.</issuerName></issuerInfo></coverPageHeader><reportingPersons>
    {holder("Tarnwick Partners LP", 0, 0, "PN")}{holder("Brask Odile Anne", 81000.0, 6.2, "IN")}
    {holder("Piet Tollen", 100, 0.1, "IN")}</reportingPersons><signature>/s/ Odile A. Brask</signature>
    </formData></edgarSubmission>"""
    out = extracted(forms.extract, ("primary_doc.xml", text))

    assert (out.filing.filer.cik, out.filing.period) == (9900001, date(2025, 3, 4))
    assert [(claim.subject.name, claim.subject.kind, claim.ended, claim.details) for claim in out.claims] == [
        ("Tarnwick Partners LP", Kind.COMPANY, True, {"shares": 0, "percent": 0}),
        ("Odile Anne Brask", Kind.PERSON, False, {"shares": 81000, "percent": 6.2}),
        ("Piet Tollen", Kind.PERSON, False, {"shares": 100, "percent": 0.1}),
    ]
