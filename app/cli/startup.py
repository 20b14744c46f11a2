"""What makes a command start sooner. It changes the whole process, so the library does none of it."""

import gc
import sys
from importlib import import_module

# The Neo4j driver imports these wherever they are installed, to accept their types as parameters. No command sends any.
_UNUSED_BY_THE_DRIVER = ("pandas", "pyarrow")


def collect_less_often() -> None:
    """Imports make many objects and no garbage, and the default threshold scans them hundreds of times."""
    gc.set_threshold(50_000)


def import_driver() -> None:
    hidden = [name for name in _UNUSED_BY_THE_DRIVER if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None makes an import fail at once.
    try:
        import_module("filingraph.kg.server")
    finally:
        for name in hidden:
            del sys.modules[name]
