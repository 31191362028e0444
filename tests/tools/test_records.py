import pytest

from sungkaan_tools.games.records import parse_record

CLEAN = "game: kara\nplayers: 4\nmoves: 1 3 2 2\n"

AS_PEOPLE_WRITE = {
    "capitals": CLEAN.upper().encode(),
    "accent": CLEAN.replace("kara", "Kâra").encode(),
    "combining accent": CLEAN.replace("kara", "Ka\u0302ra").encode(),
    "Windows code page": CLEAN.replace("kara", "Kâra").encode("cp1252"),
    "curly quotes": CLEAN.replace("kara", "\u201ckara\u201d")
    .replace("1 3 2 2", "\u20181 3 2 2\u2019")
    .encode(),
    "a position, a player a line": b"game: kara\nposition:\n" + b"  7, 7, 7 [0]\n" * 4 + b"moves: 1 3 2 2",
    "commas": CLEAN.replace("1 3 2 2", "1,3, 2 ,2,").encode(),
    "a move a line": CLEAN.replace(" 1 3 2 2", "\n1\n3\n\n  2\n2").encode(),
    "comments": b"# Sunday: best of 3\n\ngame: kara # not Davies\nplayers : 4\nmoves: 1 3 # oops\n2 2",
    "another order": b"moves: 1 3 2 2\nplayers: 4\ngame: kara",
    "players named": CLEAN.replace("1 3 2 2", "1:1 2:3 3 : 2 4:2").encode(),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace("kara", "Kâra").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "tabs and no-break spaces": CLEAN.replace(": ", ":\t").replace(" ", "\u00a0").encode(),
}


@pytest.fixture
def replay(sungkaan, tmp_path):
    def replay(content):
        (tmp_path / "game.txt").write_bytes(content)
        return sungkaan("replay", tmp_path / "game.txt", "--json")

    return replay


