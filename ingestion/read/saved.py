"""What a browser makes of a page that it saves."""

import email
import email.policy
import plistlib
import re
from collections.abc import Iterator
from typing import Any

from filingraph.errors import InputError

_MIME = re.compile(rb"^Content-Type: multipart/related", re.IGNORECASE | re.MULTILINE)


def page_in(data: bytes) -> bytes:
    """The largest page of a single-file archive, as the inline XBRL viewer frames the filing. Else the data."""
    try:
        if data.startswith(b"bplist00"):
            return max(_safari_pages(plistlib.loads(data)), key=len)
        if _MIME.search(data, 0, 2000):
            parts = email.message_from_bytes(data, policy=email.policy.default).walk()
            pages = [part.get_payload(decode=True) for part in parts if "html" in part.get_content_subtype()]
            return max((page for page in pages if isinstance(page, bytes)), key=len)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise InputError("This web archive is damaged or holds no page. Save the page again.") from error
    return data


def _safari_pages(archive: Any) -> Iterator[bytes]:
    yield bytes(archive["WebMainResource"]["WebResourceData"])
    for frame in archive.get("WebSubframeArchives", ())[:20]:
        yield bytes(frame["WebMainResource"]["WebResourceData"])
