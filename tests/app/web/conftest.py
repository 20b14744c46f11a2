import shutil
from contextlib import ExitStack

import httpx
import pytest

from support.interfaces import serving


@pytest.fixture
def serve():
    """Starts a server on a graph, and gives a client of it."""
    with ExitStack() as stack:
        yield lambda graph: stack.enter_context(
            httpx.Client(base_url=stack.enter_context(serving(graph)), timeout=120, trust_env=False)
        )


@pytest.fixture(scope="module")
def browser():
    # One for each module, because Playwright keeps an event loop running in this thread.
    from playwright.sync_api import sync_playwright

    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome", "chrome"))), None)
    if not found:
        pytest.skip("there is no Chromium or Chrome on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=["--disable-gpu"])


@pytest.fixture
def visit(browser, serve):
    """Opens the page of a graph. A script error, an alert or a request to another server fails the test."""
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    faults = []
    permissions = ["clipboard-read", "clipboard-write"]
    with browser.new_context(viewport={"width": 1400, "height": 900}, permissions=permissions) as context:
        context.set_default_timeout(60_000)

        def opened(graph, address=""):
            home = str(serve(graph).base_url)
            page = context.new_page()
            page.on("pageerror", faults.append)
            page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
            page.on("request", lambda sent: home in sent.url or sent.url.startswith("data:") or faults.append(sent.url))
            page.goto(f"{home}/#/{address}")
            return page

        yield opened
    assert faults == []
