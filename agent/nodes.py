"""The workflow's steps."""

from collections.abc import Callable
from functools import partial, wraps

from langgraph.types import interrupt

from filingraph.agent import routing, sources
from filingraph.agent.check import check as find_problems
from filingraph.agent.records import Decision
from filingraph.agent.state import Done, Job, State
from filingraph.retrieval.coverage import counted
from filingraph.retrieval.reports import brief, requests, subject
from filingraph.retrieval.reports import earnings as earnings_branch
from filingraph.retrieval.reports import filings as filings_branch
from filingraph.retrieval.reports.draft import Draft
from filingraph.retrieval.results import Answer


def _steady(step: Callable[[State, Job], Done]) -> Callable[[State, Job], Done]:
    """For a step that only reads the graph: it sees one state of it, even during an ingest."""

    @wraps(step)
    def steady(state: State, job: Job) -> Done:
        return job.retriever.store.steady(lambda: step(state, job))

    return steady


def understand(state: State, job: Job) -> Done:
    asked = job.retriever.understand(state["question"], state["as_of"])
    route = state["forced"] or routing.route_for(asked, job.model is not None)
    job.run.route = route
    report = route == "research" or (route == "simple" and requests.wants_summary(asked))
    asks_model = job.model is not None and route not in ("lookup", "thematic")
    if (report and any(c.filer for c in asked.companies)) or asks_model or state["wants_review"]:
        job.keep()
    if route == "explore" and job.model and not state["forced"] and asked.kind == "relationship":
        from filingraph.agent.prompts import planned

        asked = planned(job, asked)
        route = job.run.route = "lookup" if asked.plan else route
    fresh = State(found=None, event=None, earnings=None, gaps=[], signals=None, messages=[], extra=[], problems=[])
    return Done({**fresh, "asked": asked, "route": route}, f"{route} route")


def _found(found: Answer | Draft) -> Done:
    draft = found if isinstance(found, Draft) else Draft.of(found)
    return Done({"found": draft}, f"{draft.answer.status}, {counted(len(draft.evidence), 'quote')}")


@_steady
def lookup(state: State, job: Job) -> Done:
    return _found(job.retriever.answer(state["asked"], state["asked"].as_of))


@_steady
def thematic(state: State, job: Job) -> Done:
    from filingraph.retrieval.themes import answer_theme

    answer = answer_theme(job.retriever, state["asked"].model_copy(update={"kind": "theme"}))
    assert answer
    return _found(answer)


@_steady
def simple(state: State, job: Job) -> Done:
    from filingraph.retrieval.reports.one_figure import answer_from_figures
    from filingraph.retrieval.reports.passages import answer_from_passages
    from filingraph.retrieval.reports.summary import summarise

    if requests.wants_summary(asked := state["asked"]):
        return _found(summarise(job.retriever, asked))
    return _found(answer_from_figures(job.retriever, asked) or answer_from_passages(job.searcher(), asked))


def explore(state: State, job: Job) -> Done:
    from filingraph.agent.explore import turn

    return turn(state, job)


@_steady
def research(state: State, job: Job) -> Done:
    event = subject.event_of(job.retriever, state["asked"])
    if isinstance(event, Answer):
        return _found(event)
    prices = sources.wanted_prices(job.retriever.store, filings_branch.peers(job.retriever, event))
    update = State(event=event, prices=prices, consensus=prices.attempt)
    return Done(update, f"{event.name}, {event.label}, released {event.day}")


@_steady
def filings(state: State, job: Job) -> Done:
    assert state["event"]
    found = filings_branch.gather(job.retriever, state["event"])
    return Done({"filings": found}, ", ".join(found.read) or "nothing to read", bool(found.read), "graph")


def earnings(state: State, job: Job) -> Done:
    assert state["event"]
    gather = partial(earnings_branch.gather, job.retriever, state["event"], state["asked"].as_of)
    found = state["earnings"] or job.retriever.store.steady(gather)
    if not (attempt := state["consensus"]).sources:
        return Done({"earnings": found}, "no source is approved for the consensus", ok=False)
    results, error = sources.ask_consensus(job.retriever.store, found.results, attempt)
    update = State(earnings=found.model_copy(update={"results": results}), consensus=attempt.after(error))
    detail = f"{counted(len(results.lines), 'figure')}; consensus: {error or results.consensus_source}"
    return Done(update, detail, not error, attempt.sources[0], attempt.number)


