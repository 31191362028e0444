from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from simulator_process import running_simulator


@pytest.fixture(scope="module")
def chromium(chromium_path):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def open_page(chromium):
    """Starts `sungkaan sim` with the given arguments and opens its page. Any page error fails the test."""
    errors = []
    with ExitStack() as stack:

        def open_page(*arguments, **context):
            address = stack.enter_context(running_simulator(*arguments))
            page = stack.enter_context(chromium.new_page(**context))
            page.on("pageerror", lambda error: errors.append(str(error)))
            page.on("console", lambda message: message.type == "error" and errors.append(message.text))
            page.goto(address)
            page.wait_for_selector(".pad")
            return page

        yield open_page
    assert errors == []
