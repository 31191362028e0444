import pytest

from boards import game_of
from sungkaan.rules import Setup
from sungkaan_sim.flash import TYPICAL, WORST, Flash


def test_the_model_erases_about_as_often_as_littlefs(micropython):
    output = micropython("""
from portable import flash_chip
from sungkaan.drivers.files import Files
from sungkaan_sim.flash import Flash
from sungkaan_sim.pico import Pico
chip = flash_chip.Flash()
flash_chip.mount(chip, "/flash", blank=True)
Pico.current = pico = Pico()
model = Flash(pico, "/flash/data")
files = Files("/flash/data")
files.write("settings.sav", bytes(250))
files.write("calibration.sav", bytes(150))
for size, offset in ((300, 0), (450, 0), (800, 0), (5000, 0), (128, 128)):
    chip.erases = model.erases = 0
    began_us = pico.now_us
    for save in range(80):
        if offset:
            files.write_at("log", save * offset, bytes(size))
        else:
            files.write("game.sav", bytes(size))
    print(chip.erases, model.erases, pico.now_us - began_us)
""")
    print(output)
    for line in output.splitlines():
        real, modelled, stalled_us = map(int, line.split())
        assert 0 < 0.9 * real < modelled < 2 * real and stalled_us > modelled * 45_000


@pytest.mark.parametrize("timing", [TYPICAL, WORST])
def test_a_game_is_played_and_saved_through_the_pauses(sit, timing):
    player = sit(Setup("kalah"))
    rig = player.device
    flash = Flash(rig.pico, rig.folder, timing)
    for house in range(6):
        for side in range(2):
            if game_of(player).position.is_legal(house, side):
                player.sow(side, house)
                shown = player.wait()
    rig.run(1500)
    assert flash.erases and flash.stalled_us > flash.erases * timing[0]
    rig.power_on()
    assert player.wait() == shown


@pytest.mark.parametrize(("outlasts_it", "is_felt"), [(False, False), (True, True)])
def test_only_a_tap_that_is_over_before_the_erase_is_lost(sit, outlasts_it, is_felt):
    player = sit(Setup("kalah"))
    rig, menu = player.device, player.board.menu_pad

    class Tapped(Flash):
        def stall(self, delay_us):
            if delay_us >= WORST[0] and self.erases == 1:
                rig.press(menu)
                super().stall(200_000)
                if not outlasts_it:
                    rig.release(menu)
                delay_us -= 200_000
            super().stall(delay_us)

    flash = Tapped(rig.pico, rig.folder, WORST)
    while not flash.erases:
        game_of(player).take_hint(0)
        rig.run(20)
    rig.run(100)
    rig.release(menu)
    rig.run(300)
    assert (rig.app.shell.screen.name == "menu") == is_felt
