"""Settles what a clause's words mean from their neighbours, before it is parsed."""

from filingraph.retrieval.language.repairs import seats, senses, structure, wording
from filingraph.retrieval.language.repairs.rule import Site
from filingraph.retrieval.language.symbols import Clause

REPAIRS = [*wording.REPAIRS, *seats.REPAIRS, *senses.REPAIRS, *structure.REPAIRS]  # in the order in which they apply


def repair(clause: Clause) -> None:
    for rule in REPAIRS:
        for symbol in [symbol for symbol in clause if rule.fits(symbol)]:
            if rule.fits(symbol):  # the rule may have changed it on account of an earlier one
                rule.apply(Site(clause, symbol))
