"""A board with a switch on its LEDs' supply opens it when nobody plays."""

import pytest

from boards import game_of
from portable.games import play_by_touch
from sungkaan.rules import Setup
from sungkaan.ui.shell import DORMANT_MS


def leave(player):
    player.device.app.shell.update(DORMANT_MS - 500)
    player.device.run(1500)


@pytest.mark.parametrize("shift_ff", [0, 800, -800], ids=["no shift", "more when off", "less when off"])
def test_it_switches_off_and_a_touch_wakes_it_for_a_whole_game(sit, shift_ff):
    player = sit(Setup("kalah", 4), "oval-pcb")
    rig = player.device

    def shift_pads(by_ff):
        for pad in range(rig.board.rings):
            sensor, channel = rig.pads.locate(pad)
            sensor.pad_ff[channel] += by_ff

    rig.app.shell.update(DORMANT_MS - 100)
    while rig.chain.is_powered:
        rig.run(16)
    shift_pads(shift_ff)  # the LEDs' copper is no longer tied to the supply
    frames = rig.chain.frames
    rig.run(3000)
    assert (rig.chain.is_powered, rig.chain.frames, rig.chain.current_ma) == (False, frames, 50)
    rig.press(player.ring(0, 0))
    while not rig.chain.is_powered:
        rig.run(16)
    shift_pads(-shift_ff)
    rig.release(player.ring(0, 0))
    rig.run(1600)
    assert game_of(player).length == 0
    assert play_by_touch(player, 1) > 5


def test_a_board_with_no_switch_only_dims(sit):
    player = sit()
    leave(player)
    assert player.read() and not player.device.app.is_switched_off
