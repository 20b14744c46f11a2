"""Answers relationship questions from the graph."""

import threading
from collections.abc import Callable, Collection, Sequence
from datetime import date
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from filingraph.errors import InputError, NotFoundError
from filingraph.kg.model import Kind
from filingraph.kg.store import Store
from filingraph.retrieval import problems, profile
from filingraph.retrieval.binding import Binder
from filingraph.retrieval.catalogue import Catalogue, Filing
from filingraph.retrieval.changes import compare
from filingraph.retrieval.compose import finish
from filingraph.retrieval.coverage import coverage
from filingraph.retrieval.exposure import exposure
from filingraph.retrieval.language.english import English
from filingraph.retrieval.language.planner import understand
from filingraph.retrieval.listing import list_parties
from filingraph.retrieval.names import Names
from filingraph.retrieval.paths import connect
from filingraph.retrieval.plan import MAX_HOPS, MAX_QUESTION, Hop, Named, Period, Plan, Relation, Step, renamed
from filingraph.retrieval.queries import claims_query
from filingraph.retrieval.reading import describe
from filingraph.retrieval.results import Answer, Coverage, Entity, Leg, Mention, Understanding
from filingraph.retrieval.traversal import Traversal

P = ParamSpec("P")
T = TypeVar("T")
Build = Callable[[Traversal, Plan, Answer], Answer]
_BUILDERS: dict[str, Build] = {"path": connect, "show": profile.show, "changes": compare, "exposure": exposure}


