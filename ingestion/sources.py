"""The files that a user's paths and manifest name, in groups that must be read together."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from filingraph.errors import InputError
from filingraph.ingestion import archives, tables
from filingraph.ingestion.document import Hints, Source
from filingraph.ingestion.read.exhibits import exhibit_in_name, filing_stem
from filingraph.ingestion.tables.manifest import read_manifest

_PAGES = frozenset({".htm", ".html", ".xhtml", ".mht", ".mhtml", ".pdf"})
_SUFFIXES = _PAGES | {".txt", ".text", ".nc", ".sgml", ".xml", ".md", ".markdown", ".json", ".zip", *tables.SUFFIXES}
# What editors, archivers and EDGAR's XBRL renderer leave beside the documents.
_BY_PRODUCT = re.compile(
    r"\..*|~\$.*|__MACOSX|R\d+\.htm|FilingSummary\.xml|MetaLinks\.json|Financial_Report\.xlsx|.*_(?:cal|def|lab|pre|htm)\.xml"
    r"|[\d-]{20}-(?:index(?:-headers)?\.html?|xbrl\.zip)"
)
_ACCESSION = re.compile(r"(\d{10})-?(\d\d)-?(\d{6})")
_13F_PART = re.compile(r"(?:form.?13f.?)?(?:primary(?:.?doc)?|cover|info(?:rmation)?.?table|table)(?=\.xml)", re.I)


@dataclass(frozen=True, slots=True)
class FileRef:
    path: Path
    member: str | None = None  # inside a zip archive
    hints: Hints = Hints()

    @property
    def name(self) -> str:
        return PurePosixPath(self.member.replace("\\", "/")).name if self.member else self.path.name

    @property
    def folder(self) -> Path:
        """For grouping only: a member's path is never opened."""
        return self.path / os.path.dirname(self.member).lstrip("/") if self.member else self.path.parent  # noqa: PTH120


def discover(paths: Iterable[Path | str], manifest: Path | str | None = None) -> list[tuple[FileRef, ...]]:
    """The files under `paths`, or with no paths all that the manifest lists. A file that is missing fails on `load`."""
    listed = read_manifest(Path(manifest)) if manifest else []
    hinted = {path.resolve(): hints for path, hints in listed}
    refs: dict[tuple[Path, str | None], FileRef] = {}
    for path in [Path(path).expanduser() for path in paths] or [path for path, _ in listed]:
        inherited = hinted.get(path.resolve(), Hints())
        for ref in _under(path):
            place = ref.path.resolve()
            hints = hinted.get(place / (ref.member or "")) or hinted.get(place, inherited)
            if not hints.accession and (found := _ACCESSION.fullmatch(ref.folder.name)):
                hints = replace(hints, accession="-".join(found.groups()))
            refs.setdefault((place, ref.member), replace(ref, hints=hints))
    folders: dict[Path, list[FileRef]] = defaultdict(list)
    for ref in refs.values():
        folders[ref.folder].append(ref)
    return [group for folder in folders.values() for group in _grouped(folder)]


def load(ref: FileRef) -> Source:
    if ref.member:
        return Source(ref.name, archives.read_member(ref.path, ref.member), ref.hints)
    if _suffix(ref.name) == ".zip":
        archives.members(ref.path)
        raise InputError(f"{ref.name} holds no filing, transcript or table. Check that it is the right archive.")
    return Source(ref.name, archives.read_file(ref.path), ref.hints)


def _suffix(name: str) -> str:
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


def _is_wanted(name: str) -> bool:
    is_manifest = _suffix(name) in tables.SUFFIXES and "manifest" in name.lower()
    return _suffix(name) in _SUFFIXES and not _BY_PRODUCT.fullmatch(name) and not is_manifest


def _under(path: Path) -> Iterator[FileRef]:
    if not path.is_dir():
        yield from _in_archive(path) or [FileRef(path)]
        return
    for folder, folders, names in os.walk(path):
        # A browser saves a page's pictures and scripts in "<page>_files".
        saved = {f"{Path(name).stem}_files" for name in names}
        folders[:] = sorted(name for name in folders if name not in saved and not _BY_PRODUCT.fullmatch(name))
        for name in sorted(filter(_is_wanted, names)):
            yield from _in_archive(Path(folder, name)) or [FileRef(Path(folder, name))]


def _in_archive(path: Path) -> list[FileRef]:
    if _suffix(path.name) != ".zip":
        return []
    try:
        refs = [FileRef(path, member) for member in archives.members(path) if "__MACOSX/" not in member]
    except InputError:
        return []  # `load` meets the error again, where it fails this file alone
    return [ref for ref in refs if _is_wanted(ref.name)]


def _grouped(refs: list[FileRef]) -> list[tuple[FileRef, ...]]:
    """One folder's files: each filing first, then its exhibits or its 13F table."""
    exhibits = {ref for ref in refs if ref.hints.exhibit or exhibit_in_name(ref.name)}
    mains = [ref for ref in refs if ref not in exhibits]
    pages = [ref for ref in mains if _suffix(ref.name) in _PAGES]
    xml = [ref for ref in mains if _suffix(ref.name) == ".xml"]
    covers = [ref for ref in xml if re.search("primary|cover", ref.name, re.IGNORECASE)]
    by_key: dict[object, list[FileRef]] = defaultdict(list)
    for ref in [*(ref for ref in mains if _suffix(ref.name) not in {".xml", *tables.SUFFIXES}), *covers]:
        for key in _keys(ref):
            by_key[key].append(ref)
    groups = {ref: [ref] for ref in refs}
    for ref in [*(ref for ref in refs if ref in exhibits), *(set(xml) - set(covers))]:
        only = pages if ref in exhibits else covers if len(xml) == 2 else []
        candidates = (found for key in _keys(ref) if (found := by_key.get(key)))
        parent, *others = next(candidates, only) or [None]
        if parent and not others:
            groups[parent] += groups.pop(ref)
    return [(first, *sorted(rest, key=lambda ref: ref.name)) for first, *rest in groups.values()]


def _keys(ref: FileRef) -> Iterator[object]:
    """What the files of one filing have in common, surest first."""
    is_xml = _suffix(ref.name) == ".xml"
    yield is_xml, _13F_PART.sub("", ref.name.lower()) if is_xml else filing_stem(ref.name)
    if (ref.hints.cik or ref.hints.company) and ref.hints.period and (not is_xml or "13F" in (ref.hints.form or "")):
        yield is_xml, ref.hints.cik or ref.hints.company, ref.hints.period
