"""A question as a typed value. The built-in planner and an LLM planner both produce it."""

from collections.abc import Iterator, Mapping
from datetime import date
from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

MAX_HOPS = 4  # in one chain
MAX_STEPS = 16  # in a whole plan
MAX_QUESTION = 2000  # characters


class Relation(StrEnum):
    """What a hop reaches, seen from where it starts: SUPPLIERS of a company are those that sell to it."""

    SUPPLIERS = "suppliers"
    CUSTOMERS = "customers"
    COMPETITORS = "competitors"
    PARTNERS = "partners"
    ACQUISITIONS = "acquisitions"
    ACQUIRERS = "acquirers"
    SUBSIDIARIES = "subsidiaries"
    PARENTS = "parents"
    OWNERS = "owners"  # acquirers, parents and holders
    OWNED = "owned"  # acquisitions, subsidiaries and holdings
    OFFICERS = "officers"
    EMPLOYERS = "employers"  # where a person is an officer
    DIRECTORS = "directors"
    BOARDS = "boards"  # where a person is a director
    PEOPLE = "people"  # officers and directors
    AFFILIATIONS = "affiliations"  # employers and boards
    PRODUCTS = "products"
    MAKERS = "makers"
    MARKETS = "markets"  # of a company or a product
    PARTICIPANTS = "participants"  # the companies in an industry
    HOLDINGS = "holdings"
    HOLDERS = "holders"
    TRADING = "trading"  # suppliers and customers
    COUNTERPARTIES = "counterparties"  # any business relationship


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Period(Value):
    """Fiscal years of the disclosing filer. Both ends count; an open end is None."""

    first: int | None = None
    last: int | None = None
    quarter: int | None = Field(default=None, ge=1, le=4)
    back: int | None = Field(
        default=None, ge=0, description="Annual reports before the latest, or before that of `last`: 0 is the latest"
    )

    def __str__(self) -> str:
        if self.back is not None and self.last:
            return f"the annual report before fiscal {self.last}"
        if self.back is not None:
            return "the latest annual report" if self.back == 0 else "the previous annual report"
        quarter = f"Q{self.quarter} " if self.quarter else ""
        if self.first is None and self.last is None:
            return f"{quarter}of any year" if quarter else "any year"
        if self.first == self.last:
            return f"{quarter}fiscal {self.first}"
        if self.first and self.last:
            return f"fiscal {self.first} to {self.last}"
        return f"fiscal {self.first} and later" if self.first else f"fiscal {self.last} and earlier"


class Step(Value):
    """One hop, and the conditions on the statements that it follows."""

    relation: Relation
    title: str | None = Field(default=None, description="An office, such as CFO")
    min_share: float | None = Field(default=None, description="Least percent of the seller's revenue")
    max_share: float | None = None
    strict: bool = Field(default=False, description="A share equal to the bound is left out")
    about: str | None = Field(default=None, description="What is supplied or competed in, such as 'foundry'")
    named_by: Literal["start", "reached"] | None = Field(default=None, description="Whose own filings must state it")
    period: Period | None = Field(default=None, description="None means current facts")
    form: str | None = None
    deal: Literal["agreed", "closed", "called_off"] | None = None
    former: bool = Field(default=False, description="Roles that ended, and parties that are no longer named")
    jurisdiction: str | None = Field(default=None, description="Where a subsidiary is organised")


class Named(Value):
    """One party. With no `id`, the name is looked up when the plan runs."""

    op: Literal["named"] = "named"
    name: str
    id: str | None = None


class Everyone(Value):
    """Any party at all. Only a hop can start from it: 'companies that have a customer over 10%'."""

    op: Literal["everyone"] = "everyone"


class Hop(Value):
    """The parties one step away from any of `start`."""

    op: Literal["hop"] = "hop"
    start: "Parties"
    step: Step
    at_least: int = Field(default=1, ge=1, description="How many of `start` must reach a party")
    others: bool = Field(default=False, description="Leave out the parties that the chain began with")


class Combined(Value):
    """Parties in all of the parts, in any of them, or in the first and none of the rest."""

    op: Literal["all", "any", "except"]
    parts: tuple["Parties", ...] = Field(min_length=2)


Parties = Annotated[Named | Everyone | Hop | Combined, Field(discriminator="op")]


class Plan(Value):
    """What to do. `list`, `count` and `whether` read `parties`; the other intents read `subjects`."""

    intent: Literal["list", "count", "whether", "path", "show", "changes", "exposure"] = "list"
    parties: Parties | None = None
    subjects: tuple[Named, ...] = Field(default=(), description="Two for `path`; one for show, changes and exposure")
    portfolio: Named | None = None
    relations: tuple[Relation, ...] = Field(default=(), description="Limits `changes` and `path` to these")
    risks: bool = Field(default=False, description="Limits `changes` to risk factors")
    hops: int = Field(default=2, ge=1, le=MAX_HOPS, description="How far `exposure` follows customers")
    periods: tuple[Period, ...] = Field(default=(), max_length=2, description="What `changes` compares, older first")
    order: Literal["share", "links"] | None = Field(default=None, description="Largest first")
    limit: int | None = Field(default=None, ge=1)
    as_of: date | None = None

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.intent in ("list", "count", "whether"):
            if not isinstance(self.parties, Hop | Combined):
                raise ValueError("the plan needs `parties` with at least one hop")
            if depth(self.parties) > MAX_HOPS or sum(isinstance(p, Hop) for p in walk(self.parties)) > MAX_STEPS:
                raise ValueError(f"a plan may chain {MAX_HOPS} hops and have {MAX_STEPS} in all")
        elif len(self.subjects) != (wanted := 2 if self.intent == "path" else 1):
            raise ValueError(f"`{self.intent}` needs {wanted} in `subjects`")
        return self


def walk(parties: Parties) -> Iterator[Parties]:
    """Every part of an expression, inner ones first."""
    if isinstance(parties, Hop):
        yield from walk(parties.start)
    elif isinstance(parties, Combined):
        for part in parties.parts:
            yield from walk(part)
    yield parties


def depth(parties: Parties) -> int:
    """The length of the longest chain of hops."""
    if isinstance(parties, Hop):
        return 1 + depth(parties.start)
    return max(map(depth, parties.parts)) if isinstance(parties, Combined) else 0


def anchors(parties: Parties) -> list[Named]:
    return list(dict.fromkeys(part for part in walk(parties) if isinstance(part, Named)))


def renamed(parties: Parties, others: Mapping[str | None, Named]) -> Parties:
    """With other parties in place of those that have these ids."""
    if isinstance(parties, Hop):
        return parties.model_copy(update={"start": renamed(parties.start, others)})
    if isinstance(parties, Combined):
        return parties.model_copy(update={"parts": tuple(renamed(part, others) for part in parties.parts)})
    return others.get(parties.id, parties) if isinstance(parties, Named) else parties


Hop.model_rebuild()
Combined.model_rebuild()
