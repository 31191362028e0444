"""The brisk finish in the rules, across undo and a power cut, and in the computer's search."""

import shutil

import pytest

from boards import DATA, game_of, restart
from portable.engine import check_kernel, choices_in_a_game, minimax, random_setup
from sungkaan.engine import Thinker
from sungkaan.game import Game
from sungkaan.model.draft import setup_for
from sungkaan.model.history import History
from sungkaan.rules import Setup
from sungkaan.settings import Settings

CHASE = Setup("oware", finish="brisk", position=bytes((1, 1, 0, 0, 1, 2, 20, 0, 0, 0, 0, 0, 0, 23)))
CHASE_HOUSES = [int(house) - 1 for house in "6251233213243546"]
DEAD_HEAT = Setup("oware", finish="brisk", position=bytes((0, 0, 0, 0, 0, 1, 23) * 2))


def played(setup, houses, history=None):
    game = Game(setup, history=history)
    for house in houses:
        game.lift(house, game.position.turn())
        while game.position.is_moving():
            game.position.step()
    return game


def result(position):
    return position.ending(), position.banked(0), position.banked(1)


def test_oware_ends_at_a_repeated_position_only_if_brisk():
    assert result(played(CHASE, CHASE_HOUSES).position) == ("repeated", 25, 23)
    assert not played(CHASE.replace(finish=None), CHASE_HOUSES).position.is_over()


def test_the_start_counts_as_a_position():
    moves = [position for position, _, _ in choices_in_a_game(DEAD_HEAT, 0)]
    assert (len(moves), result(moves[0])) == (12, ("repeated", 24, 24))


@pytest.mark.parametrize("length", range(len(CHASE_HOUSES)))
def test_the_repetition_is_seen_after_an_undo_or_a_save(length):
    undone = played(CHASE, CHASE_HOUSES).position_after(length)
    mid_move = played(CHASE, CHASE_HOUSES[:length])
    saved = Game.from_bytes(mid_move.to_bytes()).position
    mid_move.lift(CHASE_HOUSES[length], mid_move.position.turn())
    resumed = Game.from_bytes(mid_move.to_bytes()).position
    while resumed.is_moving():
        resumed.step()
    for position, done in ((undone, length), (saved, length), (resumed, length + 1)):
        for house in CHASE_HOUSES[done:]:
            position.play(house)
        assert result(position) == ("repeated", 25, 23)


def test_where_the_earlier_moves_are_lost_it_looks_back_only_as_far_as_it_can():
    game = played(DEAD_HEAT, [5, 5, 0, 0, 1, 1, 2, 2, 3, 3], History())
    game.floor = 8
    position, moves = game.position_after(8), 0
    while not position.is_over():
        position.play(position.legal_moves()[0])
        moves += 1
    assert (moves, position.ending()) == (12, "repeated")


def test_on_the_board_it_outlasts_a_power_cut_and_can_be_undone(sit):
    player = sit(CHASE, speed=5)
    for index, house in enumerate(CHASE_HOUSES):
        player.sow(index % 2, house)
        state = player.wait()
        if index == 9:
            player.device.run(5000)
            restart(player)
    assert (state["winners"], state["stores"]) == ([1], [25, 23])
    player.device.run(3000)
    player.tap(player.board.undo_pad)
    assert player.wait()["choosing"] == [2]
    player.sow(1, CHASE_HOUSES[-1])
    player.wait()
    assert game_of(player).position.ending() == "repeated"


def test_a_released_save_remembers_the_positions_before_it(sit):
    player = sit(CHASE, speed=5)
    shutil.copy(DATA / "brisk-oware.sav", f"{player.device.folder}/game.sav")  # after ten moves
    restart(player)
    for index, house in enumerate(CHASE_HOUSES[10:]):
        player.sow(index % 2, house)
        player.wait()
    assert result(game_of(player).position) == ("repeated", 25, 23)


@pytest.mark.parametrize("players", [2, 4, 8, 12])
def test_kara_ends_at_the_first_move_that_the_rule_names_and_the_dots_foretell(players):
    endings = set()
    for seed in range(12):
        brisk = Setup("kara", players=players, stones=2 + seed % 6, finish="brisk").start()
        quiet = 0
        for full, player, house in choices_in_a_game(brisk.setup.replace(finish=None), seed, 1000):
            before, left = full.banked(player), brisk.moves_left()
            full = full.copy()
            full.play(house)
            brisk.play(house)
            quiet = 0 if full.banked(player) > before else quiet + 1
            *_, second, first = stores = sorted(map(full.banked, range(players)))
            is_decided = quiet >= players and second + full.setup.total_stones() - sum(stores) < first
            assert brisk.is_over() == (full.is_over() or is_decided or quiet >= max(24, 3 * players))
            assert not quiet or brisk.moves_left() == left - 1
            if brisk.is_over():
                endings.add(brisk.ending())
                break
    assert {"decided", "quiet"} <= endings


@pytest.mark.parametrize("game", ["kara", "oware"])
def test_the_kernels_end_where_the_rules_do(micropython, game):
    moves = micropython(
        "from portable.engine import check_kernel, random_setup\n"
        f"print(sum(check_kernel(random_setup({game!r}, seed, finish='brisk'), seed) for seed in range(40)))"
    )
    assert int(moves) > 800
    assert check_kernel(random_setup(game, 0, finish="brisk"), 0, 30)


def test_the_computer_takes_a_won_repetition_and_shuns_a_lost_one():
    """Each choice in the chase is held to plain minimax over the rules."""
    thinker, proved = Thinker(), 0
    for length in range(10, len(CHASE_HOUSES)):
        position = played(CHASE, CHASE_HOUSES[:length]).position
        player = position.turn()
        thinker.start(position, player, 5, 0)
        thinker.budget, thinker.weighs_all, thinker.style = 3000, True, (1, 1, (0,) * len(thinker.style[2]))
        while not thinker.think():
            pass
        assert thinker.score() == minimax(position, player, thinker.depth, {})
        proved += any(thinker.proved(house) and abs(score) == 2 for house, score in thinker.scores().items())
    assert proved
    thinker.start(DEAD_HEAT.start(), 0, 5, 0)
    thinker.weighs_all = True  # or else a forced move gets only a glance
    while not thinker.think():
        pass
    assert (thinker.score(), thinker.exact, thinker.depth) == (0, True, 12)


@pytest.mark.parametrize(
    ("changes", "game", "expected"),
    [
        ({}, "oware", Setup("oware", finish="brisk")),
        ({"finish": "full", "stones": 6}, "oware", Setup("oware")),
        ({"stones": 6, "rules": "congkak"}, "kalah", Setup("kalah", stones=6)),
        ({"rules": "own", "hantuk": "always", "ending": "empty"}, "kalah", Setup("kalah", hantuk="always")),
        ({"rules": "own", "hantuk": "opposite"}, "kalah", Setup("kalah")),
    ],
)
def test_a_game_started_on_the_board_takes_the_settings_that_are_meant_for_it(changes, game, expected):
    settings = Settings()
    settings.update(changes)
    assert setup_for(game, 6, Settings.from_bytes(settings.to_bytes())) == expected


def test_kalah_banks_a_lone_last_stone_by_house_rule():
    pits = bytes((1, 0, 0, 0, 0, 2, 0, 3, 0, 0, 0, 0, 0, 0))
    banked = [
        played(Setup("kalah", position=pits, hantuk=rule), [0]).position.banked(0)
        for rule in (None, "always")
    ]
    assert banked == [0, 1]
    with pytest.raises(ValueError, match="takes hantuk both or always, not 'opposite'"):
        Setup("kalah", hantuk="opposite")