def _steadily(method: Callable[Concatenate["Retriever", P], T]) -> Callable[Concatenate["Retriever", P], T]:
    """The method reads one state of the graph, even during an ingest."""

    @wraps(method)
    def steady(self: "Retriever", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.store.steady(lambda: method(self, *args, **kwargs))

    return steady


class Retriever:
    """Thread-safe. It holds the graph's names in memory, and reads them again after any write.

    Wherever a party is taken as text, that may be a name, a ticker or an entity id.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self._english = English(store.settings)
        self._catalogue: Catalogue | None = None
        self._lock = threading.Lock()

    @_steadily
    def catalogue(self) -> Catalogue:
        """The graph's names and documents as they are now. Passing it to `understand` or `answer` saves a query."""
        generation = self.store.generation()
        with self._lock:
            if not self._catalogue or self._catalogue.generation != generation:
                self._catalogue = Catalogue(self.store, generation)
            return self._catalogue

    def _names(self) -> Names:
        return Names(self.catalogue())

    @_steadily
    def understand(self, question: str, as_of: date | None = None, catalogue: Catalogue | None = None) -> Understanding:
        """What any question names, what kind it is and, for a relationship question, its plan."""
        if not question.strip():
            raise InputError("The question is empty. Ask, for example, who supplies a company.")
        if len(question) > MAX_QUESTION:
            raise InputError(f"The question has {len(question):,} characters. Shorten it to {MAX_QUESTION:,}.")
        return understand(question, as_of, Names(catalogue or self.catalogue()), self._english)

    @_steadily
    def answer(
        self, question: str | Understanding, as_of: date | None = None, catalogue: Catalogue | None = None
    ) -> Answer:
        """From the graph alone: a question that is not about relationships is `not_understood`."""
        names = Names(catalogue or self.catalogue())
        found = self.understand(question, as_of, names.catalogue) if isinstance(question, str) else question
        if found.plan:
            return self._planned(found, found.plan, names)
        answer = Answer(
            question=found.question,
            status="not_loaded" if found.problem == "not_loaded" else "not_understood",
            reading=found.reading if found.problem == "not_loaded" else "",
            anchors=found.entities,
            candidates=[
                entity for mention in found.mentions if len(mention.entities) > 1 for entity in mention.entities
            ],
            coverage=coverage(names.catalogue, found.companies, found.as_of),
        )
        return finish(answer, problems.explain(found, names))

    def _planned(self, found: Understanding, plan: Plan, names: Names) -> Answer:
        """Filings may know one company by a bare word and by its full name. The latter is tried if nothing is found."""

        def run(plan: Plan, *notes: str) -> Answer:
            answer = Answer(question=found.question, status="none_named", notes=[*found.notes, *notes])
            return self._run(plan, answer, names)

        answer = run(plan)
        if answer.findings or answer.older or not plan.parties:
            return answer
        fuller = [(entity, other) for entity in answer.anchors if (other := names.fuller(entity))]
        if not fuller:
            return answer
        parties = renamed(plan.parties, {entity.id: Named(name=other.name, id=other.id) for entity, other in fuller})
        notes = [f"“{entity.name}” was read as {other.name.removesuffix('.')}." for entity, other in fuller]
        again = run(plan.model_copy(update={"parties": parties}), *notes)
        return again if again.findings else answer

    @_steadily
    def run(self, plan: Plan, question: str = "") -> Answer:
        """Carry a plan out. Its parties need only their names."""
        return self._run(plan, Answer(question=question, status="none_named"), self._names())

    def _run(self, plan: Plan, answer: Answer, names: Names, build: Build | None = None) -> Answer:
        catalogue = names.catalogue
        binder = Binder(catalogue, lambda name: _resolve(name, names), plan)
        try:
            plan = binder.bind()
            answer.notes += binder.notes
            answer = _opened(answer, plan, binder, catalogue)
            build = build or _BUILDERS.get(plan.intent, list_parties)
            answer = build(Traversal(catalogue, plan.as_of, answer.notes), plan, answer)
            if not answer.cypher:
                stated = [leg.claim or "" for finding in (*answer.findings, *answer.older) for leg in finding.legs]
                answer.cypher = claims_query(stated).runnable()
            return answer
        except NotFoundError as error:
            answer = _opened(answer, plan, binder, catalogue)
            answer.candidates = getattr(error, "candidates", [])
            answer.status = "not_understood" if answer.candidates else "not_loaded"
            return finish(answer, str(error))

    def show(self, name: str, as_of: date | None = None) -> Answer:
        """A one-page profile, with what other filers say."""
        return self.run(Plan(intent="show", subjects=(Named(name=name),), as_of=as_of))

    def changes(
        self, company: str, older: int | None = None, newer: int | None = None, as_of: date | None = None
    ) -> Answer:
        """Compare the annual reports of two fiscal years: by default, the latest and the one before."""
        periods = [Period(first=older, last=older if newer else None)] if older else []
        periods += [Period(first=newer, last=newer)] if newer else []
        return self.run(Plan(intent="changes", subjects=(Named(name=company),), periods=tuple(periods), as_of=as_of))

    def exposure(self, party: str, portfolio: str | None = None, hops: int = 2, as_of: date | None = None) -> Answer:
        """Who depends on a party or, with a portfolio, which of its holdings do."""
        if not 1 <= hops <= MAX_HOPS:
            raise InputError(f"Exposure follows 1 to {MAX_HOPS} hops, not {hops}.")
        held = Named(name=portfolio) if portfolio else None
        return self.run(Plan(intent="exposure", subjects=(Named(name=party),), portfolio=held, hops=hops, as_of=as_of))

    def paths(self, a: str, b: str, as_of: date | None = None) -> Answer:
        return self.run(Plan(intent="path", subjects=(Named(name=a), Named(name=b)), as_of=as_of))

    @_steadily
    def neighbours(
        self,
        name: str,
        relation: Relation | str | None = None,
        as_of: date | None = None,
        types: Collection[str] | None = None,
        limit: int | None = None,
    ) -> Answer:
        """Those one hop away: by one relation, or else by any of the claim `types` (all, by default)."""
        if relation is None:
            plan = Plan(intent="show", subjects=(Named(name=name),), as_of=as_of)
            answer = Answer(question="", status="none_named")
            return self._run(plan, answer, self._names(), lambda t, _, a: profile.neighbours(t, a, types, limit))
        if relation not in list(Relation):
            raise InputError(f"There is no relation {relation!r}. Choose from: {', '.join(Relation)}.")
        hop = Hop(start=Named(name=name), step=Step(relation=Relation(relation)))
        return self.run(Plan(parties=hop, limit=limit, as_of=as_of))

    @_steadily
    def hop(self, ids: Collection[str], relation: Relation, as_of: date | None = None) -> list[Leg]:
        """The current statements that lead from these entities, the best one for each pair."""
        return [link.leg for link in Traversal(self.catalogue(), as_of).standing(ids, Step(relation=relation))]

    def identify(self, question: str) -> list[Mention]:
        return self.understand(question).mentions

    @_steadily
    def resolve(self, name: str) -> Entity:
        """Raises NotFoundError for a name that is not loaded, or that could mean several entities."""
        return _resolve(name, self._names())

    @_steadily
    def find(self, text: str, limit: int = 10) -> list[Entity]:
        """Completions of a name or ticker."""
        return self._names().complete(text, limit)

    @_steadily
    def entity(self, id: str) -> Entity | None:
        return self.catalogue().entity(id)

    @_steadily
    def filings(self, filer: str | None = None) -> list[Filing]:
        """The properties of every document, or of one filer's, newest first."""
        return self.catalogue().filings(filer)

    @_steadily
    def coverage(self, entities: Sequence[Entity], as_of: date | None = None) -> Coverage:
        return coverage(self.catalogue(), entities, as_of)


def _resolve(name: str, names: Names) -> Entity:
    found = names.lookup(name)
    if not found:
        raise NotFoundError(problems.not_loaded(name, names))
    if len(found) > 1:
        raise problems.AmbiguousNameError(name, found)
    return found[0]


def _opened(answer: Answer, plan: Plan, binder: Binder, catalogue: Catalogue) -> Answer:
    answer.plan, answer.reading, answer.anchors = plan, describe(plan), list(binder.anchors.values())
    answer.question = answer.question or answer.reading
    answer.coverage = coverage(catalogue, [e for e in answer.anchors if e.kind == Kind.COMPANY], plan.as_of)
    return answer
