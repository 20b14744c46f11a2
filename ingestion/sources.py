"""The files that a user's paths and manifest name, in groups that must be read together."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from filingraph.errors import InputError
from filingraph.ingestion import archives, tables
from filingraph.ingestion.document import Hints, Source
from filingraph.ingestion.read.exhibits import exhibit_in_name, filing_stem
from filingraph.ingestion.tables.manifest import parse_manifest, read_manifest

_PAGES = frozenset({".htm", ".html", ".xhtml", ".mht", ".mhtml", ".webarchive", ".pdf"})
_SUFFIXES = _PAGES | {".txt", ".text", ".nc", ".sgml", ".xml", ".md", ".markdown", ".json", ".zip", *tables.SUFFIXES}
# What systems, editors, archivers, repositories and EDGAR's XBRL renderer leave beside the documents.
_BY_PRODUCT = re.compile(
    r"\..*|~\$.*|__MACOSX|\$RECYCLE\.BIN|(?i:read.?me|licen[cs]e|changelog)(?:\..*)?"
    r"|R\d+\.htm|FilingSummary\.xml|MetaLinks\.json|index\.json|Financial_Report\.xlsx|.*_(?:cal|def|lab|pre|htm)\.xml"
    r"|[\d-]{20}-(?:index(?:-headers)?\.html?|xbrl\.zip)"
)
# A browser saves a page's pictures, scripts and frames in a folder named for the page, in its user's language.
_ASSETS = ("_files", ".files", "-Dateien", "_fichiers", "_archivos", "_file", "_arquivos", "_bestanden", "_pliki")
_VIEWER = re.compile(rb"<title>[^<]{0,40}(?:XBRL|Inline) Viewer|<iframe[^<>]{0,200}ixvFrame", re.IGNORECASE)
_ACCESSION = re.compile(r"(\d{10})-?(\d\d)-?(\d{6})")
_13F_PART = re.compile(r"(?:form.?13f.?)?(?:primary(?:.?doc)?|cover|info(?:rmation)?.?table|table)(?=\.xml)", re.I)


@dataclass(frozen=True, slots=True)
class FileRef:
    path: Path
    member: str | None = None  # inside a zip archive
    hints: Hints = field(default_factory=Hints)

    @property
    def name(self) -> str:
        name = PurePosixPath(self.member.replace("\\", "/")).name if self.member else self.path.name
        return name.encode(errors="replace").decode()  # a name that is not valid Unicode cannot be stored

    @property
    def folder(self) -> Path:
        """For grouping only: a member's path is never opened."""
        return self.path / os.path.dirname(self.member).lstrip("/") if self.member else self.path.parent  # noqa: PTH120


def discover(paths: Iterable[Path | str], manifest: Path | str | None = None) -> list[tuple[FileRef, ...]]:
    """The files under `paths`, or with no paths all that the manifest lists. A file that is missing fails on `load`.

    A manifest among the paths stands for the files that it lists. One in a folder or an archive speaks for those of
    its files that are loaded, unless `manifest` does.
    """
    given = [Path(path).expanduser() for path in paths]
    listed = read_manifest(Path(manifest).expanduser()) if manifest else []
    roots = [] if given else [path for path, _ in listed]
    for path in given:
        rows = read_manifest(path) if _is_manifest(path.name) and path.is_file() else []
        roots += [file for file, _ in rows] or [path]
        listed = rows + listed
    found = [(root, ref) for root in roots for ref in _under(root)]
    inner = [row for _, ref in found if _is_manifest(ref.name) for row in _listed_in(ref)]
    hinted = {path.resolve(): hints for path, hints in (*inner, *listed)}
    refs: dict[tuple[Path, str | None], FileRef] = {}
    for root, ref in found:
        if _is_manifest(ref.name):
            continue
        place = ref.path.resolve()
        hints = hinted.get(place / (ref.member or "")) or hinted.get(place) or hinted.get(root.resolve(), Hints())
        if not hints.accession and (number := _ACCESSION.fullmatch(ref.folder.name)):
            hints = replace(hints, accession="-".join(number.groups()))
        refs.setdefault((place, ref.member), replace(ref, hints=hints))
    folders: dict[Path, list[FileRef]] = defaultdict(list)
    for ref in refs.values():
        folders[ref.folder].append(ref)
    return [group for folder in folders.values() for group in _grouped(folder)]