@pytest.mark.parametrize("form", AS_PEOPLE_WRITE)
def test_it_reads_as_the_clean_one(replay, sungkaan, form):
    expected = sungkaan("replay", "--game", "kara", "--players", 4, "--moves", "1 3 2 2", "--json")
    assert expected[0] == 0
    assert replay(AS_PEOPLE_WRITE[form]) == expected


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "no 'game:' line"),
        ("game: chess", "line 1: game 'chess' is not one of"),
        ("game: kara\nmoves: 1", "line 1: Kâra needs a 'players:' line"),
        ("game: kara\n\nplayers: 13", "line 3: game 'kara' takes 2 to 12 players"),
        ("game: kara\nplayers: four", "line 2: players must be a whole number"),
        ("game: sungka\nhols: 5", "line 2: 'hols' is not one of the keys"),
        ("game: sungka\nmoves: 1\ngame: kalah", "line 3: 'game' was already given on line 1"),
        ("game: sungka\n1 7 4", "line 2: expected 'key: value'"),
        ("game: sungka\nmatch: maybe", "line 2: match must be yes or no"),
        ("game: sungka\nmoves: 1\n174", "line 3: move 2 is illegal: there is no house 174"),
        ("game: sungka\nmoves: 1. 7 2. 4", "line 2: '1.' is not a move"),
        ("game: sungka\nmoves: 1 1", "line 2: move 2 is illegal: player 1's house 1 is empty"),
        ("game: sungka\nopening: together\nmoves: 4", "line 3: move 1 is illegal: both players may choose"),
        ("game: sungka\nmoves: stop", "Sungka cannot be stopped by agreement outside a match"),
        ("game: kalah\nmoves: stop", "Kalah cannot be stopped by agreement"),
        ("game: sungka\nmatch:", "line 2: match must be yes or no, not blank"),
        ("game: sungka\nhantuk: all", "line 2: hantuk must be opposite, both or always, not 'all'"),
        ("game: sungka\nrounds: 3", "line 2: game 'sungka' takes 'rounds' only in a match"),
        ("game: sungka\nnext: winner\nmatch: no", "line 2: game 'sungka' takes 'next' only in a match"),
        ("game: sungka\nrounds: 100\nmatch: yes", "line 2: game 'sungka' takes rounds 1 to 99, not 100"),
        ("game: sungka\nrounds: 0\nmatch: yes", "takes rounds 1 to 99, not 0"),
        ("game: kalah\nending: row", "line 2: game 'kalah' has no house rule 'ending'"),
        ("game: oware\nsaka: no", "line 2: game 'oware' has no house rule 'saka'"),
        ("game: kalah\n\nopening: together", "line 3: game 'kalah' has no simultaneous opening"),
        ("game: kalah\nposition:", "line 2: cannot read the position"),
        ("game: kalah\nposition: 1 2 3 / 1 2 3", "line 2: cannot read the position at '1 2 3 / 1 2 3'"),
        ("game: kalah\nposition: 1 2 (0) / 1 -2 (0)", "cannot read the position at '1 -2 (0)'"),
        ("game: kalah\nposition: 1 2 (0) / 1 2 3 (0)", "gives player 1 2 houses, but player 2 3"),
        ("game: kalah\nposition: 1 (0) / 1 (256)", "more than 255 stones"),
        ("game: kalah\nposition: 1 (200) / 1 (54)", "line 2: the position has 256 stones"),
        ("game: kalah\nposition: 1 (0) / 1 (0)\nholes: 2", "line 3: holes is 2, but the position has 1"),
        ("game: sungka\nposition: " + "1 1 1 (0) " * 4, "line 2: game 'sungka' takes 2 players, but the"),
        ("game: sungka\nposition: " + "1 1 1 (0) " * 2, "has 5 or 7 holes, but the position has 3"),
        ("game: kalah\nposition: 1 (0) / 0 (0)", "line 2: the position is of a game that is already over"),
        ("game: oware\nposition: 1 0 0 0 0 1 (0) / 0 0 0 0 0 0 (0)\nmoves: 1", "an empty row must be fed"),
        ("game: kara\nplayers: 2\nmoves: 1 stop\n2", "line 4: move 3 is illegal: the game is already over"),
        (
            "game: oware\nmoves: F\nF",
            "line 3: move 2 is illegal: F is player 1's house, but it is player 2's",
        ),
        ("game: oware\nmoves: ffbe", "it is player 1's turn, whose houses are A to F"),
        ("game: oware\nmoves: FfGe", "line 2: 'FfGe' is not a move"),
        ("game: kalah\nmoves: F f", "letters such as F are for oware; Kalah's houses are 1 to 6"),
        ("\0\1\2\3\4", "not plain text"),
        (CLEAN + " " * 1_000_000, "too large"),
    ],
    ids=lambda text: text[:40].encode("unicode_escape").decode(),
)
def test_a_doubt_names_its_line_and_cause(replay, text, complaint):
    code, output, error = replay(text.encode())
    assert (code, output, error.count("\n")) == (2, "", 1)
    assert complaint in error


def test_house_rules_may_be_spelt_as_people_do():
    setup = parse_record("Game: Sungka\nSáka: Off\nDirection: Counter-clockwise\nRounds: 3\nMatch: YES").setup
    assert (setup.saka, setup.direction, setup.rounds) == (False, "anticlockwise", 3)


@pytest.mark.parametrize(
    "moves", ["F f B e", "FfBe", "Ff, Be.", "1. F f 2.B! e", "F 6 B 2:5", "1. F f 2.\nB e"]
)
def test_oware_takes_letters(replay, sungkaan, moves):
    expected = sungkaan("replay", "--game", "oware", "--moves", "6 6 2 5", "--json")
    assert expected[0] == 0
    assert sungkaan("replay", "--game", "oware", "--moves", moves, "--json") == expected
    assert replay(f"Game: Oware\nMoves: {moves}".encode()) == expected
