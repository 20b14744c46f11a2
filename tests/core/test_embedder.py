import numpy as np
import pytest

from filingraph.embedder import SentenceTransformerEmbedder, load_embedder
from filingraph.errors import InputError
from filingraph.ingestion import sample
from filingraph.ingestion.batch import ingest
from filingraph.kg.store import Store
from filingraph.settings import DEFAULT_EMBEDDER, load_settings

TEXTS = ["We buy wafers from one foundry.", "Who makes its chips?", "The board met six times. " * 200, "Ünïcode 半導体"]


@pytest.fixture
def models_extra():
    pytest.importorskip("sentence_transformers", reason="the `models` extra is not installed")


def test_a_vector_does_not_depend_on_its_batch():
    embedder = load_embedder(load_settings())
    vectors = embedder.embed(TEXTS)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert np.allclose(embedder.embed(TEXTS[1:2]), vectors[1:2], atol=1e-6)
    assert vectors[1] @ vectors[0] > vectors[1] @ vectors[2]


def test_the_default_gives_the_vectors_of_sentence_transformers(models_extra):
    ours = load_embedder(load_settings()).embed(TEXTS)
    theirs = SentenceTransformerEmbedder(DEFAULT_EMBEDDER, "cpu").embed(TEXTS)
    assert (ours * theirs).sum(axis=1).min() > 0.97


def test_another_model_is_never_mixed_in(store, models_extra):
    def vectors():
        return store.read("MATCH (p:Passage) WHERE p.embedding IS NOT NULL RETURN p.embedding AS v ORDER BY p.id")

    first, second = sorted(path for path in sample.paths() if path.name.endswith("10-k_2023.htm"))[:2]
    ingest(store, [first])
    before, model = vectors(), "sentence-transformers/all-MiniLM-L12-v2"
    with Store(store.settings.model_copy(update={"embedder": model})) as other:
        with pytest.raises(InputError, match="--reembed"):
            ingest(other, [second])
        assert vectors() == before
        ingest(other, reembed=True)
    assert len(vectors()) == len(before) and not any(old == new for old, new in zip(before, vectors(), strict=True))
    assert store.embedder().name == model
