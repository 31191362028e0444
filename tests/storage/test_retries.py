"""What could not be saved is saved as soon as it can be, and the fault shows until then."""

import errno
from itertools import pairwise

import pytest

from boards import game_of, in_menu, restart
from sungkaan.drivers.files import Files
from sungkaan.rules import Setup
from sungkaan.ui import sounds
from sungkaan_sim.flash import WORST, Flash
from sungkaan_sim.web.live import LiveBoard


@pytest.fixture
def unsaved(sit, monkeypatch):
    """A player whose three moves have failed to save, and the list of files that still fail."""
    player, failing, write = sit(Setup("oware")), ["game.sav"], Files.write

    def write_or_fail(files, name, *content):
        if name in failing:
            raise OSError(errno.EIO, "worn")
        write(files, name, *content)

    monkeypatch.setattr(Files, "write", write_or_fail)
    for seat in (0, 1, 0):
        player.sow(seat, game_of(player).length)
        player.wait()
    player.device.run(500)
    return player, failing


def test_a_saved_setting_does_not_clear_the_fault_of_an_unsaved_game(unsaved):
    player, failing = unsaved
    in_menu(player, speed=1)
    assert player.device.app.describe()["saves_failing"]
    failing.clear()
    player.device.run(10_000)
    assert not player.device.app.describe()["saves_failing"]
    restart(player)
    assert game_of(player).length == 3


@pytest.mark.parametrize(("shortages", "is_a_fault"), [(20, False), (31, True)])
def test_a_passing_lack_of_memory_is_no_fault(sit, monkeypatch, shortages, is_a_fault):
    player, left, write, shown = sit(Setup("oware")), iter(range(shortages)), Files.write, set()

    def write_if_there_is_room(files, name, *content):
        shown.add(player.device.app.store.failing)
        if next(left, None) is not None:
            raise MemoryError
        write(files, name, *content)

    monkeypatch.setattr(Files, "write", write_if_there_is_room)
    player.sow(0, 0)
    player.device.run(6000)
    assert any(shown) == is_a_fault
    restart(player)
    assert game_of(player).length == 1


@pytest.mark.parametrize("recovers", [False, True])
def test_the_simulator_tries_once_more_at_its_exit(unsaved, recovers):
    player, failing = unsaved
    live = LiveBoard(player.device)
    if recovers:
        failing.clear()
    assert live.finish_saving() == recovers
    restart(player)
    assert game_of(player).length == 3 * recovers


@pytest.mark.parametrize("skip", [False, True])
def test_no_save_stretches_a_note_of_the_winning_tune(sit, skip):
    player = sit(Setup("kalah", position=bytes([0, 0, 0, 0, 0, 1, 30, 0, 0, 0, 0, 0, 1, 10])))
    rig = player.device
    flash = Flash(rig.pico, rig.folder, WORST)
    flash.stall = lambda delay_us: Flash.stall(flash, max(delay_us, 100_000))
    player.sow(0, 5, skip)
    rig.run(7000)
    tune = list(rig.pico.tones)[-len(sounds.WIN) // 2 - 1 :]
    assert [hertz for _, hertz in tune] == [*sounds.WIN[::2], 0] and flash.stalled_us
    for ((start_us, _), (end_us, _)), length_ms in zip(pairwise(tune), sounds.WIN[1::2], strict=True):
        assert (end_us - start_us) // 1000 - length_ms < 20
