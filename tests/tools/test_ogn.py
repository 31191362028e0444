import json

import pytest

from sungkaan.rules import Setup
from sungkaan_tools.games.notation import play_moves
from sungkaan_tools.games.records import parse_record
from sungkaan_tools.support.errors import BadInput

SAVED = """[Variant "Oware Abapa"]
[Event "Club [final] #2"]
[Site "?"]
[Date "2024.05.01"]
[Round "?"]
[South "Mensah, Kofi \\"Ace\\""]
[North "Núria"]
[Result "*"]

1. F f { a bad idea (or A?)
[said "Abe"] } 2. B e
"""
# South's F takes two seeds and with them a majority. Three seeds stay in each row.
NEARLY_WON = '[FEN "3-0-0-0-0-1-1-0-0-0-0-3-23-17-S"]\n'
CHASE = '[FEN "0-0-0-0-0-1-0-0-0-0-0-1-23-23-S"]\nFfAaBbCcDdEe'


def houses(record):
    return [move.house + 1 for move in record.moves]


def end_of(text):
    record = parse_record(text)
    position = play_moves(record.setup, record.moves)[0]
    return position.is_over(), position.banked(0), position.banked(1)


def test_tags_become_a_records_keys():
    record = parse_record(SAVED)
    assert record.setup == Setup("oware", finish="brisk")
    assert (record.names, record.date, record.result) == (("Mensah, Kofi 'Ace'", "Núria"), "2024.05.01", "")
    assert parse_record("game: oware\n" + record.notes()).names == record.names


@pytest.mark.parametrize(
    "text",
    [
        SAVED,
        "\ufeff" + SAVED.replace("\n", "\r\n"),
        SAVED.replace("\n", "\r"),
        "# from Kofi\n[event \u201cClub\u201d] [Site \u201c?\u201d] {Start: here} 1.F 1...f $2 2. B!? e+2 *",
        '[Event "?"]\n1. F (1. A a (1... b {or ) c}) 2. B) f 2.\nB e',
        '[Result "North resigns"]\n1. F f 2. B e North resigns',
        "1. F f 2. B e 1-0",
        "FfBe\n",
    ],
)
def test_only_the_main_line_is_played(text):
    assert houses(parse_record(text)) == [6, 6, 2, 5]


def test_a_command_takes_it_as_its_file(sungkaan, tmp_path):
    (tmp_path / "a.ogn").write_text('[North "Ama"]\n[FEN "1-2-3-4-5-6-0-0-0-0-0-2-10-15-N"]\n\n1. f+5\n')
    state = json.loads(sungkaan("replay", tmp_path / "a.ogn", "--json")[1])
    assert state["houses"] == [[0, 0, 3, 4, 5, 6], [0] * 6]
    assert (state["stores"], state["names"]) == ([10, 20], ["?", "Ama"])


def test_a_repetition_ends_it():
    assert end_of(CHASE + " 24-24") == (True, 24, 24)


@pytest.mark.parametrize("score", ["25-17", "28-20"])
def test_a_majority_is_scored_with_or_without_the_rows(score):
    assert end_of(f'{NEARLY_WON}[Result "{score}"]\n1. F+2 {score}') == (True, 28, 20)


def test_a_score_that_banks_the_rows_is_an_agreed_stop():
    assert end_of(NEARLY_WON + '[Result "27-21"]') == (True, 27, 21)
    assert end_of(NEARLY_WON + '[Result "23-17"]') == (False, 23, 17)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (SAVED + "\n" + SAVED, "line 13: a second game begins here"),
        ('[Event "a"]\n\n[Event "b"]\n1. F', "line 3: a second game"),
        ("1. F f 1-0\n1. A a 0-1", "line 2: a second game"),
        ('[Variant "Ouril"]', "line 1: the variant is 'Ouril'"),
        ('[Event "?"]\n[FEN "4-4-4-S"]', "line 2: FEN must be twelve houses"),
        (
            '\n[FEN "0-0-0-0-0-1-0-0-0-0-0-1-25-21-S"]',
            "line 2: the position is of a game that is already over",
        ),
        ('[Event "?"]\n[Site "Accra]\n1. F', "line 2: a tag is written as"),
        ("1. F f\n{ a bad\n2. B e", "line 2: this comment has no closing"),
        ("1. F f\n(2. A\n2. B e", "line 2: this variation has no closing"),
        ("1. F f\n2. B) e", r"line 2: this \) closes no variation"),
        ("1. F f\n2. 2 5", "line 2: '2' is not a move"),
        ("1. F f\n2. e", "line 2: move 3 is illegal: e is player 2's house"),
        (CHASE + "\nF", "line 3: move 13 is illegal: the game is already over, as a position was repeated"),
        (NEARLY_WON + "F f", "already over, as a store holds more than half"),
        (NEARLY_WON + '[Result "17-25"]\nF', "line 2: the result is 17-25, but the moves give 28-20"),
        (NEARLY_WON + '[Result "25-17"]', "the moves give 23-17"),
    ],
)
def test_a_doubt_names_its_line_and_cause(text, complaint):
    with pytest.raises(BadInput, match=complaint):
        end_of(text)
