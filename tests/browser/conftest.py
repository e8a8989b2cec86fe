"""These tests drive Chromium, so `make test` leaves them to `make browser-test`."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.checker import Checker

PHONE = {"width": 390, "height": 844}


@pytest.fixture(scope="session")
def phone():
    """A narrow browser with no network."""
    program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    if not program:
        pytest.exit("Install Chromium, or set CHROMIUM to its path.", returncode=1)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser.new_context(viewport=PHONE, offline=True)
        browser.close()


@pytest.fixture(scope="session")
def watched_tab(phone):
    tab, mishaps = phone.new_page(), []
    tab.on("pageerror", mishaps.append)
    tab.on("dialog", lambda dialog: (mishaps.append(dialog.message), dialog.dismiss()))
    tab.on("console", lambda message: mishaps.append(message.text))
    tab.on("request", lambda request: request.is_navigation_request() or mishaps.append(request.url))
    return tab, mishaps


@pytest.fixture
def tab(watched_tab):
    """A test fails if its tab raised an error, opened a dialog, logged anything or fetched anything."""
    tab, mishaps = watched_tab
    mishaps.clear()
    yield tab
    assert not mishaps


@pytest.fixture
def checker(tab):
    return Checker(tab)
