"""The firmware has room on a Pico W. Name its MicroPython in SUNGKAAN_UF2_W; -s shows the figures."""

import os
from pathlib import Path

import pytest

from sungkaan.rules import Setup
from sungkaan.screens.menu_items import menu_pads
from sungkaan.settings import Settings
from sungkaan_sim.player import Player
from sungkaan_sim.web.asker import Asker
from sungkaan_sim.web.follower import Follower
from sungkaan_tools import bench
from sungkaan_tools.chip import ChipBoard, open_board
from sungkaan_tools.chip.emulator import Chip
from sungkaan_tools.chip.images import flashed_image, with_files
from sungkaan_tools.chip.port import serve
from sungkaan_tools.device.build import compile_module
from sungkaan_tools.games.notation import describe
from sungkaan_tools.layout import load_layout
from sungkaan_tools.simulator.starting import starting_files

pytestmark = pytest.mark.chip

TOURS = 3
# The tour's code must not make the heap tighter than a real board's. The emulator can write to flash as to
# RAM, so the items of the search's two arrays move there, and ballast fills what the tour does not use.
MAIN = """
import machine, sys
from sungkaan.app import App
from sungkaan.board import Board
from sungkaan.board_table import TABLE
app = App(Board(**TABLE), "/data", sys.stdin.buffer, False, sys.stdout.buffer)
import sungkaan.ui.screen
free = app.loader.free_bytes()
machine.mem32[id(app.tables.state) + 12] = 0x10800000
machine.mem32[id(app.tables.stack) + 12] = 0x10810000
__import__("touring").run(app, free)
"""
TOURING = """
import time
from board_hand import Hand
from board_tour import tour
def run(app, free):
    def tick():
        time.sleep_ms(app.tick(time.ticks_ms()))
        assert not app.crashes, app.store.crash_log()
    hand = Hand(app, tick, %r)
    ballast = bytearray(app.loader.free_bytes() - free)
    assert 0 <= free - app.loader.free_bytes() < 100
    hand.rest()
    for _ in range(%d):
        least = min(app.loader.free_bytes() for step in tour(hand))
        print("\\ntoured", app.loader.free_bytes(), least)
"""


@pytest.fixture(autouse=True)
def pico_w(monkeypatch):
    if "SUNGKAAN_UF2_W" not in os.environ:
        pytest.skip("name a Pico W's UF2 in SUNGKAAN_UF2_W")
    monkeypatch.setenv("SUNGKAAN_UF2", os.environ["SUNGKAAN_UF2_W"])


def take_received(board):
    usb = board.chip.usb
    received = bytes(usb.received)
    usb.received.clear()
    return received


def ask(board, question):
    asker = Asker()
    asker.ask(question)
    for _ in range(400):
        board.chip.usb.send(asker.take_outgoing())
        board.run(10)
        if (answer := asker.hear(take_received(board))) is not None:
            return answer
    raise AssertionError("no answer")


def test_with_all_that_can_be_loaded_at_once_it_plays_on(oval):
    """As it is shipped, with none of the tour's code on the heap."""
    setup, settings = Setup("sungka-modern", together=True, match=True), Settings()
    settings.seats[1], settings.played = 6, True
    with open_board(oval, starting_files(setup, settings)) as board:
        player = Player(board, board.board, setup)
        board.run(500)
        for question in ("state", "light", "record", "moves 0"):
            assert "error" not in ask(board, question)
        player.tap(board.board.menu_pad)
        player.tap_item("game", 6)
        player.tap_item("learn")
        assert ask(board, "state")["screen"] == "lesson"  # the answer waits until it has loaded
        player.tap(board.board.menu_pad)
        player.tap(board.board.hint_pad)
        for _ in range(30):
            board.run(300)
            if ask(board, "state")["hinted"][0] is not None:
                break
        else:
            raise AssertionError("no hint came")
        ask(board, "record")
        print("free bytes:", ask(board, "memory")["free"])
        assert ask(board, "crash") == {"log": ""}


def test_it_can_be_updated_with_its_game_and_fifty_records(oval, sungkaan):
    """Its flash has no room for two versions."""
    setup, settings = Setup("kara", players=4), Settings()
    settings.played = True
    data = starting_files(setup, settings) | {f"games/{number:06d}.txt": bytes(900) for number in range(50)}
    chip = Chip(with_files(flashed_image(oval), {f"data/{name}": content for name, content in data.items()}))
    with serve(chip) as port:
        code, out, error = sungkaan("flash", "--device", port, "--layout", "round-8")
    assert code == 0 and "verified" in out, error
    board = ChipBoard(load_layout("round-8"), chip.flash())
    board.run_to_next_frame()
    assert Player(board, board.board, setup).wait()["houses"] == describe(setup.start())["houses"]


def test_three_tours_while_watch_asks_leave_the_heap_as_one_did(oval):
    pads = {item: pad for pad, item in menu_pads(oval.board()).items()}
    sources = {"touring": (TOURING % (pads, TOURS)).encode()}
    for name in ("board_hand", "board_tour"):
        sources[name] = Path(bench.__file__).with_name(f"{name}.py").read_bytes()
    files = {"main.py": MAIN.encode()}
    for name, source in sources.items():
        files[f"lib/{name}.mpy"] = compile_module(source, name)  # with line numbers, or its asserts would go
    board = ChipBoard(oval, with_files(flashed_image(oval), files))
    board.run_to_next_frame()
    follower, heard, screens = Follower(pause_s=0.25, patience_s=2, with_light=True), b"", set()
    follower.drives = True  # as with --touch, which loads more
    while heard.count(b"toured") < TOURS:
        board.run(20)
        received = take_received(board)
        heard += received
        board.chip.usb.send(follower.exchange(received, board.chip.now_ms / 1000))
        screens.add(follower.state.get("screen"))
        assert not follower.crash_log and follower.error is None
        if b"\nTraceback" in heard:
            board.run(100)
            pytest.fail((heard + take_received(board)).partition(b"\nTraceback")[2].decode())
    board.run(20)
    reports = [rest.split() for rest in (heard + take_received(board)).split(b"toured")[1:]]
    free, least = ([int(words[place]) for words in reports] for place in range(2))
    print(f"free bytes after each tour {free}, and at its tightest step {least}")
    print(f"{follower.rounds} rounds in {board.chip.now_ms:.0f} ms")
    assert screens >= {"play", "menu", "lesson", "self-test"} and free[-1] > free[0] - 1000
