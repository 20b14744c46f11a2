"""What is kept of a run: the steps that it took, and who decided what."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

Route = Literal["lookup", "thematic", "simple", "research", "explore"]
Action = Literal["approve", "edit", "reject", "retry"]
# An interrupted run's process ended before the run did.
RunStatus = Literal["running", "interrupted", "paused", "sent", "rejected"]


class Step(BaseModel, frozen=True):
    """One attempt at one node."""

    node: str
    ok: bool = True
    attempt: int = 1
    source: str | None = None  # the data source or model that was asked
    detail: str = ""
    started: datetime
    ms: float = 0

    def line(self) -> str:
        who = " ".join(filter(None, [self.source, f"attempt {self.attempt}" if self.attempt > 1 else None]))
        return f"{'✓' if self.ok else '✗'} {self.node:<12} {self.ms:>6.0f} ms  {who + ': ' if who else ''}{self.detail}"


class Decision(BaseModel, frozen=True):
    """A reviewer's word on a paused run."""

    action: Action
    by: str
    at: datetime
    text: str | None = None  # the edited report, or a note


class Run(BaseModel):
    """A recorded run."""

    id: str
    question: str
    route: Route
    status: RunStatus
    version: int  # of the workflow that began it
    started: datetime
    reasons: list[str] = []  # why it waits for review
    markdown: str = ""  # the draft, or the report once sent
    steps: list[Step] = []
    decisions: list[Decision] = []
    reports: list[str] = []  # the files that send wrote

    def trace(self) -> str:
        """The path taken, as plain text."""
        head = f"Run {self.id} ({self.route} route, workflow version {self.version}): {self.status}"
        began = f"{self.started:%Y-%m-%d %H:%M:%S} UTC  {self.question}"
        return "\n".join([head, began, "", *(step.line().rstrip() for step in self.steps)])
