"""Text to unit vectors: the default model on onnxruntime, any other through sentence-transformers."""

import logging
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from filingraph.downloads import cached, matches, verify
from filingraph.errors import InputError
from filingraph.settings import DEFAULT_EMBEDDER, Settings

Vectors = NDArray[np.float32]

ONNX_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
ONNX_MODEL, ONNX_TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
CHECKSUMS = {
    ONNX_MODEL: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    ONNX_TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
MAX_TOKENS = 256


class Embedder(Protocol):
    name: str

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A unit-length row for each text."""


class OnnxEmbedder:
    """all-MiniLM-L6-v2 in int8."""

    name = DEFAULT_EMBEDDER

    def __init__(self, folder: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when the library loads
        import onnxruntime
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / ONNX_TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(folder / ONNX_MODEL, options, providers=["CPUExecutionProvider"])

    def embed(self, texts: Sequence[str]) -> Vectors:
        # One text a run: nothing is padded, and int8 scales, which are set per run, cannot depend on other texts.
        vectors = np.empty((len(texts), 384), np.float32)
        for row, text in enumerate(texts):
            ids = np.array([self._tokenizer.encode(text).ids], np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vectors[row] = self._session.run(None, inputs)[0][0].mean(axis=0)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors


class SentenceTransformerEmbedder:
    def __init__(self, name: str, device: str) -> None:
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError as error:
            raise InputError(
                f"The embedder {name} on {device} needs sentence-transformers: install Filingraph's `models` extra."
            ) from error
        self.name = name
        try:
            try:
                self._model = SentenceTransformer(name, device=device, local_files_only=True)
            except OSError:
                self._model = SentenceTransformer(name, device=device)
        except (OSError, ValueError, RuntimeError, AssertionError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise InputError(f"The embedder {name} could not be loaded on {device}: {cause}") from error

    def embed(self, texts: Sequence[str]) -> Vectors:
        return np.asarray(self._model.encode(list(texts), normalize_embeddings=True), np.float32)


def _fetch_onnx(folder: Path) -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # a failure is reported once, by `cached`
    for file, checksum in CHECKSUMS.items():
        if not matches(folder / file, checksum):
            hf_hub_download(ONNX_REPOSITORY, file, local_dir=folder)
            verify(folder / file, checksum)


def default_model(cache_folder: Path) -> Path:
    return cached(cache_folder / "all-MiniLM-L6-v2-int8", "The embedding model (23 MB)", _fetch_onnx)


def full_name(model: str) -> str:
    """One name for the default model, which sentence-transformers also knows without its publisher."""
    return DEFAULT_EMBEDDER if model == DEFAULT_EMBEDDER.partition("/")[2] else model


@cache
def open_embedder(model: str, device: str, cache_folder: Path) -> Embedder:
    """One embedder a process. It runs on one thread: ingestion spreads the work over threads."""
    if model == DEFAULT_EMBEDDER and device == "cpu":
        return OnnxEmbedder(default_model(cache_folder))
    return SentenceTransformerEmbedder(model, device)


def load_embedder(settings: Settings, model: str | None = None) -> Embedder:
    return open_embedder(full_name(model or settings.embedder or DEFAULT_EMBEDDER), settings.device, settings.cache)
