"""Page numbers, running headers, and sentences that are cut in two."""

import pytest

from support.documents import PAGE_BREAK, PROSE, bold, document, page, pdf, printed, texts

OPEN = "We sell through distributors. In the market for timing circuits our largest competitors are Marlow"


def test_a_sentence_cut_by_a_page_is_whole_on_the_page_where_it_began():
    found = document("a.htm", page(OPEN, "7", PAGE_BREAK, "Table of Contents", "Optics and Tern Logic.", PROSE))
    assert [(block.page, block.text) for block in found.blocks] == [(1, f"{OPEN} Optics and Tern Logic."), (2, PROSE)]
    assert [passage.page for passage in found.passages] == [1, 2]


def test_a_sentence_is_whole_across_the_footnotes_of_its_page():
    note = "(1) By our own count."
    assert texts("a.htm", page(OPEN, note, PAGE_BREAK, "and Tern Logic.")) == [f"{OPEN} and Tern Logic.", note]


def test_running_headers_and_footers_go():
    pages = [(bold("Quillon Devices"), f"{PROSE} It is {n}.", f"Form 10-K | {n}", PAGE_BREAK) for n in range(1, 7)]
    found = texts("a.htm", page(*(line for lines in pages for line in lines)))
    assert found == ["Quillon Devices", *(f"{PROSE} It is {n}." for n in range(1, 7))]


def test_a_page_number_drawn_after_a_line_of_a_pdf_is_no_part_of_it():
    first = [
        *printed("Sales rose in each of the last three years, in all of the regions where we sell."),
        (500, 760, "7"),
    ]
    assert [block.kind for block in document("a.pdf", pdf(first)).blocks] == ["paragraph"]


def test_a_line_that_closes_every_page_is_no_part_of_a_sentence():
    units = "Amounts in millions of dollars."
    pages = [line for _ in range(5) for line in (f"quartz rose. {PROSE} Sales of", units, PAGE_BREAK)]
    text = "\n".join(texts("a.htm", page(*pages)))
    assert text.count("Sales of quartz rose.") == 4


@pytest.mark.parametrize("folio", ["{}", "- {} -", "Page {} of 40"])
def test_text_that_marks_no_pages_takes_its_printed_numbers(folio):
    pages = (
        f"{PROSE}\n" * 4 + f"{PROSE} {OPEN}\n{folio.format(number)}\nand Tern. {PROSE}\n" for number in range(21, 25)
    )
    blocks = document("a.txt", "".join(pages)).blocks
    assert [block.page for block in blocks if f"{OPEN} and Tern." in block.text] == [21, 22, 23, 24]


@pytest.mark.parametrize("cells", ["Customer A\n{}\n%\n", "Ada Brook\n{}\nPresident\n"])
def test_figures_in_a_flattened_table_are_no_page_numbers(cells):
    text = "".join(f"{PROSE}\n" * 5 + cells.format(figure) for figure in (11, 12, 13, 14))
    found = document("a.txt", text)
    assert found.blocks[-1].page == 1
    assert {"11", "12", "13", "14"} <= {block.text for block in found.blocks}


@pytest.mark.parametrize(
    ("lines", "whole"),
    [
        (("Our circuits are made by both of the foundries of", "Marlow Optics", "."), "foundries of Marlow Optics."),
        (("Sales to Tern Logic this year came to approximately", "$12 million."), "approximately $12 million."),
        (("We sell to Marlow Optics, Halden Motors, Ostrow Tools, and", "Tern Logic."), "Tools, and Tern Logic."),
        (("We grew. We now have a plant that makes the new", "Q7 circuit."), "the new Q7 circuit."),
        (("Our largest customer is Tern Logic, Inc.", "and its affiliates."), "Inc. and its affiliates."),
        (("We grew. Our circuits are now made by Marlow", "Optics in Ohio."), "by Marlow Optics in Ohio."),
        (("We sell the Quartzline", "TM circuit to Tern", "’s plants."), "Quartzline TM circuit to Tern’s plants."),
        (("We sell through dis", "tributors."), "We sell through distributors."),
    ],
)
def test_lines_that_an_export_broke_are_joined(lines, whole):
    _, joined = texts("a.txt", "\n".join((PROSE, *lines)))
    assert joined.endswith(whole)


@pytest.mark.parametrize(
    "lines",
    [
        ("Our plants are few, and a fire in one could halt our deliveries", "We have two plants."),
        ("(a) the price of quartz, which rose in each of the last years; and", "(b) the price of gold."),
        ("We have many rivals. See Risk Factors", "The Company follows the standards of two institutes."),
        ("Net cash provided by the operating activities", "$"),
    ],
)
def test_headings_list_entries_and_cells_stay_apart(lines):
    assert texts("a.txt", "\n".join((PROSE, *lines))) == [PROSE, *lines]


def test_a_long_paragraph_is_cut_between_sentences():
    found = document("a.htm", page(" ".join([PROSE] * 20)))
    assert len(found.passages) > 3
    assert " ".join(passage.text for passage in found.passages) == " ".join([PROSE] * 20)
    assert all(len(passage.text) <= 1250 and passage.text.endswith(".") for passage in found.passages)
