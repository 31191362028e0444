import json
import socket

import pytest

from boards import VECTORS
from sungkaan.engine import ADAPTIVE, Thinker
from sungkaan.ui import canvas
from sungkaan_tools.cli import COMMANDS
from sungkaan_tools.commands import perft


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("", "required"),
        ("dance", "invalid choice"),
        ("replay --game chess", "'chess' is not one of sungka,"),
        ("replay --game sungka --moves 8", "there is no house 8"),
        ("replay --game sungka --moves 0", "there is no house 0"),
        ("replay --game sungka --moves 2:1", "not player 2's turn"),
        ("replay --game kara --players 1", "2 to 12 players"),
        ("replay --game kara --players 13", "2 to 12 players"),
        ("replay --game sungka --holes 6", "5 or 7 holes"),
        ("replay --game sungka --stones 19", "1 to 18 stones"),
        ("replay --game kalah --match", "no simultaneous opening or match"),
        ("replay --game sungka --first 3", "first player from 1 to 2"),
        ("replay --game sungka --layout round-8 --on sim", "no room for sungka with 7 holes"),
        ("replay missing.txt", "cannot read missing.txt"),
        pytest.param("replay " + "x" * 300, "cannot read xxx", id="a long file name"),
        pytest.param("replay --game kalah --layout " + "x" * 300, "xxx", id="a long layout name"),
        ("replay --game kara --direction clockwise", "has no house rule 'direction'"),
        ("replay --saka maybe", "saka must be yes or no"),
        ("perft --rounds 2 --depth 1", "only in a match"),
        ("best --game kalah --position 1(0)/0(0)", "already over"),
        ("sim --next loser", "only in a match"),
        ("replay missing.txt --game kara", "not both"),
        ("replay", "give a record FILE"),
        ("perft --game sungka", "--depth"),
        ("perft --game sungka --depth -1", "0 or more"),
        ("sim --game kara --players 6", "no room for kara with 6 players; try --layout round-6"),
        ("sim --layout round-13", "12"),
        ("sim --port 70000", "0 to 65535"),
        ("card --out /dev/null/card.pdf", "cannot write"),
        ("doctor --simulate none --watch 0", "1 second or more"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(sungkaan, command, complaint):
    code, output, error = sungkaan(*command.split())
    assert (code, output, error.count("\n")) == (2, "", 1)
    assert complaint in error


@pytest.mark.parametrize("command", COMMANDS)
def test_help(sungkaan, capsys, command):
    with pytest.raises(SystemExit, match="0"):
        sungkaan(command, "--help")
    assert capsys.readouterr().out.startswith(f"usage: sungkaan {command}")


def test_a_port_in_use_is_named(sungkaan):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, error = sungkaan("sim", "--no-browser", "--port", taken.getsockname()[1])
    assert code == 1
    assert "try another --port" in error


SHORTEST_GAMES = {
    game["game"]: game for game in sorted(VECTORS["games"], key=lambda game: -len(game["moves"]))
}


@pytest.mark.parametrize("name", SHORTEST_GAMES)
@pytest.mark.parametrize("on", ["rules", "sim"])
def test_replay_gives_the_vectors_result(sungkaan, name, on):
    game = SHORTEST_GAMES[name]
    size = ("--holes", game["holes"]) if "holes" in game else ("--players", game["players"])
    _, output, _ = sungkaan("replay", "--game", name, *size, "--moves", game["moves"], "--on", on, "--json")
    assert json.loads(output) == game["after"]


@pytest.mark.parametrize(
    "arguments",
    [
        ("--opening", "together", "--moves", "1:1 2:7"),
        ("--game", "kara", "--players", 7, "--moves", "1 2 stop"),
        ("--game", "kara", "--moves", "1 stop"),
        ("--game", "oware", "--moves", "6 1 3 stop"),
        ("--match", "--opening", "together", "--holes", 5, "--moves", "1:5 2:5 stop"),
        ("--direction", "anticlockwise", "--saka", "no", "--hantuk", "always", "--moves", "1 7"),
        ("--position", "0 3 1 9 0 2 7 (31) / 1 0 0 4 4 2 6 (28)", "--first", 2, "--moves", "4"),
    ],
)
def test_the_simulator_replays_openings_and_agreed_ends(sungkaan, arguments):
    on_rules = sungkaan("replay", *arguments)
    assert on_rules[0] == 0
    assert sungkaan("replay", *arguments, "--on", "sim") == on_rules


def test_a_stop_before_any_move_cannot_be_touched(sungkaan):
    code, _, said = sungkaan("replay", "--game", "kara", "--moves", "stop", "--on", "sim")
    assert code == 2 and "only after a move" in said


def test_perft_and_best_start_from_a_position_under_house_rules(sungkaan):
    # House 4 makes sáka of ten stones. Without sáka they relay.
    game = ("--position", "1 0 0 1 9 (0) / 0 0 0 0 1 (0)")
    assert sungkaan("perft", *game, "--depth", 1) == (0, "3\n", "")
    stores = [
        json.loads(sungkaan("replay", *game, "--saka", saka, "--moves", 4, "--json")[1])["stores"][0]
        for saka in ("yes", "no")
    ]
    assert stores[0] == 10 != stores[1]
    assert json.loads(sungkaan("best", *game, "--json")[1])["score"] == 10


def test_best_tells_the_computer_its_level_and_how_long_its_turn_has_run(sungkaan, monkeypatch):
    started, start = [], Thinker.start
    monkeypatch.setattr(Thinker, "start", lambda *given: started.append(given[2:]) or start(*given))
    _, output, _ = sungkaan("best", "--game", "kalah", "--moves", "1 3", "--level", "Adaptive", "--json")
    assert json.loads(output)["level"] == "adaptive"
    assert started[0] == (1, ADAPTIVE, 0, 1)


def test_a_long_perft_shows_progress_apart_from_its_answer(sungkaan, monkeypatch):
    monkeypatch.setattr(perft, "_LOG_EVERY_S", 0)
    code, output, error = sungkaan("perft", "--game", "kalah", "--depth", 2)
    assert (code, output) == (0, "35\n")
    assert "100.0%" in error
    assert "35 leaves" in error


def test_replay_on_the_simulator_really_reads_the_leds(sungkaan, monkeypatch):
    monkeypatch.setattr(canvas, "AMBER", canvas.BLUE)
    code, _, error = sungkaan("replay", "--game", "sungka", "--on", "sim")
    assert code == 1
    assert "the LEDs show" in error
