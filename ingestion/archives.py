"""A file's bytes, from a disk, a gzip stream or a zip archive, within limits. Nothing is ever unpacked to disk."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import IO

from filingraph.errors import InputError

MAX_FILE_BYTES = 1024**3
MAX_ARCHIVE_BYTES = 100 * 1024**3
MAX_ARCHIVE_MEMBERS = 200_000
MAX_EXPANSION = 200  # filings compress about 30 to 1 at most
_ANY_EXPANSION = 16 * 1024**2  # what is smaller than this may compress as well as it likes
_GZIP = b"\x1f\x8b"


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, ValueError, KeyError) as error:
        raise InputError(f"{name} is a damaged or incomplete archive. Download it again.") from error
    except RuntimeError as error:  # zipfile's word for a password or an unknown method
        raise InputError(f"{name} is encrypted or packed in an unusual way. Unpack it first.") from error
    except FileNotFoundError as error:
        raise InputError(f"{name} does not exist. Check the path: {error.filename}") from error
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror or error}. Check the path.") from error


def _allowance(packed: int) -> int:
    return min(max(packed * MAX_EXPANSION, _ANY_EXPANSION), MAX_FILE_BYTES)


def _too_large(name: str, limit: int) -> InputError:
    if limit < MAX_FILE_BYTES:
        return InputError(f"{name} expands more than {MAX_EXPANSION} times, which no filing does. Check its source.")
    return InputError(f"{name} is larger than the limit of {MAX_FILE_BYTES >> 20} MB. Load its documents one by one.")


def _limited(stream: IO[bytes] | gzip.GzipFile, name: str, packed: Callable[[], int]) -> bytes:
    """`packed` tells how many compressed bytes lie behind those read, so that a bomb is stopped at its start."""
    held = io.BytesIO()
    while chunk := stream.read(1024**2):
        if held.tell() + len(chunk) > (limit := _allowance(packed())):
            raise _too_large(name, limit)
        held.write(chunk)
    return held.getvalue()


def read_file(path: Path) -> bytes:
    with _explained(path.name):
        if path.exists() and not path.is_file():
            raise InputError(f"{path.name} is not an ordinary file. Save its content to one first.")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise _too_large(path.name, MAX_FILE_BYTES)
        return path.read_bytes()


def members(path: Path) -> list[str]:
    with _explained(path.name), zipfile.ZipFile(path) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    if len(entries) > MAX_ARCHIVE_MEMBERS or sum(entry.file_size for entry in entries) > min(
        MAX_ARCHIVE_BYTES, max(path.stat().st_size * MAX_EXPANSION, _ANY_EXPANSION)
    ):
        raise InputError(
            f"{path.name} holds more than {MAX_ARCHIVE_MEMBERS:,} files or {MAX_ARCHIVE_BYTES >> 30} GB, or expands "
            f"more than {MAX_EXPANSION} times. Check its source, and unpack it first."
        )
    return sorted({entry.filename for entry in entries})


@lru_cache(maxsize=1)
def _opened(path: Path, modified: int) -> zipfile.ZipFile:
    """Kept open, since opening an archive reads its whole directory."""
    return zipfile.ZipFile(path)


def read_member(path: Path, member: str) -> bytes:
    name = f"{member} in {path.name}"
    with _explained(name):
        archive = _opened(path, path.stat().st_mtime_ns)
        entry = archive.getinfo(member)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise NotImplementedError  # zipfile cannot bound the output of the other methods
        limit = _allowance(entry.compress_size)
        if entry.file_size > limit:
            raise _too_large(name, limit)
        with archive.open(entry) as stream:
            return _limited(stream, name, lambda: entry.compress_size)


def unpacked(name: str, data: bytes) -> bytes:
    """The data, less one layer of gzip."""
    if not data.startswith(_GZIP):
        return data
    packed = io.BytesIO(data)
    with _explained(name), gzip.GzipFile(fileobj=packed) as stream:
        data = _limited(stream, name, packed.tell)
    if data.startswith(_GZIP):
        raise InputError(f"{name} is an archive inside an archive. Unpack the outer one first.")
    return data
