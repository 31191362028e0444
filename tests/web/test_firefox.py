"""Playwright drives only its own build of Firefox, so this uses Mozilla's Marionette client."""

import socket

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

from sungkaan.rules import Setup

pytestmark = [pytest.mark.browser, pytest.mark.slow]

LIGHT = """
    const canvas = document.getElementById("lights");
    return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
"""


@pytest.fixture
def firefox(firefox_path, tmp_path):
    port = free_port()
    browser = Marionette(port=port, bin=firefox_path, headless=True, gecko_log=str(tmp_path / "gecko.log"))
    try:
        browser.start_session()
        yield browser
    finally:
        browser.quit(in_app=False)
        browser.cleanup()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def test_a_move_by_mouse_and_keyboard(firefox, serve):
    def wait_for(selector, text):
        Wait(firefox, timeout=30).until(
            lambda _: text in firefox.find_element(By.CSS_SELECTOR, selector).text
        )

    firefox.navigate(serve(Setup("kalah")).address)
    wait_for("#status", "Player 1 to move")
    pad = firefox.find_element(By.CSS_SELECTOR, "[aria-label^='Player 1, house 3']")
    pad.click()
    wait_for("#advice", "has chosen house 3")
    pad.send_keys("3")
    wait_for("#commentary", "Player 1 sows 4 from house 3.")
    assert firefox.execute_script(LIGHT)
