import socket

import pytest
from pydantic import SecretStr

from filingraph.errors import DatabaseError
from filingraph.kg.store import Store


def test_a_newer_schema_is_refused(store):
    store.execute("MATCH (n:Filingraph) SET n.schema = n.schema + 1")
    try:
        with pytest.raises(DatabaseError, match="Upgrade Filingraph"):
            Store(store.settings)
    finally:
        store.execute("MATCH (n:Filingraph) SET n.schema = n.schema - 1")


@pytest.mark.parametrize("label", ["Company", "Person", "Filing", "Claim"])
def test_other_peoples_nodes_with_our_labels_are_refused(store, label):
    store.execute(f"CREATE (:{label}:Theirs), (:Invoice:Theirs)")
    try:
        with pytest.raises(DatabaseError, match=f"has {label} nodes that Filingraph did not write"):
            Store(store.settings)
        store.execute(f"MATCH (n:{label}:Theirs) DELETE n")
        Store(store.settings).close()
    finally:
        store.execute("MATCH (n:Theirs) DELETE n")


def test_a_wrong_password_gets_one_message_without_it(store):
    with pytest.raises(DatabaseError, match="NEO4J_PASSWORD") as raised:
        Store(store.settings.model_copy(update={"neo4j_password": SecretStr("not-the-one")}))
    assert "not-the-one" not in str(raised.value)


def test_a_server_that_is_down_gets_one_message(store):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        uri = f"bolt://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(DatabaseError, match="cannot be reached"):
            Store(store.settings.model_copy(update={"neo4j_uri": uri}))
