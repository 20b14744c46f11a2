import pytest

from filingraph.agent.workflow import Workflow
from filingraph.ingestion import sample


@pytest.fixture
def configure(sample_store):
    """Changes settings of the sample's store, whose retries do not wait."""

    def update(**settings):
        sample_store.settings = sample_store.settings.model_copy(update=settings)

    update(benchmark=sample.BENCHMARK, retry_seconds=0)
    return update


@pytest.fixture
def workflow(sample_store, configure):
    made = Workflow(sample_store)
    yield made
    made.close()


@pytest.fixture
def research(research_store):
    made = Workflow(research_store)
    yield made
    made.close()
