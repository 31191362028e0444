"""Real fingers must register, and nothing else may make a move. One tap sows here, the hardest case."""

import pytest

from boards import counts, film, game_of, layout_table
from sungkaan.rules import Setup
from sungkaan_sim.mpr121 import FINGER_FF, Mpr121
from sungkaan_sim.rig import Rig

FIRST_SENSOR = 0x5A


@pytest.fixture
def player(sit):
    return sit(Setup(), one_tap=True)


def makes_a_move(player, house=0):
    before = game_of(player).length
    player.tap(player.ring(0, house))
    return game_of(player).length == before + 1


def crossed_rings(player):
    return {ring for frame in film(player, 3200) for ring, text in enumerate(frame) if text == ".r." * 4}


def blinks(rig):
    """How often the Pico's own LED lights in one cycle."""
    states = []
    for _ in range(72):
        rig.run(50)
        states.append(rig.pico.led_is_on)
    return "".join("01"[state] for state in states[-70:] + states[-70:-69]).count("01")


def test_a_large_pad_under_a_cover_defeats_the_chips_defaults_but_not_our_settings(player):
    stock = Mpr121()
    stock.pad_ff[0] = 50_000
    for register, value in ((0x41, 8), (0x42, 4), (0x5D, 0x20), (0x5E, 0xC1)):
        stock.begin_write()
        stock.write_byte(register)
        stock.write_byte(value)
    stock.finger_ff[0] = 1000
    stock.advance(500_000)
    assert stock.registers[0] == 0 < stock.registers[4]

    sensor, channel = player.device.pads.locate(player.ring(0, 0))
    sensor.pad_ff[channel] = 50_000
    player.device.power_on()
    player.device.run(600)
    assert makes_a_move(player)


