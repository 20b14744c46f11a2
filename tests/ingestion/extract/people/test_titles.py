"""Which of a biography's posts is the present one. The people are invented."""

from filingraph.ingestion.extract.people.titles import present_post


def test_an_appointment_is_over_once_a_later_post_has_ended():
    chair = "She is Chairman of the Board. In 1990, she was appointed General Manager of Valves."
    assert present_post(chair, lambda _: False) == "General Manager of Valves"
    moved_on = f"{chair} From 1995 to 2001, she served as Treasurer."
    assert present_post(moved_on, lambda _: False) == "Chairman of the Board"
