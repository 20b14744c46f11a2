"""A home as one zip file that any server can read: the graph as JSON Lines, and the recorded runs."""

import base64
import json
import sqlite3
import tempfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

import numpy as np

from filingraph.cypher import migrations, statement
from filingraph.errors import InputError
from filingraph.kg import schema
from filingraph.kg.schema import NODE_LABELS
from filingraph.kg.store import Row, Store

HEADER, RUNS = "filingraph.json", "runs.sqlite"
PAGE = 2000


def _statement(name: str, label: str, target: str = "Entity") -> str:
    if not {label, target} <= set(NODE_LABELS):
        raise InputError(f"The backup has nodes of an unknown kind, {target}.")
    return statement("store/backup", name).replace("LABEL", label).replace("TARGET", target)


def rows(store: Store, part: str, label: str) -> Iterator[Row]:
    """One label's `nodes` or outgoing `relationships`, in the order of their ids."""
    after = ""
    while page := store.read(_statement(part, label), after=after, page=PAGE, labels=NODE_LABELS):
        yield from (row["node"] for row in page)
        after = page[-1]["node"]["id"]


def _line(row: Row) -> bytes:
    if "embedding" in row:
        row["embedding"] = base64.b64encode(np.asarray(row["embedding"], "<f4").tobytes()).decode()
    return json.dumps(row).encode() + b"\n"


def _copy_database(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source, timeout=30)) as old, closing(sqlite3.connect(target, timeout=30)) as new:
        old.backup(new)


def backup(store: Store, path: Path) -> None:
    state = store.state()

    def write(draft: Path) -> None:
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(HEADER, json.dumps({name: state.get(name) for name in ("schema", "embedder")}))
            for part in ("nodes", "relationships"):
                for label in NODE_LABELS:
                    with archive.open(f"{part}/{label}.jsonl", "w", force_zip64=True) as file:
                        file.writelines(map(_line, rows(store, part, label)))
            if (runs := store.settings.home / RUNS).exists():
                _copy_database(runs, draft.with_name(RUNS))
                archive.write(draft.with_name(RUNS), RUNS)

    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch) / "backup.zip"
            store.between_writes(lambda: write(draft))
            draft.replace(path)
    except OSError as error:
        raise InputError(f"The backup cannot be written to {path}: {error.strerror}.") from error


def _open(path: Path) -> tuple[zipfile.ZipFile, Row]:
    """The archive and its header, once every byte of it has been checked."""
    try:
        archive = zipfile.ZipFile(path)
        header = json.loads(archive.read(HEADER))
        if archive.testzip():
            raise zipfile.BadZipFile
        newer = header["schema"] > len(migrations())
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Nothing was changed.") from error
    except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is damaged, or is not a Filingraph backup. Nothing was changed.") from error
    if newer:
        raise InputError(f"{path} was made by a newer Filingraph. Upgrade to restore it. Nothing was changed.")
    return archive, header


def _pages(archive: zipfile.ZipFile, name: str) -> Iterator[list[Row]]:
    if name in archive.namelist():
        with archive.open(name) as file:
            while page := [json.loads(line) for line in islice(file, PAGE)]:
                yield page


def _node(label: str, node: Row) -> Row:
    packed = node.pop("embedding", None)
    vector = np.frombuffer(base64.b64decode(packed), "<f4").tolist() if packed else None
    return {"node": node, "vector": vector, "labels": [node["kind"] if label == "Entity" else label]}


def _put_relationships(store: Store, label: str, page: list[Row]) -> None:
    by_target = defaultdict(list)
    for node in page:
        for kind, target_label, target, properties in node["out"]:
            by_target[target_label].append(
                {"source": node["id"], "type": kind, "target": target, "properties": properties}
            )
    for target_label, some in by_target.items():
        store.execute(_statement("put_relationships", label, target_label), rows=some)


def _restore_runs(archive: zipfile.ZipFile, home: Path) -> None:
    if RUNS in archive.namelist():
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        (home / RUNS).touch(mode=0o600)
        with tempfile.TemporaryDirectory(dir=home) as scratch:
            _copy_database(Path(archive.extract(RUNS, scratch)), home / RUNS)
    else:
        for suffix in ("", "-wal", "-shm"):
            (home / f"{RUNS}{suffix}").unlink(missing_ok=True)


def restore(store: Store, path: Path) -> None:
    """Replace the graph and the runs. Until this finishes, the graph refuses to be used."""
    archive, header = _open(path)
    with archive:
        store.transact(lambda transaction: transaction.run("backup.set_state", state={"restoring": path.name}))
        store.execute(statement("store/schema", "drop_vector_index"))  # the backup's vectors may have another length
        schema.clear(store)
        for label in NODE_LABELS:
            for page in _pages(archive, f"nodes/{label}.jsonl"):
                store.execute(_statement("put_nodes", label), rows=[_node(label, node) for node in page])
        for label in NODE_LABELS:
            for page in _pages(archive, f"relationships/{label}.jsonl"):
                _put_relationships(store, label, page)
        _restore_runs(archive, store.settings.home)
    schema.create_vector_index(store)
    finished = {"schema": header["schema"], "embedder": header.get("embedder"), "restoring": None}
    store.transact(lambda transaction: transaction.run("backup.set_state", state=finished))
    schema.prepare(store)  # an older backup is migrated
