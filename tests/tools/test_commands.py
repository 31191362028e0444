import json
import socket

import pytest
from pypdf import PdfReader

from boards import ROOT, VECTORS
from sungkaan.ui import canvas
from sungkaan_tools.cli import COMMANDS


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
    ],
)
def test_the_simulator_replays_openings_and_agreed_ends(sungkaan, arguments):
    on_rules = sungkaan("replay", *arguments)
    assert on_rules[0] == 0
    assert sungkaan("replay", *arguments, "--on", "sim") == on_rules


def test_replay_on_the_simulator_really_reads_the_leds(sungkaan, monkeypatch):
    monkeypatch.setattr(canvas, "AMBER", canvas.BLUE)
    code, _, error = sungkaan("replay", "--game", "sungka", "--on", "sim")
    assert code == 1
    assert "the LEDs show" in error


@pytest.mark.parametrize("layout", ["oval", "round-2", "round-12", "wooden-16"])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_card_is_one_page_with_the_boards_own_games(sungkaan, tmp_path, layout, paper):
    sungkaan("card", "--layout", layout, "--paper", paper, "--out", tmp_path / "card.pdf")
    (page,) = PdfReader(tmp_path / "card.pdf").pages
    assert ("Sáka" in page.extract_text()) == (not layout.startswith("round"))
    assert "Reading a ring" in page.extract_text()


def test_the_committed_card_is_current(sungkaan, tmp_path):
    sungkaan("card", "--out", tmp_path / "card.pdf")
    made, committed = (PdfReader(path).pages[0] for path in (tmp_path / "card.pdf", ROOT / "docs/card.pdf"))
    assert made.extract_text() == committed.extract_text(), "run: sungkaan card --out docs/card.pdf"
