"""A Pico or a Pico W with nothing attached, installed from one file and played over USB."""

import json
import os

import pytest
from playwright.sync_api import expect, sync_playwright

from any_pico import Ports
from boards import ROOT
from pages import expect_status, house
from portable import engine
from simulator_process import running
from sungkaan.engine import Thinker
from sungkaan_sim.light import ring_text
from sungkaan_tools import api
from sungkaan_tools.chip.emulator import FLASH_BYTES, Chip
from sungkaan_tools.chip.images import micropython_image, with_files
from sungkaan_tools.chip.leds import LedDecoder
from sungkaan_tools.chip.port import serve
from sungkaan_tools.device import uf2
from sungkaan_tools.device.build import compile_module
from sungkaan_tools.device.link import connect, visit

pytestmark = pytest.mark.chip

SOURCE = {
    path.relative_to(ROOT / "firmware").as_posix(): path.read_bytes()
    for path in ROOT.glob("firmware/**/*.py")
}


@pytest.fixture(params=["SUNGKAAN_UF2", "SUNGKAAN_UF2_W"], ids=["pico", "pico-w"])
def micropython_path(request):
    return os.environ.get(request.param) or pytest.skip(f"name a MicroPython UF2 in {request.param}")


@pytest.fixture
def dragged(micropython_path, sungkaan, tmp_path, monkeypatch):
    """The flash of a used board, whose boot.py never ends, once the image has been dragged onto it."""
    monkeypatch.setenv("SUNGKAAN_UF2", micropython_path)
    used = with_files(micropython_image(), {"boot.py": b"while True: pass"})
    chip = Chip(used)
    chip.run(300)
    assert not chip.usb.connected
    assert sungkaan("flash", "--image", tmp_path / "one.uf2", "--uf2", micropython_path)[0] == 0
    written = uf2.flash_content((tmp_path / "one.uf2").read_bytes(), "RP2040")
    assert len(written) == FLASH_BYTES
    return written


def playing(flash):
    chip = Chip(flash)
    leds = LedDecoder(chip, 22)
    chip.run_until(lambda: leds.frames, "a frame", 20_000)
    return chip, leds


def test_a_dragged_image_takes_a_record_and_is_played_to_the_end_from_a_browser(
    dragged, oval, sungkaan, chromium_path, tmp_path
):
    chip, leds = playing(dragged)
    (tmp_path / "game.txt").write_text("game: kalah\nholes: 2\nstones: 1\nnames: Ana, Ben\n")
    with serve(chip) as port:
        assert sungkaan("load", tmp_path / "game.txt", "--device", port)[0] == 0
    chip, leds = playing(chip.flash())
    expect.set_options(timeout=600_000)
    with (
        serve(chip) as port,
        running("watch", "--touch", "--device", port, "--port", 0) as (_, address),
        sync_playwright() as playwright,
    ):
        page = playwright.chromium.launch(executable_path=chromium_path, args=["--disable-gpu"]).new_page(
            viewport={"width": 640, "height": 400}
        )
        page.goto(address)
        expect_status(page, "Player 1 to move")
        driven_from = len(leds.frames)
        for moves, number in enumerate((2, 1), 1):
            house(page, 1, number).dblclick()
            expect(page.locator("#moves li")).to_have_count(moves)
            expect_status(page, "Player 1 to move" if moves == 1 else "Player 1 wins")
        expect(page.get_by_role("alert")).to_be_empty()
        assert page.request.get(address + "record.txt").text().endswith("names: Ana, Ben\nmoves: 2 1\n")
    assert {ring_text(oval.board(), frame.data, 6) for frame in leds.frames[driven_from:]} == {"." * 12}


def test_replay_reads_the_frames_and_leaves_the_owners_files_as_they_were(pico, sungkaan):
    def files():
        with ports() as port, visit(port) as link:
            link.exec("import os")
            names = link.eval("[entry[0] for entry in os.ilistdir('/data') if entry[1] == 0x8000]")
            return link.eval("os.listdir('/')"), {name: link.get(f"/data/{name}") for name in names}

    ports = Ports(pico)
    before = files()
    game = ("replay", "--game", "kara", "--players", 2, "--moves", "3 2 stop", "--json")
    with ports() as port:
        assert sungkaan(*game, "--on", "pico", "--device", port) == sungkaan(*game)
    assert files() == before


def test_the_source_that_plain_mpremote_copies_plays_oval(bare_image):
    chip, _ = playing(with_files(bare_image, SOURCE))
    with serve(chip) as port, api.attached(port) as board:
        assert board.sow(0)["pits"][:8] == [0, 8, 8, 8, 8, 8, 8, 1]
        board.tap("hint")
        while board.wait()["hinted"][0] is None:
            pass
        assert board.counts()[:7] == [8] * 6 + [0] and not board.state()["crashes"]


def test_the_boards_own_compiler_makes_the_same_choices(bare_image, monkeypatch):
    """test_engine.py holds the compiled build to the same transcript."""
    checks = compile_module((ROOT / "tests/portable/engine.py").read_bytes(), "checks.py")
    with (
        serve(Chip(with_files(bare_image, SOURCE | {"main.py": b"", "checks.mpy": checks}))) as port,
        connect(port) as link,
    ):
        link.exec("from sungkaan.engine import Thinker\nthinker = Thinker()")
        link.exec("import checks, json\nsetups = checks.SETUPS")
        for index, setup in enumerate(engine.SETUPS):
            monkeypatch.setattr(engine, "SETUPS", (setup,))
            link.exec(f"checks.SETUPS = setups[{index} : {index + 1}]")
            said = link.exec("print(json.dumps(checks.transcript(thinker, 20_000, 6)))", None)
            assert json.loads(said) == engine.transcript(Thinker(), 20_000, 6)


def test_a_pico_w_says_in_one_line_that_it_cannot_compile_the_source(monkeypatch):
    monkeypatch.setenv(
        "SUNGKAAN_UF2", os.environ.get("SUNGKAAN_UF2_W") or pytest.skip("needs SUNGKAAN_UF2_W")
    )
    chip = Chip(with_files(micropython_image(), SOURCE))
    chip.run_until(lambda: b">>> " in chip.usb.received, "reaching the REPL")
    first, banner = chip.usb.received.decode().splitlines()[:2]
    assert first.endswith("Install it with 'sungkaan flash'.") and banner.startswith("MicroPython")
