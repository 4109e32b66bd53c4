"""Real Chromium, against a real server."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.api.pages.browsing import COUNT_CALLS
from tests.support.databases import new_database, unavailable
from tests.support.serving import serving

# A name for loopback that the browser does not trust, as a phone does not trust a laptop's address.
PLAIN_HOST = "table.test"
# The first is the same engine without the browser's own windows, and takes much less CPU.
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser")
_FLAGS = [
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-background-networking",
]
_MILLISECONDS_OF_PATIENCE = 60_000


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if chromium is None:
        unavailable("no Chromium on PATH")
    expect.set_options(timeout=_MILLISECONDS_OF_PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_FLAGS)


# A server must outlive the pages that are open on it, or a script that is still loading logs an
# error. So servers are fixtures of a wider scope than `visit`, and no test starts its own.


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    yield from _served(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    yield from _served(tmp_path_factory.mktemp("demo"), command=("demo", "--web"))


def _served(folder, **how):
    with new_database("sqlite", folder / "fights.db") as made, serving(made, folder, **how) as up:
        yield up


@pytest.fixture
def visit(browser):
    """Opens a link in a browser of its own. Any error in its console fails the test.

    Chromium logs each refused request there, so a test names the statuses that it brings about,
    or the network's errors.
    """
    contexts, errors = [], []

    def visit(link, *, refusals=(), phone=False, **options):
        def note(message):
            said = (f"status of {each} " if isinstance(each, int) else each for each in refusals)
            is_expected = any(each in message.text for each in said)
            if message.type == "error" and not is_expected:
                errors.append(message.text)

        if phone:
            link = link.replace("127.0.0.1", PLAIN_HOST)
            options |= {"viewport": {"width": 375, "height": 700}, "has_touch": True}
        contexts.append(browser.new_context(**options))
        contexts[-1].set_default_timeout(_MILLISECONDS_OF_PATIENCE)
        contexts[-1].add_init_script(COUNT_CALLS)
        page = contexts[-1].new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("dialog", lambda dialog: (errors.append(dialog.message), dialog.dismiss()))
        page.goto(link, wait_until="commit")  # It may move on before it has loaded.
        page.wait_for_url(lambda url: "/enter" not in url)
        return page

    yield visit
    seen = list(
        errors
    )  # Closing cuts off whatever is still loading, which is no fault of the page.
    for context in contexts:
        context.close()
    assert seen == []