@pytest.mark.parametrize("approach_ms", [500, 2000])
@pytest.mark.parametrize("finger_ff", [FINGER_FF, 450], ids=["usual", "dry"])
def test_a_slow_finger_registers(player, approach_ms, finger_ff):
    rig, pad = player.device, player.ring(0, 0)
    for step in range(1, 21):
        rig.press(pad, finger_ff * step // 20)
        rig.run(approach_ms // 20)
    rig.run(100)
    rig.release(pad)
    rig.run(100)
    assert game_of(player).length == 1


def test_a_long_hold_counts_once_and_on_release(player):
    player.device.press(player.ring(0, 0))
    player.device.run(3000)
    assert game_of(player).length == 0
    player.device.release(player.ring(0, 0))
    player.device.run(64)
    assert game_of(player).length == 1


def test_the_lightest_setting_feels_a_finger_that_the_firmest_does_not(sit):
    moves = []
    for touch in (1, 5):
        player = sit(one_tap=True, touch=touch)
        player.device.press(player.ring(0, 0), 300)
        player.device.run(100)
        player.device.release(player.ring(0, 0))
        player.device.run(100)
        moves.append(game_of(player).length)
    assert moves == [0, 1]


def test_a_finger_down_at_power_on_is_no_move_and_its_pad_works_within_a_second(player):
    rig, pad = player.device, player.ring(0, 0)
    rig.press(pad)
    rig.power_on()
    rig.run(1500)
    rig.release(pad)
    rig.run(900)
    assert game_of(player).length == 0
    assert makes_a_move(player)


@pytest.mark.parametrize("clears", [False, True])
def test_a_stuck_pad_is_no_move_and_recovers(player, clears):
    sensor, channel = player.device.pads.locate(player.ring(0, 0))
    sensor.pad_ff[channel] += 5000
    player.device.run(8000)
    if clears:
        sensor.pad_ff[channel] -= 5000
        player.device.run(3000)
    assert game_of(player).length == 0
    assert makes_a_move(player)


def test_other_pads_work_while_one_is_stuck(player):
    sensor, channel = player.device.pads.locate(player.ring(0, 0))
    sensor.pad_ff[channel] += 5000
    player.device.run(1500)
    player.sow(0, 3)
    assert (game_of(player).length, game_of(player).house_of(0)) == (1, 3)


@pytest.mark.parametrize("pads", [2, 3, 5])
@pytest.mark.parametrize("gap_ms", [0, 30, 300, 1200])
@pytest.mark.parametrize("last_in_first_out", [False, True])
def test_a_sleeve_is_no_move(player, pads, gap_ms, last_in_first_out):
    rig = player.device
    rings = [player.ring(0, house) for house in range(pads)]
    for _ in range(2):
        for ring in rings:
            rig.press(ring)
            rig.run(gap_ms)
        rig.run(100)
        for ring in rings[::-1] if last_in_first_out else rings:
            rig.release(ring)
            rig.run(gap_ms)
        rig.run(1000)
    assert game_of(player).length == 0
    assert makes_a_move(player, 6)


def test_a_hand_on_two_pits_that_the_game_does_not_use_never_blocks_a_move(player):
    rig = player.device
    for pad in sorted(set(range(rig.board.rings)) - set(rig.board.seating(player.setup)))[:2]:
        rig.press(pad, 3000)
    for wait_ms in (0, 1500, 3900, 100, 100, 100, 100, 1000):  # past 6 s, when a used pad is stuck
        rig.run(wait_ms)
        assert makes_a_move(player, 3)
        player.tap(rig.board.undo_pad)
        assert game_of(player).length == 0


def tap_through_erases(rig, pad, erase_ms, starts_ms):
    """Taps of 100 ms at these times from now, by a finger that goes on moving while each save erases."""
    zero_us, save = rig.pico.now_us, rig.app.store.game_files.save

    def move_finger():
        now_ms = (rig.pico.now_us - zero_us) // 1000
        rig.press(pad, FINGER_FF * any(start <= now_ms < start + 100 for start in starts_ms))

    def erase_and_save(game):
        for _ in range(erase_ms):
            move_finger()
            rig.pico.pass_time(1000)
        return save(game)

    rig.app.store.game_files.save = erase_and_save
    while rig.pico.now_us < zero_us + 1000 * (starts_ms[-1] + 1000):
        move_finger()
        rig.run(4)


@pytest.mark.parametrize(
    ("erase_ms", "gap_ms", "is_lost"),
    [(400, 100, False), (400, 220, False), (45, 300, False), (400, 400, True), (400, 650, False)],
)
def test_only_a_tap_that_falls_wholly_inside_a_saves_erase_is_lost(sit, erase_ms, gap_ms, is_lost):
    """Each undo wants a save, which waits for 250 ms of quiet."""
    player = sit(Setup("kara", players=2), one_tap=True)
    for mover in (0, 1, 0):
        player.sow(mover, game_of(player).position.legal_moves(mover)[0])
        player.wait()
    player.device.run(500)
    tap_through_erases(player.device, player.board.undo_pad, erase_ms, (0, 100 + gap_ms))
    assert game_of(player).length == 1 + is_lost


def garble(rig, on):
    rig.buses[0].reads_ff = on


def vanish(rig, on):
    if on:
        del rig.buses[0].devices[FIRST_SENSOR]
    else:
        rig.pads.sensors[0].reset()
        rig.buses[0].devices[FIRST_SENSOR] = rig.pads.sensors[0]


def brown_out(rig, on):
    if on:
        rig.pads.sensors[0].reset()


def over_current(rig, on):
    if on:
        rig.pads.sensors[0].trip_over_current()


def hold_sda_briefly(rig, on):
    rig.buses[0].clocks_to_free_sda = 7 * on


def hold_sda_for_good(rig, on):
    rig.buses[0].clocks_to_free_sda = 10**6 * on


@pytest.mark.parametrize(
    "fault", [garble, vanish, brown_out, over_current, hold_sda_briefly, hold_sda_for_good]
)
@pytest.mark.parametrize("finger_down", [False, True])
def test_a_sensor_fault_is_no_move_and_play_goes_on_after_it(player, fault, finger_down):
    rig, before, pad = player.device, counts(player), player.ring(0, 6)
    assert rig.pads.locate(pad)[0] is rig.pads.sensors[0]
    if finger_down:
        rig.press(pad)
        rig.run(100)
    fault(rig, True)
    rig.run(700)
    rig.release(pad)
    rig.run(700)
    fault(rig, False)
    rig.run(1200)
    assert counts(player) == before
    assert makes_a_move(player, 6)


def test_a_bus_left_stuck_by_a_reset_is_clocked_free_at_the_start(player):
    hold_sda_briefly(player.device, True)
    player.device.power_on()
    player.device.run(500)
    assert makes_a_move(player)


def test_a_missing_sensor_is_shown_on_its_rings_and_on_the_picos_led(player):
    rig = player.device
    assert (crossed_rings(player), blinks(rig)) == (set(), 0)
    vanish(rig, True)
    assert crossed_rings(player) == {ring for ring in range(21) if rig.board.pad_inputs[ring] < 12}
    assert blinks(rig) == 2
    assert makes_a_move(player, 0)  # on the other sensor


def test_a_flash_that_takes_nothing_is_shown_on_the_picos_led(sit):
    player = sit()
    player.device.folder = "/dev/null/data"
    player.device.power_on()
    player.device.run(500)
    player.sow(0, 0)
    player.wait()
    assert blinks(player.device) == 3


def test_stray_serial_bytes_are_thrown_away_so_that_ctrl_c_can_get_in():
    rig = Rig(layout_table("oval"))
    rig.pico.serial.waiting.extend(b"x" * 1000)
    rig.run(400)
    assert rig.pico.serial.waiting == []
