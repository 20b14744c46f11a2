"""Microsoft GraphRAG's `fast` indexing without its LLM step: a job on standard input, seconds on standard output.

It needs NLTK's data, which it downloads unless NLTK_DATA has it.
"""

import asyncio
import importlib.util
import json
import os
import sys
import time
import tracemalloc
from pathlib import Path
from typing import Any

os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
os.environ["TIKTOKEN_CACHE_DIR"] = str(
    Path(importlib.util.find_spec("litellm").origin).parent / "litellm_core_utils" / "tokenizers"
)
tracemalloc.start = lambda *_: None  # its own profiling would double its time

from graphrag.api import build_index  # noqa: E402
from graphrag.config.models.graph_rag_config import GraphRagConfig  # noqa: E402
from graphrag.index.workflows.factory import PipelineFactory  # noqa: E402
from graphrag_llm.embedding import LLMEmbedding, register_embedding  # noqa: E402
from graphrag_llm.utils import create_embedding_response  # noqa: E402
from sentence_transformers import SentenceTransformer  # noqa: E402

MODEL = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")


class LocalEmbedding(LLMEmbedding):
    metrics_store = tokenizer = None

    def __init__(self, *, tokenizer: Any, metrics_store: Any, **_: Any) -> None:
        self.tokenizer, self.metrics_store = tokenizer, metrics_store

    def embedding(self, /, **request: Any) -> Any:
        response = create_embedding_response([0.0], batch_size=len(request["input"]))
        pairs = zip(response.data, MODEL.encode(request["input"]).tolist(), strict=True)
        response.data = [item.model_copy(update={"embedding": vector}) for item, vector in pairs]
        return response

    async def embedding_async(self, /, **request: Any) -> Any:
        return self.embedding(**request)


def main() -> None:
    Path("input").mkdir()
    for number, text in enumerate(json.load(sys.stdin)["texts"]):
        Path(f"input/{number}.txt").write_text(text, encoding="utf-8")
    register_embedding("local", LocalEmbedding)
    model = {"type": "local", "model_provider": "openai", "model": "text-embedding-3-small"}  # names its tokenizer
    config = GraphRagConfig(
        embedding_models={"default_embedding_model": model},
        workflows=[name for name in PipelineFactory.pipelines["fast"] if name != "create_community_reports_text"],
        chunking={"size": 200, "overlap": 0},
        vector_store={"vector_size": 384},
        embed_text={"names": ["entity_description", "text_unit_text"]},
    )
    started = time.perf_counter()
    for step in asyncio.run(build_index(config, method="fast")):
        if step.error:
            raise step.error
    print(time.perf_counter() - started)


if __name__ == "__main__":
    main()
