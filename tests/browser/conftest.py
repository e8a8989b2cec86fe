"""These tests drive Chromium, Firefox and WebKit, so `make test` leaves them to `make browser-test`.

A test fails if its tab raised an error, opened a dialog or logged anything, or in Chromium fetched anything.
In WebKit only errors are seen, from when the last page had loaded.
"""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.checker import Checker
from tests.browser.firefox import firefox
from tests.browser.webkit import start_webkit

PHONE = {"width": 390, "height": 844}


def _program(variable, *names):
    return next(
        filter(None, map(shutil.which, [os.environ[variable]] if variable in os.environ else names)), None
    )


@pytest.fixture(scope="session")
def mishaps():
    return []


@pytest.fixture(scope="session")
def chromium_tab(mishaps):
    if not (program := _program("CHROMIUM", "chromium")):
        pytest.exit("Install Chromium, or set CHROMIUM to its path.", returncode=1)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        tab = browser.new_context(viewport=PHONE, offline=True).new_page()
        tab.on("pageerror", lambda error: mishaps.append(error))
        tab.on("dialog", lambda dialog: (mishaps.append(dialog.message), dialog.dismiss()))
        tab.on("console", lambda message: mishaps.append(message.text))
        tab.on("request", lambda request: request.is_navigation_request() or mishaps.append(request.url))
        yield tab
        browser.close()


@pytest.fixture(scope="session")
def firefox_tab(mishaps, tmp_path_factory):
    if not (program := _program("FIREFOX", "firefox-esr", "firefox")):
        pytest.skip("Install Firefox, or set FIREFOX to its path.")
    with firefox(program, tmp_path_factory.mktemp("firefox"), PHONE, mishaps) as tab:
        yield tab


@pytest.fixture(scope="session")
def webkit_tab(tmp_path_factory):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        advice = "Install Debian's webkit2gtk-driver, xvfb and xauth."
        if os.environ.get("NEED_WEBKIT"):
            pytest.fail(advice)
        pytest.skip(advice)
    with start_webkit(tmp_path_factory.mktemp("webkit"), PHONE) as tab:
        yield tab


@pytest.fixture
def webkit(webkit_tab):
    """A blank tab in WebKit. MiniBrowser's toolbar keeps it some 60 px wider than a phone."""
    webkit_tab.goto("about:blank")
    yield webkit_tab
    assert not webkit_tab.evaluate("window.mishaps")


@pytest.fixture(params=["chromium", "firefox"])
def tab(request, mishaps):
    tab = request.getfixturevalue(f"{request.param}_tab")
    mishaps.clear()
    yield tab
    tab.evaluate("0")  # Whatever the browser had to tell comes before its answer.
    assert not mishaps


@pytest.fixture
def checker(tab):
    return Checker(tab)


@pytest.fixture
def save(tmp_path):
    def write(text, name="record.jsonl"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write
