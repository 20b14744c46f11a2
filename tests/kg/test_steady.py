"""A reader sees the graph as it was between two writes."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from neo4j.exceptions import ServiceUnavailable

from filingraph.kg import writer

from support.invented import ALDER, BRIX, document


def count(store):
    return store.read("RETURN COUNT { (:Filing) } AS n")[0]["n"]


def test_reading_that_a_write_cut_into_is_done_again(store):
    pending = [document(ALDER)]

    def read_twice():
        first = count(store)
        if pending:
            with ThreadPoolExecutor() as other:
                other.submit(writer.write, store, [pending.pop()]).result()
        return first, count(store)

    assert store.steady(read_twice) == (1, 1)


def test_a_writer_killed_while_committing_blocks_nobody(store):
    writer.write(store, [document(ALDER)])
    store.execute("MATCH (n:Filingraph {id: 'clock'}) SET n.generation = 'committing:dead'")
    assert store.steady(lambda: count(store)) == 1
    writer.write(store, [document(BRIX)])
    assert not store.generation().startswith("committing")


def test_a_failed_clean_up_does_not_swallow_ctrl_c(store):
    def interrupted(session):
        try:
            raise KeyboardInterrupt
        finally:
            raise ServiceUnavailable("the rollback found half a message")

    with pytest.raises(KeyboardInterrupt):
        store.using(interrupted)
