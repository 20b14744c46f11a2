"""What `ask` returns."""

from pydantic import Field

from filingraph.agent.records import Route, Step
from filingraph.retrieval.results import Answer


class Reply(Answer):
    """An answer, and how it came about."""

    route: Route = "lookup"
    trace: list[Step] = Field(default_factory=list)
    run: str | None = None  # None where nothing was recorded
    reasons: list[str] = Field(default_factory=list)  # why it waits for review
    reports: list[str] = Field(default_factory=list)  # the files that send wrote
