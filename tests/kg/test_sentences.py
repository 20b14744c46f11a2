import pytest

from filingraph.kg.sentences import sentences


@pytest.mark.parametrize(
    ("parts", "between"),
    [
        (["We buy from Borvan Co., Ltd. Keltrix, Inc. and Dr. J. R. Ostrelle.", "They are large."], " "),
        (["We sell to Keltrix, Inc.", "It is in the U.S. Midwest.", "Sales were $1.5 million."], " "),
        (["We call it “the pump.”", "eBorvan does not."], " "),
        (["Competition", "we have many rivals"], "\n"),
        (["We make pumps.", "Our rivals do not."], ""),
    ],
)
def test_text_is_cut_where_sentences_end(parts, between):
    text = between.join(parts)
    assert [text[start:end] for start, end in sentences(text)] == parts