def load(ref: FileRef) -> Source:
    if ref.member:
        return Source(ref.name, archives.read_member(ref.path, ref.member), ref.hints)
    if ref.path.is_dir():
        os.scandir(ref.path).close()  # the cause, where it may not be listed
    elif _suffix(ref.name) == ".zip":
        archives.members(ref.path)
    else:
        return Source(ref.name, archives.read_file(_framed(ref.path) or ref.path), ref.hints)
    raise InputError(f"{ref.name} holds no filing, transcript or table. Check that it is the one that you meant.")


def _suffix(name: str) -> str:
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


def _is_manifest(name: str) -> bool:
    return _suffix(name) in tables.SUFFIXES and "manifest" in name.lower()


def _is_wanted(name: str) -> bool:
    return _suffix(name) in _SUFFIXES and not _BY_PRODUCT.fullmatch(name)


def _listed_in(ref: FileRef) -> list[tuple[Path, Hints]]:
    return parse_manifest(ref.name, load(ref).data, ref.folder)


def _framed(page: Path) -> Path | None:
    """The filing that a saved page of EDGAR's inline XBRL viewer shows in its frame."""
    folders = (page.with_name(page.stem + ending) for ending in _ASSETS if _suffix(page.name) in _PAGES)
    if not (folder := next(filter(os.path.isdir, folders), None)) or not page.is_file():
        return None
    with page.open("rb") as file:
        is_viewer = _VIEWER.search(file.read(200_000))
    pages = [path for path in (page, *folder.rglob("*.*htm*")) if path.is_file()] if is_viewer else []
    return max(pages, key=lambda path: path.stat().st_size, default=None)


def _under(path: Path) -> list[FileRef]:
    if not path.is_dir():
        return _in_archive(path) or [FileRef(path)]
    refs: list[FileRef] = []
    unlisted: list[OSError] = []
    for folder, folders, names in os.walk(path, onerror=unlisted.append):
        saved = {Path(name).stem + ending for name in names for ending in _ASSETS} if folders else set()
        folders[:] = sorted(name for name in folders if name not in saved and not _BY_PRODUCT.fullmatch(name))
        for name in sorted(filter(_is_wanted, names)):
            refs += _in_archive(Path(folder, name)) or [FileRef(Path(folder, name))]
    refs += [FileRef(Path(error.filename)) for error in unlisted]
    return refs if any(not _is_manifest(ref.name) for ref in refs) else [FileRef(path)]


def _in_archive(path: Path) -> list[FileRef]:
    if _suffix(path.name) != ".zip":
        return []
    try:
        members = archives.members(path)
    except InputError:
        return []  # `load` meets the error again, where it fails this file alone
    saved = {PurePosixPath(member).stem + ending for member in members for ending in _ASSETS}
    return [
        ref
        for member in members
        if _is_wanted((ref := FileRef(path, member)).name)
        and not any(name in saved or name == "__MACOSX" for name in PurePosixPath(member).parent.parts)
    ]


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
        if len(parents := next(candidates, only)) == 1:
            groups[parents[0]] += groups.pop(ref)
    return [(first, *sorted(rest, key=lambda ref: ref.name)) for first, *rest in groups.values()]


def _keys(ref: FileRef) -> Iterator[object]:
    """What the files of one filing have in common, surest first."""
    is_xml = _suffix(ref.name) == ".xml"
    yield is_xml, _13F_PART.sub("", ref.name.lower()) if is_xml else filing_stem(ref.name)
    if (ref.hints.cik or ref.hints.company) and ref.hints.period and (not is_xml or "13F" in (ref.hints.form or "")):
        yield is_xml, ref.hints.cik or ref.hints.company, ref.hints.period
