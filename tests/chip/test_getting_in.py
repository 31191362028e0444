"""Whatever the board is doing, and whatever the serial port has seen, mpremote gets in."""

import random
from contextlib import contextmanager
from itertools import pairwise

import pytest
from mpremote.transport_serial import SerialTransport

from sungkaan.rules import Setup
from sungkaan_sim.player import CALIBRATION_MS, Player
from sungkaan_tools.chip import ChipBoard
from sungkaan_tools.chip.port import serve
from sungkaan_tools.device.link import Link

pytestmark = pytest.mark.chip

IN_A_ROW = 20
CTRL_C = 3

# Starting up and then waiting for the pads takes a second of the chip's time. So `start` runs the real main()
# with the modules still loaded, and taps the shell directly on the way.
HELPERS = """
import rp2, time
from machine import mem32
from sungkaan import app as firmware
from sungkaan.rules.position import NOBODY, TURN
from sungkaan.ui.shell import IDLE_MS
boot = firmware.boot
app = first_loader = None

def start(prepare, self_test):
    def prepared(*arguments):
        global app, first_loader
        app = boot(*arguments)
        first_loader = first_loader or app.loader
        while app.has_chores():
            app.tick(time.ticks_ms())
        prepare()
        print("ready")
        return app
    firmware.boot = prepared
    firmware.main(self_test)

def tap(*pads):
    for pad in pads:
        app.shell.tapped(pad, True)

def open_menu():
    tap(app.board.menu_pad)
    while app.shell.is_changing():
        app.shell.work()

def hint():
    app.store.session.settings.hint_level = 5
    tap(app.board.hint_pad)
    while not app.shell.home.adviser.thinker:
        app.shell.work()

def house():
    return app.shell.home.view.seating[1]

def keep_saving():
    app.store.session.settings.light = 2
    def for_ever():
        while True:
            app.store.files.write("settings.sav", saved)
    app.store.retry()
    app.store.work()
    saved = app.store.files.read("settings.sav", 1000)
    app.store.is_due = app.shell.can_pause = lambda: True
    app.store.work = for_ever

def finish():
    app.store.session.game.position.data[TURN] = NOBODY
    app.shell.home.settle()

def halt():
    app.shell = None
    app.crashes = 5

def held():
    # The first free DMA channel, PIO 0's running machines, and the room left for programs.
    dma = rp2.DMA()
    channel = dma.channel
    dma.close()
    return channel, mem32[0x50200000] & 15, filler_fits()

def filler_fits():
    try:
        rp2.PIO(0).add_program(filler)
    except OSError:
        return False
    rp2.PIO(0).remove_program(filler)
    return True

@rp2.asm_pio()
def filler():
    for _ in range(32):
        nop()
"""
NOTHING_HELD = (0, 0, True)

# How to get there, and how to tell afterwards that the Ctrl-C found it there.
STATES = {
    "waiting": ("None", "not app.shell.home.is_busy()"),
    "sowing": ("tap(house(), house())", "app.shell.home.animation.running"),
    "thinking": ("hint()", "app.shell.home.is_busy() and app.shell.home.adviser.thinker.nodes > 0"),
    "finished": ("finish()", "app.store.session.game.position.is_over()"),
    "asleep": ("app.shell.update(IDLE_MS)", "app.shell.is_asleep()"),
    "menu": ("open_menu()", "app.shell.screen.name == 'menu'"),
    "saving": ("keep_saving()", "app.store.files.load('settings.sav', len) > 100"),
    "self-test": ("None", "app.shell.screen.name == 'self-test'"),
    "halted": ("halt()", "app.shell is None"),
}


@contextmanager
def entered(chip):
    """As `mpremote resume` enters: one Ctrl-C and no soft reset, which would tidy away any leak."""
    with serve(chip) as port:
        transport = SerialTransport(port)
        try:
            transport.enter_raw_repl(soft_reset=False)
            yield Link(transport, port)
        finally:
            transport.serial.close()


