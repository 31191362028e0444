import re
from contextlib import ExitStack

import pytest

from stage import Stage
from sungkaan_sim.player import Player
from sungkaan_sim.web import server
from sungkaan_sim.web.live import LiveBoard
from sungkaan_tools.layout import load_layout
from sungkaan_tools.simulator.page import scene
from sungkaan_tools.simulator.reviewer import Reviewer


class Listened:
    """A rig whose serial port is being asked while a player uses it."""

    def __init__(self, rig):
        self.rig = rig
        self.live = LiveBoard(rig)
        self.follower = self.live.follower

    def __getattr__(self, name):
        return getattr(self.rig, name)

    def run(self, duration_ms):
        self.live.advance(duration_ms)

    def panel(self):
        self.run(200)
        assert self.follower.error is None
        return self.live.picture()["panel"]


@pytest.fixture
def listen(sit):
    """Like `sit`, but the player's `device` has a `follower` and a `panel()`."""

    def listen(*arguments, **settings):
        player = sit(*arguments, **settings)
        return Player(Listened(player.device), player.board, player.setup)

    return listen


@pytest.fixture
def serve(sit, monkeypatch):
    """Like `sit`, but the board then runs in real time behind a server. Gives its Stage."""
    monkeypatch.setattr(server, "_PICTURE_S", 0.15)  # painting with no GPU is most of what these tests cost
    with ExitStack() as stack:

        def serve(setup=None, layout="oval", rig=None, **settings):
            rig = rig or sit(setup, layout, **{"speed": 5} | settings).device
            rig.crashes_expected = True
            stage = Stage(LiveBoard(rig), scene(load_layout(layout), rig.chain.curve), Reviewer())
            stack.callback(stage.close)
            return stage

        yield serve


@pytest.fixture(scope="module")
def chromium(chromium_path):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """Opens the page at an address. Any page error but a lost server fails the test."""
    errors = []
    with ExitStack() as stack:

        def visit(address, script=None, **context):
            page = stack.enter_context(
                chromium.new_page(**{"viewport": {"width": 640, "height": 400}} | context)
            )
            page.on("pageerror", lambda error: errors.append(str(error)))
            page.on("console", lambda message: message.type == "error" and errors.append(message.text))
            if script:
                page.add_init_script(script)
            page.goto(address)
            page.wait_for_selector(".pad[aria-label]")
            return page

        yield visit
    assert [error for error in errors if not re.search("WebSocket connection|REFUSED", error)] == []
