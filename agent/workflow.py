"""Asking, reviewing and resuming."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import Context
from datetime import UTC, date, datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any, get_args

from langchain_core.runnables import RunnableConfig
from langgraph.types import Command

from filingraph.agent import banners
from filingraph.agent.graph import Compiled, build, checkpoints
from filingraph.agent.records import Action, Decision, Route, Run, Step
from filingraph.agent.reply import Reply
from filingraph.agent.runs import Runs
from filingraph.agent.state import VERSION, Job, NotKeptError, State
from filingraph.errors import InputError
from filingraph.llm import chat_model, private
from filingraph.retrieval.retriever import Retriever

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langgraph.checkpoint.sqlite import SqliteSaver

    from filingraph.kg.store import Store
    from filingraph.retrieval.search import Searcher

MOST_STEPS = 100  # a backstop: every loop has a cap of its own


class Workflow:
    """Make one for each store and keep it. It is safe to share between threads."""

    def __init__(self, store: "Store", retriever: Retriever | None = None) -> None:
        self.store = store
        self.retriever = retriever or Retriever(store)
        self._runs = Runs(store.settings.home)
        self._graph = build()

    @cached_property
    def _saver(self) -> "SqliteSaver":
        return checkpoints(self._runs)

    @cached_property
    def _checkpointed(self) -> Compiled:
        return build(self._saver)

    @cached_property
    def searcher(self) -> "Searcher":
        from filingraph.retrieval.search import Searcher

        return Searcher(self.retriever)

    def ask(
        self,
        question: str,
        as_of: date | None = None,
        route: Route | None = None,
        review: bool = False,
        llm: "str | BaseChatModel | None" = None,
        on_step: Callable[[Step], None] | None = None,
    ) -> Reply:
        """Answer a question. `llm` is `provider:model` or a LangChain chat model; by default, that of the settings."""
        if route not in (None, *get_args(Route)):
            raise InputError(f"There is no route {route!r}. Choose from: {', '.join(get_args(Route))}.")
        run = Run(
            id=secrets.token_hex(5),
            question=question,
            route=route or "lookup",
            status="running",
            version=VERSION,
            started=datetime.now(UTC),
        )
        job = self._job(run, llm, on_step)
        if route == "explore" and not job.model:
            raise InputError("The explore route needs an LLM. Give one with --llm provider:model.")
        start = _start(run, as_of, route, review)
        with suppress(NotKeptError):
            return self._advance(job, start)
        run.steps.clear()
        self._runs.hold(run.id)
        try:
            self._runs.save(run)
            return self._advance(job, start)
        finally:
            self._runs.release(run.id)

    def reviews(self) -> list[Run]:
        """The paused and the interrupted runs, newest first."""
        return self._runs.waiting()

    def trace(self, run: str) -> Run:
        """A recorded run, by its id or the start of it."""
        return self._runs.get(run)

    def draft(self, run: str) -> Reply:
        """A recorded run's answer as it last stood."""
        return self._runs.reply(self._runs.get(run))

    def review(self, run: str, action: Action, by: str, text: str | None = None) -> Reply:
        """Decide on a paused run. `text` is the whole new report for `edit`, and otherwise a note.

        An edit is checked like any draft, and sent if it passes. `retry` asks the sources again, or resumes an
        interrupted run. Of two people who decide at once, one succeeds and the other gets an error.
        """
        if action not in get_args(Action):
            raise InputError(f"There is no review action {action!r}. Choose from: {', '.join(get_args(Action))}.")
        if not by.strip():
            raise InputError("A review is recorded under a name. Give the reviewer's.")
        if action == "edit" and not (text := banners.without_banner(text or "")):
            raise InputError("An edit needs the report's new text. To drop the report, reject it.")
        decision = Decision(action=action, by=" ".join(by.split()), at=datetime.now(UTC), text=text)
        with self._holding(run) as record:
            if action == "reject" and (record.status == "interrupted" or record.version != VERSION):
                record.decisions.append(decision)
                return self._ended(record, Reply(question=record.question, status="needs_review"))
            if record.status == "interrupted" and action != "retry":
                raise InputError(f"Run {record.id} was interrupted, so it has no draft to {action}. Retry it first.")
            job = self._job(record, None if action == "retry" else "")
            start: Command[Any] | None = Command(resume=decision) if record.status == "paused" else None
            return self._continue(job, start, decision)

    def resume(self, run: str) -> Reply:
        """Finish an interrupted run from its last finished step."""
        with self._holding(run) as record:
            if record.status != "interrupted":
                raise InputError(f"Run {record.id} is not interrupted: it waits for review.")
            return self._continue(self._job(record, None), None, None)

    def close(self) -> None:
        self.__dict__.pop("_checkpointed", None)
        if saver := self.__dict__.pop("_saver", None):
            saver.conn.close()

    def _job(self, run: Run, llm: "str | BaseChatModel | None", on_step: Callable[[Step], None] | None = None) -> Job:
        """A resumed run gets this process's model and never its first one, whose address may be another here."""
        job = Job(run, self._runs, self.retriever, lambda: self.searcher, on_step=on_step)
        llm = self.store.settings.llm if llm is None else llm
        if isinstance(llm, str):
            job.model, job.model_name = chat_model(llm, self.store.settings) if llm else None, llm
        elif llm is not None:
            job.model, job.model_name = llm, type(llm).__name__
        return job

    @contextmanager
    def _holding(self, prefix: str) -> Iterator[Run]:
        """A run that is not over, as it stands now that nobody else can change it."""
        run = self._runs.get(prefix).id
        self._runs.hold(run)
        try:
            record = self._runs.get(run)
            if record.status in ("sent", "rejected"):
                who = f" ({banners.decided(record.decisions[-1])})" if record.decisions else ""
                raise InputError(f"Run {run} is already {record.status}{who}. Ask again for a new one.")
            record.status = "interrupted" if record.status == "running" else record.status
            yield record
        finally:
            self._runs.release(run)

    def _continue(self, job: Job, start: Command[Any] | None, decision: Decision | None) -> Reply:
        run = job.run
        if run.version != VERSION:
            raise InputError(
                f"Run {run.id} is of workflow version {run.version}, not {VERSION}. Reject it and ask again."
            )
        if not self._saver.get_tuple(_config(run)):
            raise InputError(f"Run {run.id} stopped before its first checkpoint. Reject it and ask again.")
        run.status, run.reasons = "running", []
        run.decisions += [decision] if decision else []
        self._runs.save(run)
        return self._advance(job, start)

    def _advance(self, job: Job, start: State | Command[Any] | None) -> Reply:
        """Run until the end or a pause."""
        run = job.run

        def unrecorded() -> Any:
            """Such a run only reads the graph, so all its steps share one state of it."""
            run.steps.clear()
            return self._graph.invoke(start, _config(run), context=job)

        def invoke() -> Any:
            with private(self.store.settings):
                if job.kept:
                    return self._checkpointed.invoke(start, _config(run), context=job, durability="sync")
                return self.store.steady(unrecorded)

        # A context of its own: called as a tool, it must not inherit the calling graph's tracer or checkpoints.
        state = Context().run(invoke)
        answer = state["draft"].finished()
        reply = Reply.model_construct(
            **dict(answer), route=run.route, trace=run.steps, reports=state.get("reports", [])
        )
        if not job.kept:
            return reply
        reply.run = run.id
        if "__interrupt__" in state:
            run.status, reply.status = "paused", "needs_review"
            run.reasons = reply.reasons = state["reasons"]
            run.markdown = reply.markdown = banners.as_draft(answer.markdown, run.reasons)
            self._runs.save(run, reply)
            return reply
        reply.markdown = banners.signed(answer.markdown, run.decisions, state["problems"])
        return self._ended(run, reply)

    def _ended(self, run: Run, reply: Reply) -> Reply:
        rejected = bool(run.decisions) and run.decisions[-1].action == "reject"
        run.status, run.reasons = "rejected" if rejected else "sent", []
        if rejected:
            reply.status, reply.markdown = "needs_review", banners.rejected(run)
        run.markdown, run.reports = reply.markdown, reply.reports
        reply.run, reply.route, reply.trace = run.id, run.route, run.steps
        self._runs.finish(run, reply)
        self._saver.delete_thread(run.id)
        return reply


def _start(run: Run, as_of: date | None, route: Route | None, review: bool) -> State:
    return State(question=run.question, as_of=as_of, forced=route, wants_review=review, failures=0, decision=None)


def _config(run: Run) -> RunnableConfig:
    return {"configurable": {"thread_id": run.id}, "recursion_limit": MOST_STEPS}
