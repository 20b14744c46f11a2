"""First-run downloads, against a local mirror."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from filingraph.downloads import cached
from filingraph.errors import DownloadError
from filingraph.kg.distribution import fetch_jars

JARS = {name: name.encode() * 1000 for name in ("alpha", "beta")}


@pytest.fixture
def mirror(tmp_path):
    class Mirror(BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path.split("/")[2]
            if not self.path.endswith(".jar"):
                return self.send_error(404)
            server.asked.append(name)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(JARS[name][: 10 if name == server.cut_short else None])

        def log_message(self, *_):
            pass

    def download():
        url = f"http://127.0.0.1:{server.server_port}"
        return cached(tmp_path / "cache" / "jars", "The program", lambda folder: fetch_jars(listing, folder, url))

    listing = tmp_path / "jars.tsv"
    listing.write_text("".join(f"g\t{name}\t1\t\t{hashlib.sha256(data).hexdigest()}\n" for name, data in JARS.items()))
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.asked, server.cut_short, server.download = [], None, download
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_download_that_was_cut_short_is_finished_and_then_never_repeated(mirror, tmp_path):
    mirror.cut_short = "beta"
    with pytest.raises(DownloadError, match=r"The program is not in .* wrong checksum"):
        mirror.download()
    assert not (tmp_path / "cache" / "jars").exists()
    mirror.cut_short = None
    mirror.download()
    assert {jar.read_bytes() for jar in mirror.download().iterdir()} == set(JARS.values())
    assert sorted(mirror.asked) == ["alpha", "beta", "beta"]


def test_with_the_network_down_one_line_says_what_is_missing(mirror):
    mirror.shutdown()
    mirror.server_close()
    with pytest.raises(DownloadError, match=r"^The program is not in [^\n]*$"):
        mirror.download()
