"""neo4j-graphrag, in its own environment: a job on standard input, and its seconds on standard output."""

import asyncio
import json
import re
import sys
import time

import neo4j
from neo4j_graphrag.components.embedder import TextChunkEmbedder
from neo4j_graphrag.components.kg_writer import Neo4jWriter
from neo4j_graphrag.components.lexical_graph import LexicalGraphBuilder
from neo4j_graphrag.components.text_splitters.fixed_size_splitter import FixedSizeSplitter
from neo4j_graphrag.components.types import Neo4jGraph
from neo4j_graphrag.embeddings import SentenceTransformerEmbeddings
from neo4j_graphrag.indexes import create_fulltext_index, create_vector_index
from neo4j_graphrag.retrievers import HybridRetriever


async def ingest(driver: neo4j.Driver, model: SentenceTransformerEmbeddings, texts: list[str]) -> float:
    create_vector_index(driver, "chunk_vectors", "Chunk", "embedding", 384, "cosine")
    create_fulltext_index(driver, "chunk_text", "Chunk", ["text"])
    started = time.perf_counter()
    for text in texts:
        chunks = await TextChunkEmbedder(model).run(await FixedSizeSplitter(1000, 0).run(text))
        built = await LexicalGraphBuilder().run(chunks)
        # Its relationships need APOC, so only its nodes are written, which favours it.
        written = await Neo4jWriter(driver, clean_db=False).run(Neo4jGraph(nodes=built.graph.nodes))
        if written.status != "SUCCESS":
            raise RuntimeError(written.metadata)
    return time.perf_counter() - started


def search(driver: neo4j.Driver, model: SentenceTransformerEmbeddings, job: dict[str, list[str]]) -> list[float]:
    retriever = HybridRetriever(driver, "passage_vectors", "passage_text", model, return_properties=["text", "doc"])
    times = []
    for question in (*job["warm_up"], *job["questions"]):
        started = time.perf_counter()
        if not retriever.search(query_text=re.sub(r"[^\w ]", " ", question).lower(), top_k=10).items:
            raise RuntimeError(f"Nothing was found for {question}")
        times.append(time.perf_counter() - started)
    return times[len(job["warm_up"]) :]


def main() -> None:
    job, model = json.load(sys.stdin), SentenceTransformerEmbeddings()
    options = {"telemetry_disabled": True, "notifications_min_severity": "OFF"}
    with neo4j.GraphDatabase.driver(job["uri"], auth=("neo4j", job["password"]), **options) as driver:
        result = asyncio.run(ingest(driver, model, job["texts"])) if "texts" in job else search(driver, model, job)
    print(json.dumps(result))


if __name__ == "__main__":
    main()
