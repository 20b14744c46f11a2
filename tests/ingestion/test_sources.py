"""Which files a user's paths stand for, and their bytes."""

import gzip
import zipfile

import pytest

from filingraph.errors import InputError
from filingraph.ingestion import archives
from filingraph.ingestion.sources import discover, load


def write(folder, files):
    for name, text in (files if isinstance(files, dict) else dict.fromkeys(files, "text")).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def pack(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in (files if isinstance(files, dict) else dict.fromkeys(files, "text")).items():
            archive.writestr(name, text)
    return path


def names(*paths, manifest=None):
    return sorted([ref.name for ref in group] for group in discover(paths, manifest))


def companies(*paths, manifest=None):
    return {ref.name: ref.hints.company for group in discover(paths, manifest) for ref in group}


def only(path):
    [[ref]] = discover([path])
    return load(ref)


@pytest.fixture(params=["folder", "zip"])
def holding(request, tmp_path):
    """Puts files in a folder or in an archive, which behave alike."""
    return lambda files: write(tmp_path, files) if request.param == "folder" else pack(tmp_path / "all.zip", files)


def test_what_systems_and_editors_leave_behind_is_passed_over(holding):
    litter = (".DS_Store", "._a.htm", "~$prices.xlsx", "Thumbs.db", "README.md", "LICENSE.txt", "R2.htm", "logo.png")
    assets = ("a_files/frame.html", "a-Dateien/frame.html", "__MACOSX/b.txt")
    assert names(holding(["a.htm", "2023/B.PDF", *litter, *assets])) == [["B.PDF"], ["a.htm"]]


def test_a_manifest_inside_speaks_for_its_files_and_adds_none(holding):
    manifest = "path,company\nreports/a.txt,Quillon\n../elsewhere.txt,Tern"
    found = companies(holding({"reports/a.txt": "text", "b.txt": "text", "manifest.csv": manifest}))
    assert found == {"a.txt": "Quillon", "b.txt": None}


def test_a_manifest_as_a_path_stands_for_its_files(tmp_path):
    write(tmp_path, {"A.txt": "text", "b.txt": "text", "manifest.csv": "path,company\na.TXT,Quillon"})
    assert list(companies(tmp_path / "manifest.csv").values()) == ["Quillon"]
    assert only(tmp_path / "manifest.csv").data == b"text"


def test_the_manifest_that_is_given_outranks_one_that_is_found(tmp_path):
    write(
        tmp_path, {"in/a.txt": "", "in/manifest.csv": "path,company\na.txt,Tern", "m.csv": "path,company\nin/a.txt,Q"}
    )
    assert companies(tmp_path / "in", manifest=tmp_path / "m.csv") == {"a.txt": "Q"}


def test_a_file_that_is_named_is_read_whatever_its_name_and_once(tmp_path):
    write(tmp_path, ["README.md", "a.htm"])
    assert names(tmp_path / "README.md", tmp_path, tmp_path / "a.htm") == [["README.md"], ["a.htm"]]


def test_exhibits_and_13f_tables_go_with_their_filings(tmp_path):
    write(tmp_path, ["q1.htm", "q1_ex99-1.htm", "q2.htm", "ex21.htm", "f/primary_doc.xml", "f/infotable.xml"])
    assert names(tmp_path) == [
        ["ex21.htm"],
        ["primary_doc.xml", "infotable.xml"],
        ["q1.htm", "q1_ex99-1.htm"],
        ["q2.htm"],
    ]


def test_a_folder_named_for_an_accession_number_gives_it(tmp_path):
    assert only(write(tmp_path, ["000990000124000007/a.htm"])).hints.accession == "0009900001-24-000007"


def test_a_saved_inline_viewer_stands_for_the_filing_in_its_frame(tmp_path):
    filing = "<html>The filing. " * 20
    write(tmp_path, {"ix.html": "<title>XBRL Viewer</title>", "ix_files/ix.html": "menu", "ix_files/q.html": filing})
    assert only(tmp_path).data == filing.encode()


def test_a_members_path_reaches_nothing_outside_its_archive(tmp_path):
    write(tmp_path, {"outside.txt": "outside"})
    source = only(pack(write(tmp_path, ["in/other.txt"]) / "in" / "a.zip", {"../outside.txt": "inside"}))
    assert (source.name, source.data) == ("outside.txt", b"inside")
    assert (tmp_path / "outside.txt").read_text(encoding="utf-8") == "outside"


def encrypted(path):
    data = bytearray(pack(path, ["a.txt"]).read_bytes())
    data[data.index(b"PK\x01\x02") + 8] |= 1
    path.write_bytes(data)


def oversized(path):
    with path.open("wb") as file:
        file.truncate(archives.MAX_FILE_BYTES + 1)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.htm", lambda path: None, "does not exist"),
        ("folder", lambda path: write(path, [".DS_Store"]), "holds no filing"),
        ("a.zip", lambda path: pack(path, ["logo.png"]), "holds no filing"),
        ("a.zip", lambda path: path.write_bytes(pack(path, ["a.txt"]).read_bytes()[:-30]), "damaged or incomplete"),
        ("a.zip", encrypted, "encrypted"),
        ("a.zip", lambda path: pack(path, {"a.txt": " " * 20_000_000}), "expands more than 200 times"),
        ("a.txt", oversized, "limit of 1024 MB"),
    ],
)
def test_a_bad_path_fails_when_it_is_loaded_with_its_cause(tmp_path, name, make, cause):
    make(tmp_path / name)
    [[ref]] = discover([tmp_path / name])
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        load(ref)


def test_a_gzip_bomb_is_stopped_at_its_start():
    with pytest.raises(InputError, match="expands more than 200 times"):
        archives.unpacked("a.gz", gzip.compress(b" " * 2**24) * 1000)


def test_a_name_that_is_not_unicode_is_made_storable(tmp_path):
    assert names(tmp_path / "caf\udce9.txt") == [["caf?.txt"]]
