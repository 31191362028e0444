"""Whole games from pad capacitance to the waveform on the data pin. Both are about as short as they come."""

import json
from itertools import pairwise

import pytest
from rp2040py.gpio_pin import GPIOPinState

from chains import STARTER, as_built, starter_places
from sungkaan.board import Board
from sungkaan.drivers.files import seal
from sungkaan.rules import Setup
from sungkaan.storage import fields
from sungkaan_sim.led_chain import LATCH_US, PULSE_LIMITS_NS, current_ma
from sungkaan_sim.player import CALIBRATION_MS, Player
from sungkaan_sim.wiring import Pads
from sungkaan_tools.chip import ChipBoard, open_board
from sungkaan_tools.chip.images import flashed_image, with_files
from sungkaan_tools.chip.port import serve
from sungkaan_tools.commands.replay import play_by_touch
from sungkaan_tools.games.notation import describe, parse_moves, play_moves
from sungkaan_tools.layout import load_layout
from sungkaan_tools.simulator.starting import starting_files

pytestmark = pytest.mark.chip

SUNGKA = "2 7 7 1 3 4 6 1 2 2 6 1 3 5 4 6 5 6"
IMPATIENT_MAIN = b"""
from sungkaan.app import main
from sungkaan.ui.shell import DORMANT_MS, Shell
tapped = Shell.tapped
Shell.tapped = lambda shell, pad, alone: shell.update(DORMANT_MS) if pad == 23 else tapped(shell, pad, alone)
main()
"""
KARA = "1 1 1 2 3 1 3 3 1 2 2 1 2 2 1 3 3"


@pytest.fixture(scope="module")
def played(oval, oval_image):
    """A board with no saves, on which Sungka has been played out; what it showed; and every frame so far."""
    with open_board(oval, {}) as board:
        shown = play_by_touch(
            Player(board, board.board, Setup()), play_moves(Setup(), parse_moves(SUNGKA))[1]
        )
        board.run(200)  # for the record to be written
        yield board, shown, list(board.leds.frames)


def test_a_game_of_sungka(played):
    end = describe(play_moves(Setup(), parse_moves(SUNGKA))[0])
    assert end["winners"]
    assert played[1] == {key: end[key] for key in ("houses", "stores", "winners")} | {"choosing": []}


def test_a_game_of_kara_for_four_by_the_replay_command(oval_image, sungkaan):
    game = ("replay", "--game", "kara", "--players", 4, "--moves", KARA, "--json", "--on")
    code, out, error = sungkaan(*game, "chip")
    assert code == 0, error
    assert json.loads(out)["winners"] and out == sungkaan(*game, "rules")[1]


def test_a_game_on_the_circuit_boards_with_real_pads_and_fingers_and_a_sleep(bare_image):
    layout, setup = load_layout("oval-pcb"), Setup("kalah", 4, stones=1)
    pads = Pads(layout.board(), pad_ff=(12_000, 45_000), finger_ff=(600, 2300), noise_counts=1, seed=1)
    # Twenty idle minutes would take the emulator hours, so this main.py lets a tap on hint skip them.
    files = {f"data/{name}": content for name, content in starting_files(setup).items()}
    board = ChipBoard(layout, with_files(flashed_image(layout), files | {"main.py": IMPATIENT_MAIN}), pads)
    board.run_to_next_frame()
    board.run(CALIBRATION_MS)
    player = Player(board, board.board, setup)
    player.tap(board.board.hint_pad)
    assert board.chip.rp2040.gpio[23].value is GPIOPinState.HIGH  # the regulator's quiet mode
    assert not board.leds.is_powered
    frames = len(board.leds.frames)
    board.run(1700)
    assert len(board.leds.frames) == frames
    player.tap(player.ring(0, 0))
    assert board.leds.is_powered
    shown = play_by_touch(player, play_moves(setup, parse_moves("1 2 2 1 4"))[1])
    assert shown["winners"]


def test_a_game_on_the_starter_whose_wizard_has_found_its_panel_wired_from_another_corner(bare_image):
    layout = load_layout(STARTER)
    table = layout.table()
    learnt = {"ring_turns": table["ring_turns"], "pad_inputs": table["pad_inputs"], "panel": 3}
    built = Board(**table | as_built(starter_places(first="bottom right")))
    with open_board(layout, {"calibration.sav": seal(fields.pack(learnt))}) as board:
        end, moves = play_moves(Setup(), parse_moves(SUNGKA))
        shown = play_by_touch(Player(board, built, Setup()), moves)
        assert shown["winners"] and shown["stores"] == describe(end)["stores"]
        assert max(current_ma(frame.data, 256) for frame in board.leds.frames) <= 500


def test_every_pulse_suits_every_kind_of_led(played):
    pulses = played[0].leds.pulses_ns
    limits = {0: PULSE_LIMITS_NS[:2], 1: PULSE_LIMITS_NS[2:]}
    seen = set()
    for pulse in pulses:
        bit = int(pulse[0] > 500)
        seen.add(bit)
        for width, (shortest, longest) in zip(pulse, limits[bit], strict=True):
            assert shortest <= width <= longest, sorted(pulses)
    assert seen == {0, 1}


def test_every_frame_is_whole_latched_and_within_the_budget(played, oval):
    """Saves included, during which interrupts are masked."""
    board, _, frames = played
    assert len(frames) > 300
    assert {len(frame.data) for frame in frames} == {3 * oval.leds}
    assert min(later.start_ms - earlier.end_ms for earlier, later in pairwise(frames)) >= LATCH_US / 1000
    assert max(current_ma(frame.data, oval.leds) for frame in frames) <= board.board.budget_ma


def test_games_fetches_the_record_and_the_board_comes_back_with_the_result(played, sungkaan, tmp_path):
    board, shown, _ = played
    with serve(board.chip) as port:
        code, out, error = sungkaan("games", "--device", port, "--out", tmp_path)
    assert code == 0 and "Copied 1 of 1" in out, error
    record = tmp_path / "000001.txt"
    assert record.read_text().split("moves:")[1].split() == SUNGKA.split()
    assert json.loads(sungkaan("replay", record, "--json")[1])["stores"] == shown["stores"]
    assert not any(board.frame())
    board.chip.run_until(lambda: any(board.frame()), "playing again")
    assert Player(board, board.board, Setup()).read() == shown
