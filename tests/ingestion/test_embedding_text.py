from filingraph.ingestion.embedding_text import MOST_WORDS, embedding_text
from filingraph.kg.model import Passage, Section

# Every company and sentence here is invented.


def test_a_table_gives_its_labels_once_and_no_figures():
    table = "Pump revenue | $1,204.5 | 987\nValve revenue | (32) | 14\nPump revenue | 5% | 7%"
    assert embedding_text(Passage(table)) == "Pump revenue Valve"


def test_a_passage_repeated_with_new_figures_and_dates_has_the_same_text():
    first, second = (
        Passage(f"Sales of the X200 pump rose {rise}% in the quarter ended {day} on demand from shipyards.")
        for rise, day in ((12, "March 31, 2023"), (7, "June 30, 2024"))
    )
    assert embedding_text(first) == embedding_text(second) == "Sales X200 pump rose quarter ended demand shipyards"


def test_the_heading_comes_first_and_negations_stay():
    passage = Passage("We do not own any of the foundries that cast our pumps.", heading="Our Suppliers")
    assert embedding_text(passage) == "Our Suppliers We not own foundries cast pumps"


def test_boilerplate_is_left_out():
    text = "Quillon makes pumps for shipyards and mines."
    assert embedding_text(Passage(text, section=Section.SIGNATURES)) is None
    assert embedding_text(Passage("This note about pumps and valves holds forward-looking statements.")) is None
    assert embedding_text(Passage(f"Some forward-looking statements follow.\n{text}")) == embedding_text(Passage(text))


def test_a_statement_filed_after_the_signatures_is_embedded():
    passage = Passage("Total assets | 5 | 4\nTotal debt | 2 | 1", section=Section.SIGNATURES, statement="balance_sheet")
    assert embedding_text(passage) == "Total assets debt"


def test_prose_is_embedded_even_where_it_was_taken_for_an_exhibit_list():
    assert embedding_text(Passage("Shipyards order our pumps a year ahead. " * 15, section=Section.EXHIBITS))


def test_length_is_bounded():
    assert len(embedding_text(Passage(" ".join(f"pump{number}" for number in range(5000)))).split()) == MOST_WORDS
