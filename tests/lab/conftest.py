import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from numeric.lab.page import page as source


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    path = tmp_path_factory.mktemp("lab") / "lab.html"
    path.write_text(source(), encoding="utf-8")
    return path.as_uri()


@pytest.fixture
def visit(browser, address):
    """Opens the page. The test fails if the page logs an error or asks for anything but itself."""
    faults, pages = [], []

    def opened(state="", **options):
        page = browser.new_page(**options)
        pages.append(page)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: request.url.startswith((address, "data:")) or faults.append(request.url))
        page.goto(f"{address}#{state}")
        return page

    yield opened
    for page in pages:
        page.close()
    assert not faults
