"""A record goes to `sim`, `best`, `card` and back out, with whoever played it."""

import json

import pytest
from pypdf import PdfReader

from boards import DATA, game_of, layout_table, record_of
from sungkaan.rules import Setup
from sungkaan_sim.player import Player
from sungkaan_sim.rig import Rig
from sungkaan_tools.games.records import parse_record, read_record
from sungkaan_tools.layout import load_layout
from sungkaan_tools.simulator.starting import saves_folder
from sungkaan_tools.support.errors import BadInput

OVAL = load_layout("oval")
MAILED = DATA / "format-1/record-with-players.txt"
KALAH = "game: kalah\nmoves: 3 6\n"


def start(folder, game=None, seats=None, setup=None):
    with saves_folder(folder, OVAL, game, seats=seats):
        rig = Rig(layout_table("oval"), str(folder))
        rig.run(500)
        return Player(rig, rig.board, setup or Setup("kalah"))


def test_the_sample_has_names_seats_a_date_and_a_result(sungkaan):
    state = json.loads(sungkaan("replay", MAILED, "--json")[1])
    assert (state["names"], state["seats"]) == (["Lola Iné", "Ñoño, Jr. #2"], [0, 3])
    assert (state["date"], state["result"]) == ("30 Dec 2026", "2-0")
    assert "2   Lola Iné\n" in sungkaan("replay", MAILED)[1]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Names = O'Neil ; ᜐᜓᜅ᜔  # who played", ("O'Neil", "ᜐᜓᜅ᜔")),
        ("names: \u201cAna, Ben\u201d", ("Ana", "Ben")),
        ('names: "A // B", \u00abC, D\u00bb,', ("A // B", "C, D")),
        ("names\uff1a \u674e\uff0c\u738b", ("\u674e", "\u738b")),
        ("names: \x1b[2JAna, Be\u0301n", ("[2JAna", "Bén")),
        ('names: Ana "Ace" Cruz, opening: together', ('Ana "Ace" Cruz', "opening: together")),
        ("names:", ()),
    ],
)
def test_names_stay_as_they_were_typed_and_come_back_the_same(line, names):
    record = parse_record(f"{KALAH}{line}")
    assert record.names == parse_record(KALAH + record.notes()).names == names


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("names: Ana", "line 3: give 2 names"),
        ("names: " + "n" * 400 + ", Ben", "line 3: the names and date take over 400 bytes"),
        ("seats: person, 9", "line 3: seats must be a list"),
        ("seats: 1, 2, 3", "line 3: seats must name at most 2"),
        ("result: 25 \u2013 23", "line 3: the result is 25 \u2013 23, but the moves give 2-0"),
    ],
)
def test_a_bad_line_is_named(line, complaint):
    with pytest.raises(BadInput, match=complaint):
        parse_record(KALAH + line)


@pytest.mark.parametrize("result", ["1-0", "Ana won", "2:0", "1/2-1/2"])
def test_other_results_are_only_kept(result):
    assert parse_record(f"{KALAH}result: {result}").result == result


def test_a_mailed_game_is_played_on_and_its_record_keeps_its_players(tmp_path):
    player = start(tmp_path, read_record(MAILED))
    player.device.run(12_000)
    assert player.wait()["choosing"] == [1] and game_of(player).length > 2  # the computer has answered
    sent, back = read_record(MAILED), parse_record(record_of(player))
    assert (back.names, back.date, back.result) == (sent.names, sent.date, "")
    player.tap(player.board.undo_pad)
    assert player.wait()["stores"] == [1, 0]  # it replaced nothing, so undo goes back through its moves


def test_undo_brings_back_the_game_that_a_record_replaced_and_the_same_record_goes_on(tmp_path):
    own = start(tmp_path, Setup(), setup=Setup())
    own.sow(0, 0)
    shown = own.wait()
    own.device.run(500)
    for text in ("game: kalah\nmoves: 3", KALAH):  # the second carries the first on
        player = start(tmp_path, parse_record(text))
    player.sow(1, 0)
    player.device.run(500)
    player = start(tmp_path, parse_record(KALAH))
    assert game_of(player).length == 3
    for _ in range(2):
        player.tap(player.board.undo_pad)
    assert Player(player.device, player.board, Setup()).wait() == shown


def test_a_record_never_overwrites_a_save_that_cannot_be_read(tmp_path):
    (tmp_path / "game.sav").write_bytes(b"from the future")
    with pytest.raises(BadInput, match="damaged"):
        start(tmp_path, parse_record(KALAH))
    assert (tmp_path / "game.sav").read_bytes() == b"from the future"


@pytest.mark.parametrize("game", [None, Setup("kalah"), parse_record(KALAH + "seats: 1,1")], ids=type)
def test_seats_win_over_the_records_and_the_settings(game, tmp_path, sungkaan):
    sungkaan("settings", "--saves", tmp_path, "seats=5,5")
    assert list(game_of(start(tmp_path, game, "person,adaptive")).seats[:2]) == [0, 6]
    assert list(game_of(start(tmp_path, None, "person")).seats[:2]) == [0, 0]


def test_a_record_without_seats_is_for_people(tmp_path, sungkaan):
    sungkaan("settings", "--saves", tmp_path, "seats=5,5")
    assert not any(game_of(start(tmp_path, parse_record(KALAH))).seats)


def test_best_takes_a_record(sungkaan):
    flags = ("--game", "kalah", "--moves", "3 6")
    assert sungkaan("best", MAILED, "--level", 2) == sungkaan("best", *flags, "--level", 2)


def test_the_card_has_a_records_own_rules_whatever_the_settings_say(sungkaan, tmp_path):
    sungkaan("settings", "--saves", tmp_path, "rules=anticlockwise")
    (tmp_path / "game.txt").write_text("game: sungka\nholes: 5\n")
    assert (
        sungkaan("card", tmp_path / "game.txt", "--saves", tmp_path, "--out", tmp_path / "card.pdf")[0] == 0
    )
    words = PdfReader(tmp_path / "card.pdf").pages[0].extract_text()
    assert "Sow clockwise" in words and "5 in each house" in words


@pytest.mark.parametrize("command", ["sim", "best", "card"])
def test_a_record_and_flags_together_are_refused(command, sungkaan):
    code, _, error = sungkaan(command, MAILED, "--holes", 4)
    assert code == 2 and "not both" in error


def test_help_lists_the_players_commands_first(sungkaan, capsys):
    with pytest.raises(SystemExit):
        sungkaan("--help")
    words = [line.split()[0] for line in capsys.readouterr().out.splitlines() if line.startswith("    ")]
    assert words.index("sim") == 0 < words.index("load") < words.index("flash") < words.index("bench")
