import pytest

from filingraph.retrieval.retriever import Retriever


@pytest.fixture
def sample(sample_store):
    return Retriever(sample_store)


@pytest.fixture
def labelled(labelled_store):
    return Retriever(labelled_store)
