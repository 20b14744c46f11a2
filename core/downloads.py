"""First-run downloads: once, whole or not at all, into the cache that all homes share."""

import hashlib
import sys
from collections.abc import Callable
from pathlib import Path

from filingraph.errors import DownloadError


def cached(folder: Path, what: str, fetch: Callable[[Path], None]) -> Path:
    """Return `folder`, first filling it with `fetch` if it is not there.

    `fetch` works in a staging folder that outlives an interruption, so it can keep the files that it has verified.
    """
    if folder.is_dir():
        return folder
    from filelock import FileLock

    staging = folder.with_name(f"{folder.name}.partial")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_name(f"{folder.name}.lock")):
        if not folder.is_dir():
            print(f"Downloading {what} (once)", file=sys.stderr)
            staging.mkdir(exist_ok=True)
            try:
                fetch(staging)
            except Exception as error:
                raise DownloadError(
                    f"{what} is not in {folder.parent} and could not be downloaded ({_first_cause(error)}). "
                    "Check the network and run the command again."
                ) from error
            staging.rename(folder)
    return folder


def _first_cause(error: BaseException) -> str:
    while earlier := error.__cause__ or error.__context__:
        error = earlier
    return str(error).strip().partition("\n")[0][:200] or type(error).__name__


def matches(path: Path, sha256: str) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == sha256


def verify(path: Path, sha256: str) -> None:
    """Delete the file and raise unless it has this checksum."""
    if not matches(path, sha256):
        path.unlink(missing_ok=True)
        raise DownloadError(f"{path.name} has the wrong checksum")