@pytest.fixture(scope="module")
def stopped(oval, oval_image):
    board = ChipBoard(oval, oval_image)
    board.run_to_next_frame()
    with entered(board.chip) as link:
        link.exec(HELPERS)
        assert link.eval("held()") == NOTHING_HELD
    return board


@pytest.mark.parametrize("state", STATES)
def test_twenty_interruptions_leak_nothing(stopped, state):
    chip = stopped.chip
    prepare, is_there = STATES[state]
    for attempt in range(IN_A_ROW):
        chip.usb.send(f"app = None\nstart(lambda: {prepare}, {state == 'self-test'})\x04".encode())
        chip.run_until(lambda: b"ready" in chip.usb.received, "starting")
        chip.run((150 if state == "thinking" else 17) + 0.9 * attempt)  # in every phase of a frame
        assert b"Traceback" not in chip.usb.received
        with entered(chip) as link:
            assert link.eval(f"(held(), {is_there})") == (NOTHING_HELD, True), attempt
        assert not any(stopped.frame())
    with entered(chip) as link:
        assert link.eval("app.store.crash_log()") == b""
        link.exec("first_loader.unload((), ())")  # a later one takes all that it finds loaded to be resident


def test_a_leak_would_be_noticed(stopped):
    with entered(stopped.chip) as link:
        link.exec("from sungkaan.board_table import TABLE\nleds = firmware.LedChain(firmware.Board(**TABLE))")
        assert link.eval("held()") == (1, 1, False)
        link.exec("leds.close()")


def test_while_it_starts_up_and_in_safe_mode(oval, oval_image, mpremote):
    board = ChipBoard(oval, oval_image)
    board.chip.run(300)
    with serve(board.chip) as port:
        loaded = mpremote(port, "resume", "exec", "import sys; print(*sys.modules)").split()
        assert "sungkaan.board" in loaded and "sungkaan.ui.shell" not in loaded
    board.chip.ground(oval.safe_mode_pin)
    board.chip.usb.send(b"\x02\x04")  # a soft reset, which runs main.py
    board.chip.run_until(lambda: b"soft reboot" in board.chip.usb.received, "restarting")
    board.chip.usb.received.clear()
    board.chip.run_until(lambda: b">>> " in board.chip.usb.received, "leaving main.py")
    assert b"Traceback" not in board.chip.usb.received and not board.leds.frames
    with serve(board.chip) as port:
        assert mpremote(port, "eval", "6 * 7").strip() == "42"


@pytest.fixture(scope="module")
def playing(oval, oval_image):
    board = ChipBoard(oval, oval_image)
    board.run_to_next_frame()
    board.run(CALIBRATION_MS)
    return board


def test_a_port_that_is_open_but_unread_does_not_slow_the_board(playing):
    player = Player(playing, playing.board, Setup())
    usb = playing.chip.usb

    def longest_gap_ms():
        first = len(playing.leds.frames)
        player.sow(0, 1)
        assert player.wait()["stores"][0]
        player.tap(playing.board.undo_pad)
        assert not player.wait()["stores"][0]
        return max(b.start_ms - a.start_ms for a, b in pairwise(playing.leds.frames[first:]))

    read_ms = longest_gap_ms()
    usb.set_reading(False)
    usb.send(b"typed\r" * 20)
    unread_ms = longest_gap_ms()
    usb.set_reading(True)
    playing.run(20)
    assert unread_ms < 2 * read_ms  # a write that blocks takes 500 ms
    assert not usb.received  # it writes only when it is asked, so no buffer can ever fill


def test_after_a_thousand_stray_bytes(playing, mpremote):
    stray = random.Random(1).choices([byte for byte in range(256) if byte != CTRL_C], k=1000)
    playing.chip.usb.send(bytes(stray))
    playing.run(40)
    assert any(playing.frame())
    with serve(playing.chip) as port:
        assert mpremote(port, "eval", "6 * 7").strip() == "42"
    assert not any(playing.frame())