def market(state: State, job: Job) -> Done:
    assert state["event"]
    if not (attempt := state["prices"].attempt).sources:
        return Done({}, "no source is approved for prices", ok=False)
    prices, error = sources.ask_prices(job.retriever.store, state["event"], state["prices"], state["asked"].as_of)
    new = [ticker for ticker in prices.series if ticker not in state["prices"].series]
    detail = "; ".join(filter(None, (f"closes for {', '.join(new)}" * bool(new), str(error or ""))))
    ok = not error or (bool(new) and state["event"].ticker in prices.series and prices.attempt.number == 1)
    return Done({"prices": prices}, detail, ok, attempt.sources[0], attempt.number)


def join(state: State, job: Job) -> Done:
    assert state["event"] and state["earnings"]
    event, results, prices = state["event"], state["earnings"].results, state["prices"]
    needed = {
        f"The results: the release of {event.day} is not loaded, or no figures were read from it.": results.lines,
        f"The filings: no 10-K or 10-Q that was filed by {event.day} is loaded.": state["filings"].has_report,
        state["consensus"].gap("Analysts’ consensus"): results.consensus_source or not results.lines,
        prices.attempt.gap("Prices, and so the stock’s move"): event.ticker in prices.series,
    }
    gaps = [gap for gap, present in needed.items() if not present]
    return Done({"gaps": gaps}, f"{counted(len(gaps), 'gap')}, so no analysis" if gaps else "all branches in", not gaps)


@_steady
def analyze(state: State, job: Job) -> Done:
    reaction = state["event"] and state["prices"].reaction(state["event"])
    assert reaction and state["earnings"]
    signals = brief.analyze(job.retriever, state["earnings"], reaction)
    return Done({"signals": signals}, counted(len(signals), "possible explanation"))


def write(state: State, job: Job) -> Done:
    draft = state["found"]
    if state["event"] and state["earnings"]:
        parts = state["filings"], state["earnings"], state["prices"].reaction(state["event"]), state["signals"]
        draft = brief.write(job.retriever, state["asked"], *parts, state["gaps"])
    assert draft
    writer, attempt = "built-in", state["failures"] + 1
    if job.model and draft.numbered:
        from filingraph.agent.prompts import worded

        draft, writer = worded(job, draft, state["extra"], state["problems"])
    return Done({"draft": draft}, counted(len(draft.evidence), "source"), source=writer, attempt=attempt)


@_steady
def check(state: State, job: Job) -> Done:
    edited = bool(state["decision"] and state["decision"].action == "edit")
    problems = find_problems(state["draft"], job.retriever, state["asked"].as_of, reviewer=edited)
    failures = routing.MOST_FAILURES if edited else state["failures"] + bool(problems)
    reasons = [f"Failed the check. {problem}" for problem in problems] if failures >= routing.MOST_FAILURES else []
    if not edited:
        reasons += [f"Missing: {gap}" for gap in state["gaps"]] + ["A review was asked for."] * state["wants_review"]
    if reasons:
        job.keep()
    detail = f"{counted(len(problems), 'problem')}. {problems[0]}" if problems else "passed"
    return Done({"problems": problems, "failures": failures, "reasons": reasons}, detail, not problems)


@_steady
def search_again(state: State, job: Job) -> Done:
    from filingraph.retrieval.reports.passages import evidence_for

    statements = [problem.statement for problem in state["problems"] if problem.kind == "unsupported"]
    until = state["event"].day if state["event"] else state["asked"].as_of
    found = evidence_for(job.searcher(), statements, state["asked"].companies, until)
    return Done({"extra": state["extra"] + found}, f"{counted(len(found), 'more passage')}")


def review(state: State, job: Job) -> Done:
    # On resuming, a node runs again from its top, so nothing may come before this.
    decision: Decision = interrupt(state["reasons"])
    update = State(decision=decision)
    if decision.action == "edit":
        update["draft"] = state["draft"].edited(decision.text or "")
    elif decision.action == "retry":
        update["failures"] = 0
    return Done(update, f"{decision.action} by {decision.by}", decision.action != "reject")


def send(state: State, job: Job) -> Done:
    if not job.kept or not (state["draft"].evidence or state["decision"]):
        return Done({"reports": []}, "answered")
    from filingraph.agent.report import write_report

    reports = write_report(job.retriever.store.settings.home, job.run, state["draft"], state["problems"])
    return Done({"reports": [str(path) for path in reports]}, ", ".join(path.name for path in reports))
