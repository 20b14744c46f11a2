"""The chat-model factory, and what keeps a question from going anywhere but to that model."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from filingraph.errors import InputError
from filingraph.settings import Settings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


def chat_model(spec: str, settings: Settings) -> "BaseChatModel":
    """The LangChain chat model that `provider:model` names, at `settings.llm_url` where that is set."""
    provider, _, model = spec.strip().partition(":")
    provider = provider.lower()
    if not provider or not model:
        raise InputError(f"The LLM {spec!r} is not written as provider:model. Try ollama:llama3.2 or openai:gpt-4o.")
    # The workflow does the retrying, so that each attempt is in the trace.
    options: dict[str, Any] = {"timeout": settings.llm_timeout, "max_retries": 0}
    if provider == "ollama":
        options = {"client_kwargs": {"timeout": settings.llm_timeout}}
    if settings.llm_url:
        options["base_url"] = settings.llm_url
        if provider == "openai" and not os.environ.get("OPENAI_API_KEY"):
            options["api_key"] = "none"  # local servers want no key, but the client insists on one
    try:
        from langchain.chat_models import init_chat_model

        found: BaseChatModel = init_chat_model(model, model_provider=provider, **options)
    except ImportError as error:
        raise InputError(
            f"The LLM {spec} needs a package that is not installed. Install Filingraph's `llm` extra, "
            f"or LangChain's package for {provider}."
        ) from error
    except Exception as error:  # each provider has its own error for a missing key
        raise InputError(
            f"The LLM {spec} cannot be set up ({type(error).__name__}). Check the provider's name, and that its API "
            "key is in the environment."
        ) from error
    return found


def explain_failure(error: BaseException) -> tuple[str, bool]:
    """Why a call failed, and whether it is worth repeating. A provider's own words can hold the key, so go unused."""
    status = getattr(error, "status_code", None)
    if status in (401, 403):
        return "the key was rejected", False
    if isinstance(status, int):
        return f"HTTP {status}", status in (408, 429) or status >= 500
    kinds = " ".join(kind.__name__ for kind in type(error).__mro__)
    if "Timeout" in kinds:
        return "timed out", True
    if "Connect" in kinds:
        return "no connection", True
    return f"unusable reply ({type(error).__name__})", False


@contextmanager
def private(settings: Settings) -> Iterator[None]:
    """LangSmith tracing is off inside this block, whatever LangSmith's variables say, unless `settings.langsmith`."""
    from langsmith.run_helpers import tracing_context

    for name in ("LANGCHAIN_TRACING", "LANGCHAIN_HANDLER"):
        if not settings.langsmith and os.environ.get(name, "") not in ("", "0", "false", "False"):
            raise InputError(f"{name} is set, and LangChain refuses to run untraced while it is. Unset it.")
    with tracing_context(enabled=settings.langsmith):
        yield
