"""`sungkaan best`."""

import json

import pytest

SOLVED = ("--game", "kalah", "--holes", 4, "--stones", 1)


def test_it_prints_the_move_score_depth_and_line(sungkaan):
    code, out, _ = sungkaan("best", *SOLVED)
    assert code == 0
    assert [line.split(":")[0] for line in out.splitlines()] == ["move", "score", "depth", "line"]
    assert "score: +2 (exact)" in out


def test_it_counts_houses_and_players_from_1(sungkaan):
    # Player 1's last house ends at home, and it is the only house that they have.
    _, out, _ = sungkaan("best", "--game", "kalah", "--holes", 1, "--stones", 1, "--json")
    answer = json.loads(out)
    assert (answer["move"], answer["player"], answer["line"], answer["score"]) == (1, 1, ["1:1"], 0)


@pytest.mark.parametrize(
    ("game", "moves", "asked", "player"),
    [
        (("--game", "kalah"), "1", (), 2),
        (("--game", "kara", "--players", 5), "1 2", (), 3),
        (("--opening", "together"), "", ("--player", 2), 2),
        (("--opening", "together", "--match"), "2:3", (), 1),
    ],
)
def test_the_expected_line_can_be_replayed(sungkaan, game, moves, asked, player):
    _, out, _ = sungkaan("best", *game, *asked, "--moves", moves, "--level", 4, "--json")
    answer = json.loads(out)
    assert answer["line"][0] == f"{player}:{answer['move']}"
    assert len(answer["line"]) > 1
    assert sungkaan("replay", *game, "--moves", " ".join([moves, *answer["line"]]))[0] == 0


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        (("--game", "chess"), "is not one of"),
        (("--level", 6), "--level"),
        (("--level", "high"), "--level"),
        (("--moves", "8"), "there is no house 8"),
        (("--moves", "one"), "is not a move"),
        (("--game", "kalah", "--holes", 1, "--stones", 1, "--moves", "1"), "the game is over"),
        (("--game", "kara", "--moves", "1 stop"), "the game is over"),
        (("--player", 2), "not player 2's turn"),
        (("--player", 0), "there is no player 0"),
        (("--seed", -1), "--seed"),
        (("--budget", 0), "not an amount of work"),
        (("--budget", "1e9"), "not an amount of work"),
    ],
)
def test_bad_input_gets_one_line(sungkaan, argv, cause):
    code, out, err = sungkaan("best", *argv)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_all_scores_every_legal_house_as_best_scores_the_position_after_it(sungkaan):
    game = ("--game", "kalah", "--holes", 3, "--stones", 2, "--json")
    answer = json.loads(sungkaan("best", *game, "--moves", "2", "--all")[1])
    assert (list(answer["scores"]), answer["exact_houses"]) == (["1", "3"], [1, 3])
    assert answer["scores"][str(answer["move"])] == answer["score"] > min(answer["scores"].values())
    for house, stones in answer["scores"].items():
        after = json.loads(sungkaan("best", *game, "--moves", f"2 {house}")[1])
        assert stones == after["score"] * (1 if after["player"] == answer["player"] else -1)


@pytest.mark.parametrize("level", [1, 3])
def test_all_leaves_out_no_house_at_a_level_that_holds_back(sungkaan, level):
    out = sungkaan("best", "--all", "--level", level)[1]
    assert [line.split(":")[0] for line in out.splitlines()[4:]] == [f"house {n}" for n in range(1, 8)]


def test_a_budget_takes_the_place_of_the_levels(sungkaan):
    def nodes(*options):
        return json.loads(sungkaan("best", "--game", "kalah", "--level", 2, "--json", *options)[1])["nodes"]

    assert (
        nodes("--budget", "0.02M") == nodes("--budget", "20,000") > 3 * nodes("--budget", "4k") > 9 * nodes()
    )
