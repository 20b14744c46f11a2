"""Short views of an answer, for comparing with what is expected."""

from filingraph.kg.guard import run_read_only


def names(parties):
    """The first word of each entity's, or finding's, name: the sample's are all different."""
    return {getattr(party, "party", party).name.split()[0].rstrip(",") for party in parties}


def group(answer, heading):
    return [finding for finding in answer.findings if (finding.group or "").startswith(heading)]


def run_shown(store, answer):
    """The rows of the query that `--show-cypher` prints, run as a user would run it."""
    return run_read_only(store, answer.cypher).rows
