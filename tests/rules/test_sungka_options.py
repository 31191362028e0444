import pytest

from portable.games import choosers, random_move
from portable.vectors import arranged, state
from sungkaan.rng import Random
from sungkaan.rules import Setup
from sungkaan.rules import position as p


def together(game, houses, first_move, second_move, **options):
    position = arranged(game, houses, together=True, **options)
    position.play(first_move - 1, 0)
    position.play(second_move - 1, 1)
    return position


def test_nothing_moves_until_both_have_chosen():
    position = Setup(together=True).start()
    assert choosers(position) == [0, 1]
    position.play(2, 1)
    assert state(position)["houses"] == [[7] * 7, [7, 7, 0, 7, 7, 7, 7]]
    assert (choosers(position), position.turn()) == ([0], 0)


def test_a_hand_waits_while_the_other_player_chooses_again():
    position = together("sungka", [[1, 0, 0, 0, 1], [3, 0, 0, 0, 0]], 5, 1)
    assert state(position)["houses"] == [[1, 0, 0, 0, 0], [0, 1, 0, 0, 0]]
    assert (choosers(position), position.data[p.HAND + 1]) == ([0], 2)


def test_whoever_stops_first_moves_next():
    position = together("sungka", [[3, 0, 0, 0, 0], [1, 0, 0, 0, 0]], 1, 1)
    assert state(position) == {
        "houses": [[0, 1, 1, 1, 0], [0] * 5],
        "stores": [1, 0],
        "turn": 1,
        "winners": [],
    }
    position = together("sungka", [[2, 0, 0, 0, 0], [1, 0, 0, 0, 0]], 1, 1)
    assert position.turn() == 1


@pytest.mark.parametrize("first", [0, 1])
def test_when_both_stop_at_once_the_first_player_moves(first):
    assert together("sungka", [[1, 0, 0, 0, 0]] * 2, 1, 1, first=first).turn() == first


def test_when_both_end_in_one_house_its_owner_takes_it():
    position = arranged("sungka-modern", [[0, 0, 0, 0, 3], [1, 0, 0, 0, 0]], together=True)
    position.data[p.HAND], position.data[p.AT] = 1, position.pit(1, 0)
    position.play(0, 1)
    assert state(position)["houses"] == [[0, 0, 0, 0, 3], [0, 0, 1, 1, 0]]
    assert position.turn() == 0


def test_a_lift_comes_before_a_hantuk_on_the_same_house():
    position = together("sungka-modern", [[1, 0, 0, 0, 0], [0, 0, 1, 1, 0]], 1, 3)
    assert state(position)["stores"] == [0, 1]


@pytest.mark.parametrize("game", ["sungka", "sungka-modern"])
@pytest.mark.parametrize("holes", [5, 7])
def test_the_opening_is_the_same_from_both_seats(game, holes):
    for seed in range(400):
        random = Random(seed)
        stones = 1 + seed % 7
        one, other = (Setup(game, holes, 2, stones, first, True).start() for first in (0, 1))
        for _ in range(8):
            if not one.is_over():
                house, player = random_move(one, random)
                one.play(house, player)
                other.play(house, 1 - player)
                assert state(one)["houses"] == state(other)["houses"][::-1]
                assert state(one)["stores"] == state(other)["stores"][::-1]
                assert choosers(one) == [1 - player for player in choosers(other)][::-1]


def end_round(stores, first=0, **options):
    position = arranged(
        "sungka", [[0, 0, 0, 0, 1], [0] * 5], [stores[0] - 1, stores[1]], match=True, first=first, **options
    )
    position.data[p.PHASE] = p.TURNS
    position.play(4)
    return position


def test_a_round_ends_with_houses_burnt_and_the_winner_starting():
    position = end_round([17, 33])
    assert state(position) == {
        "houses": [[5, 5, 5, 0, 0], [5] * 5],
        "stores": [2, 8],
        "turn": 2,
        "winners": [],
    }


@pytest.mark.parametrize("first", [0, 1])
def test_after_a_tied_round_the_other_player_starts(first):
    assert end_round([25, 25], first).turn() == 1 - first


def test_the_winner_starts_the_next_round_even_if_the_first_opened_together():
    assert choosers(end_round([20, 30], together=True)) == [1]


def test_a_player_who_cannot_fill_a_house_has_lost():
    assert end_round([4, 46]).winners() == [1]
    assert not end_round([5, 45]).is_over()


def burnt(houses, turn):
    position = arranged("sungka", houses, turn=turn, match=True)
    position.data[p.OPEN] = 3
    return position


def test_sowing_skips_burnt_houses():
    position = burnt([[0, 0, 2, 0, 0], [0, 0, 0, 0, 1]], 1)
    position.play(2)
    assert state(position)["houses"] == [[0] * 5, [1, 0, 0, 0, 1]]
    assert state(position)["stores"] == [1, 0]


def test_saka_uses_the_last_open_house():
    position = burnt([[0, 1, 4, 0, 0], [1, 0, 0, 0, 0]], 1)
    position.play(1)
    assert state(position)["stores"] == [5, 0]


def test_a_burnt_house_gives_no_hantuk():
    position = burnt([[1, 1, 1, 0, 0], [1, 0, 0, 0, 0]], 2)
    position.play(0)
    assert state(position)["stores"] == [0, 0]


@pytest.mark.parametrize(("stores", "starter"), [([17, 33], 0), ([33, 17], 1), ([25, 25], 1)])
def test_the_loser_may_start_the_next_round(stores, starter):
    assert end_round(stores, next="loser").data[p.FIRST] == starter


def test_a_match_keeps_its_standing_and_counts_its_rounds():
    start = Setup(match=True, position=bytes([1, 0, 0, 0, 0, 7, 2, 2, 0, 0, 0, 0])).start()
    assert (start.standing(0), start.standing(1), start.rounds_played) == (8, 4, 0)
    position = end_round([17, 33])
    position.play(0)
    assert (position.standing(0), position.standing(1), position.rounds_played) == (17, 33, 1)


def test_a_match_says_why_it_ended():
    assert end_round([17, 33], rounds=2).ending() is None
    assert end_round([4, 46]).ending() == "burnt"
    last = end_round([17, 33], rounds=1)
    assert (last.ending(), last.winners()) == ("rounds", [1])


def test_stopping_a_match_banks_each_row_and_hand():
    position = Setup(holes=5, together=True, match=True).start()
    position.play(0, 1)
    position.stop()
    assert state(position) == {"houses": [[0] * 5] * 2, "stores": [25, 25], "turn": None, "winners": [1, 2]}
    assert (position.ending(), position.hand(1), choosers(position)) == ("stopped", 0, [])


def test_stopping_at_a_rounds_result_is_the_same_as_stopping_after_the_refill():
    held = Setup(match=True, position=bytes([0, 0, 0, 0, 1, 16, 0, 0, 0, 0, 0, 33])).start()
    refilled = held.copy()
    refilled.play(4)
    held.lift(4, 0)
    assert not held.can_stop()
    while held.data[p.PHASE] != p.ROUND_OVER:
        held.step()
    held.stop()
    refilled.stop()
    assert held.data == refilled.data
    assert state(held)["stores"] == [17, 33]


def test_one_round_alone_cannot_be_stopped():
    with pytest.raises(ValueError, match="illegal"):
        Setup().start().stop()
