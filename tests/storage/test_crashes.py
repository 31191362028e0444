from pathlib import Path

import pytest

from boards import game_of
from sungkaan.rules import Setup
from sungkaan.saves import CRASH_LOG_BYTES
from sungkaan.screens.play import Play


@pytest.fixture
def player(sit):
    player = sit(Setup("kalah"))
    player.device.crashes_expected = True
    player.sow(0, 0)
    player.wait()
    return player


def break_drawing(monkeypatch, when, error=ZeroDivisionError):
    draw = Play.draw

    def faulty(play, *arguments):
        if when(play):
            raise error("planted")
        draw(play, *arguments)

    monkeypatch.setattr(Play, "draw", faulty)


@pytest.mark.parametrize("error", [ZeroDivisionError, MemoryError])
def test_a_crash_is_logged_in_a_bounded_file_and_the_game_resumes(player, monkeypatch, error):
    before, pending = player.read(), []
    break_drawing(monkeypatch, lambda play: pending and pending.pop(), error)
    for _ in range(8):
        pending += [True] * (1 + (error is MemoryError))  # which gets a second try
        player.device.run(600)
        assert player.read() == before
        player.tap(player.ring(1, 0))
    log = Path(player.device.folder, "crash.log").read_bytes()
    assert log.endswith(f"{error.__name__}: planted\n".encode())
    assert len(log) == CRASH_LOG_BYTES


def test_a_save_that_always_crashes_gives_a_new_game_and_is_kept(player, monkeypatch):
    folder = Path(player.device.folder)
    saved = (folder / "game.sav").read_bytes()
    break_drawing(monkeypatch, lambda play: play.game.setup.game == "kalah")
    player.device.run(600)
    player.setup = Setup()
    player.sow(0, 0)
    assert player.wait()["stores"] == [1, 0]
    assert (folder / "game.sav.aside1").read_bytes() == saved


def test_a_fault_in_every_game_halts_with_a_blinking_led_and_writes_no_more(player, monkeypatch):
    rig, folder = player.device, Path(player.device.folder)
    break_drawing(monkeypatch, lambda play: True)
    rig.run(1000)
    (folder / "crash.log").unlink()
    lit = set()
    for _ in range(40):
        rig.run(100)
        lit.add(rig.pico.led_is_on)
    assert lit == {False, True}
    assert not (folder / "crash.log").exists()
    monkeypatch.undo()
    rig.power_on()
    rig.run(100)
    assert game_of(player).length == 1


def test_ctrl_c_is_never_taken_for_a_crash(player, monkeypatch):
    break_drawing(monkeypatch, lambda play: True, KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        player.device.run(50)


@pytest.mark.parametrize(("gap_ms", "game"), [(1000, "sungka"), (61_000, "kalah")])
def test_crashes_are_forgiven_after_a_quiet_minute(player, monkeypatch, gap_ms, game):
    rig, pending = player.device, []
    break_drawing(monkeypatch, lambda play: pending and pending.pop())
    monkeypatch.setattr(rig.app.leds, "show", lambda pixels, palette: None)  # minutes of frames are slow
    for _ in range(3):
        pending.append(True)
        rig.run(gap_ms)
    assert game_of(player).setup.game == game
